import { type ChildProcess, spawn } from 'node:child_process';
import { randomBytes, randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { decodeRelayFrame, EVERYONE, encodeRelayFrame, relayUrl } from '../channel/network/relay-protocol.ts';
import { FLAT, type Measurement, median, percentile } from './benchmark.ts';
import { builtCommand, untilReady } from './built-command.ts';
import { leaveMail, timeFetch, type WaitingGame } from './waiting-games.ts';

interface Relay {
  url: string;
  pid: number;
  games: WaitingGame[];
}

const WAITING_GAMES = 100_000;
const FEW_GAMES = 1000;
const FETCHES = 1500;
const TABLES = 5000;
const SECONDS = 8;
/** About the size of an encrypted move with its signatures. */
const MESSAGE_BYTES = 256;
const CONNECTING_AT_ONCE = 100;

/**
 * One relay process that holds the mail of 100,000 waiting games, under 5,000 tables that each send a message a
 * second. The delays include this process's own.
 */
export async function measure(): Promise<Measurement> {
  const command = await builtCommand();
  const folder = mkdtempSync(join(tmpdir(), 'countersign-bench-'));
  const processes: ChildProcess[] = [];
  async function startRelay(waitingGames: number): Promise<Relay> {
    const data = join(folder, `${waitingGames}`);
    const games = await leaveMail(data, waitingGames);
    const args = [command, 'serve', '--relay-only', '--port', '0', '--json', '--data', data];
    const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
    processes.push(child);
    return { url: JSON.parse(await untilReady(child)).url, pid: Number(child.pid), games };
  }
  try {
    const [small, relay] = [await startRelay(FEW_GAMES), await startRelay(WAITING_GAMES)];
    const delays: number[] = [];
    const tables: WebSocket[][] = [];
    while (tables.length < TABLES) {
      tables.push(
        ...(await Promise.all(
          Array.from({ length: CONNECTING_AT_ONCE }, () => openTable(relay.url, delays)),
        )),
      );
    }
    const sent = await sendSteadily(tables);
    // The tables stay open, so that their memory and the mail's add up.
    const [fetchAmongFewMs, fetchMs] = await timeFetches([small, relay]);
    const fields = {
      tables: TABLES,
      waitingGames: WAITING_GAMES,
      messages: sent,
      lost: sent - delays.length,
      memoryMb: peakMemoryMb(relay.pid),
      storeMb: statSync(join(folder, `${WAITING_GAMES}`, 'mail')).size / 1024 ** 2,
      p50Ms: percentile(delays, 0.5),
      p99Ms: percentile(delays, 0.99),
      fetchMs,
      fetchAmongFewMs,
    };
    return {
      fields,
      figures: [
        {
          label: 'Peak memory with 5,000 tables and 100,000 waiting games',
          value: fields.memoryMb,
          unit: 'MB',
          atMost: 400,
        },
        { label: 'A message, median', value: fields.p50Ms, unit: 'ms', samples: delays.length },
        { label: 'A message, 99th percentile', value: fields.p99Ms, unit: 'ms', atMost: 50 },
        { label: 'Lost', value: fields.lost, unit: 'messages', atMost: 0 },
        { label: "Fetching a waiting game's mail, median", value: fetchMs, unit: 'ms', samples: FETCHES },
        {
          label: 'The same, against 1,000 waiting games',
          value: fetchMs / fetchAmongFewMs,
          unit: '×',
          atMost: FLAT,
        },
        { label: 'Their mail on disk', value: fields.storeMb, unit: 'MB' },
      ],
    };
  } finally {
    for (const child of processes) child.kill('SIGKILL');
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The most that a process has had resident, mapped files included. */
function peakMemoryMb(pid: number): number {
  return Number(readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)?.[1]) / 1024;
}

/** Each relay's median. They take turns, so that a change in the machine's load meets both alike. */
async function timeFetches(relays: Relay[]): Promise<number[]> {
  const samples = relays.map((): number[] => []);
  for (let done = 0; done < FETCHES; done++) {
    for (const [index, { url, games }] of relays.entries())
      samples[index].push(await timeFetch(url, games[randomInt(games.length)]));
  }
  return samples.map(median);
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
