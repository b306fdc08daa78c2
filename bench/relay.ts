import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { decodeRelayFrame, EVERYONE, encodeRelayFrame, relayUrl } from '../channel/network/relay-protocol.ts';
import { type Measurement, percentile } from './benchmark.ts';
import { builtCommand, untilReady } from './built-command.ts';

const TABLES = 5000;
const SECONDS = 12;
/** About the size of an encrypted move with its signatures. */
const MESSAGE_BYTES = 256;
const CONNECTING_AT_ONCE = 100;

/** One relay process under 5,000 tables that each send a message a second. The delays include this process's own. */
export async function measure(): Promise<Measurement> {
  const args = [await builtCommand(), 'serve', '--relay-only', '--port', '0', '--json'];
  const relay = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const { url } = JSON.parse(await untilReady(relay));
    const delays: number[] = [];
    const tables: WebSocket[][] = [];
    while (tables.length < TABLES) {
      tables.push(
        ...(await Promise.all(Array.from({ length: CONNECTING_AT_ONCE }, () => openTable(url, delays)))),
      );
    }
    const sent = await sendSteadily(tables);
    await sleep(1000);
    const kilobytes = Number(execFileSync('ps', ['-o', 'rss=', '-p', `${relay.pid}`], { encoding: 'utf8' }));
    const fields = {
      tables: TABLES,
      messages: sent,
      lost: sent - delays.length,
      memoryMb: kilobytes / 1024,
      p50Ms: percentile(delays, 0.5),
      p99Ms: percentile(delays, 0.99),
    };
    return {
      fields,
      figures: [
        { label: 'Memory with 5,000 tables', value: fields.memoryMb, unit: 'MB', atMost: 400 },
        { label: 'A message, median', value: fields.p50Ms, unit: 'ms' },
        { label: 'A message, 99th percentile', value: fields.p99Ms, unit: 'ms', atMost: 50 },
        { label: 'Lost', value: fields.lost, unit: 'messages', atMost: 0 },
      ],
    };
  } finally {
    relay.kill('SIGKILL');
  }
}

function openTable(url: string, delays: number[]): Promise<WebSocket[]> {
  const room = relayUrl(url, randomBytes(16).toString('hex'));
  const openSeat = async (): Promise<WebSocket> => {
    const socket = new WebSocket(room, { perMessageDeflate: false }).on('message', (bytes: Buffer) => {
      const frame = decodeRelayFrame(bytes);
      if (frame?.kind === 'data') delays.push(performance.now() - Buffer.from(frame.payload).readDoubleBE());
    });
    await once(socket, 'open');
    return socket;
  };
  return Promise.all([openSeat(), openSeat()]);
}

/** Each message carries the time at which it was due, so a sender that falls behind hides no delay. */
async function sendSteadily(tables: WebSocket[][]): Promise<number> {
  const start = performance.now();
  const payload = randomBytes(MESSAGE_BYTES);
  const total = SECONDS * TABLES;
  for (let sent = 0; sent < total; sent++) {
    const due = start + (1000 * sent) / TABLES;
    while (performance.now() < due) await sleep(1);
    payload.writeDoubleBE(due);
    const seat = Math.floor(sent / TABLES) % 2;
    tables[sent % TABLES][seat].send(encodeRelayFrame({ kind: 'data', peer: EVERYONE, payload }));
  }
  return total;
}
