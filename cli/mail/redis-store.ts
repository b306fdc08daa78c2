import { once } from 'node:events';
import { createClient, RESP_TYPES, type RedisArgument, type RedisClientType } from '@redis/client';
import { describeError, errorCode, InputError, UsageError } from '../terminal/errors.ts';
import { type Change, MAIL_FORMAT, type MailStore, StoreFull } from './mail-store.ts';

const PREFIX = 'countersign:mail:';
const [FORMAT, COUNTS, DATES] = ['format', 'counts', 'dates'].map((name) => PREFIX + name);
const TIMEOUT_MS = 5000;
const RECONNECT_MS = 500;
/** The settings under which a receipt holds through a crash, and no slot is evicted. */
const SAFE_SETTINGS = { appendonly: 'yes', appendfsync: 'always', 'maxmemory-policy': 'noeviction' };

/**
 * KEYS: counts, dates, each record. ARGV: the dated key and its date, each record's expected start and value, each
 * counter's name and amount. An empty string stands for none. Out of memory, Redis refuses only a script's first
 * write, so a change is never cut short, and one that starts by deleting goes through.
 */
const APPLY = `
for i = 3, #KEYS do
  local expected = ARGV[2 * i - 3]
  if redis.call('GETRANGE', KEYS[i], 0, math.max(#expected - 1, 0)) ~= expected then return 0 end
end
for i = 3, #KEYS do
  local value = ARGV[2 * i - 2]
  if value == '' then redis.call('DEL', KEYS[i]) else redis.call('SET', KEYS[i], value) end
end
for i = 2 * #KEYS - 1, #ARGV, 2 do
  if redis.call('HINCRBY', KEYS[1], ARGV[i], ARGV[i + 1]) <= 0 then redis.call('HDEL', KEYS[1], ARGV[i]) end
end
if ARGV[2] == '' then redis.call('ZREM', KEYS[2], ARGV[1]) else redis.call('ZADD', KEYS[2], ARGV[2], ARGV[1]) end
return 1`;

type None = Record<never, never>;
type Send = <Reply>(...command: RedisArgument[]) => Promise<Reply>;

/** Mail in Valkey or Redis, which any number of relays may share. No message repeats the URL: it may hold a password. */
export async function openRedisStore(url: string, log: (line: string) => void): Promise<MailStore> {
  let state: 'starting' | 'up' | 'down' = 'starting';
  const client = clientFor(url, () => state !== 'starting');
  const { host } = new URL(url);
  client.on('error', (error) => {
    if (state !== 'up') return;
    state = 'down';
    log(`lost the mail store at ${host}: ${reasonOf(error)}`);
  });
  client.on('ready', () => {
    if (state !== 'down') return;
    state = 'up';
    log(`the mail store at ${host} is back`);
  });
  const send: Send = (...command) =>
    client.sendCommand(command, {
      typeMapping: { [RESP_TYPES.BLOB_STRING]: Buffer },
      timeout: TIMEOUT_MS,
      rejectInFlight: true,
    });
  async function close(): Promise<void> {
    if (client.isOpen) client.destroy();
  }

  try {
    const silence = once(AbortSignal.timeout(TIMEOUT_MS), 'abort').then(() => {
      throw new Error('it does not answer');
    });
    await Promise.race([client.connect(), silence]);
    await checkFormat(send);
  } catch (error) {
    await close();
    throw new InputError(
      `Mail can't be kept at ${host} (${reasonOf(error)}). Check that server, and --mail.`,
    );
  }
  state = 'up';
  const lacking = await lackingSettings(send);
  if (lacking.length > 0) log(`the mail store at ${host} can lose mail without: ${lacking.join(', ')}`);
  return { ...commandsOf(send), close };
}

function clientFor(url: string, mayReconnect: () => boolean): RedisClientType<None, None, None, 2> {
  try {
    if (!/^rediss?:\/\/[^/]/.test(url)) throw new TypeError('not a Redis URL');
    return createClient({
      url,
      RESP: 2,
      // While the server is away, a sender is told so at once.
      disableOfflineQueue: true,
      socket: { reconnectStrategy: () => mayReconnect() && RECONNECT_MS },
    });
  } catch {
    throw new UsageError(
      'Give --mail as redis://[USER:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS.',
    );
  }
}

async function checkFormat(send: Send): Promise<void> {
  // Only a new store is written to, so that a relay can start on one that is full.
  if (!(await send('EXISTS', FORMAT))) await send('SET', FORMAT, MAIL_FORMAT, 'NX');
  if (`${await send('GET', FORMAT)}` !== MAIL_FORMAT)
    throw new Error('the mail there is from another version of Countersign');
}

/** A hosted server may hide its settings, and then none is reported. */
async function lackingSettings(send: Send): Promise<string[]> {
  const lacking = Object.entries(SAFE_SETTINGS).map(async ([name, safe]) => {
    const [, value = safe] = await send<Buffer[]>('CONFIG', 'GET', name).catch(() => []);
    return `${value}` === safe ? [] : [`${name} ${safe}`];
  });
  return (await Promise.all(lacking)).flat();
}

function commandsOf(send: Send): Omit<MailStore, 'close'> {
  async function read(key: string, length?: number): Promise<Buffer | undefined> {
    const record = await send<Buffer>('GETRANGE', PREFIX + key, '0', `${(length ?? 0) - 1}`);
    return record.length > 0 ? record : undefined;
  }

  async function apply({ records, counts, date }: Change): Promise<boolean> {
    const keys = [COUNTS, DATES, ...records.map(({ key }) => PREFIX + key)];
    const values = [
      ...[date.key, `${date.to ?? ''}`],
      ...records.flatMap(({ expected, value }) => [expected ?? '', value ?? '']),
      ...counts.flatMap(([name, amount]) => [name, `${amount}`]),
    ];
    try {
      return (await send('EVAL', APPLY, `${keys.length}`, ...keys, ...values)) === 1;
    } catch (cause) {
      const reason = describeError(cause);
      throw /\bOOM\b|No space left/.test(reason) ? new StoreFull(reason, { cause }) : cause;
    }
  }

  return {
    read: (keys, length) => Promise.all(keys.map((key) => read(key, length))),
    counts: async (names) =>
      (await send<(Buffer | null)[]>('HMGET', COUNTS, ...names)).map((count) => Number(`${count ?? 0}`)),
    apply,
    datedBefore: async (time, most) =>
      (await send<Buffer[]>('ZRANGEBYSCORE', DATES, '-inf', `(${time}`, 'LIMIT', '0', `${most}`)).map(String),
  };
}

/** Node gives no message when every address of a name refuses. */
function reasonOf(error: unknown): string {
  return describeError(error) || `${errorCode(error)}`;
}
