import { randomBytes, randomInt } from 'node:crypto';
import { openLmdbStore } from '../cli/mail/lmdb-store.ts';
import { Mailroom } from '../cli/mail/mailroom.ts';
import { visit } from '../test/server/mail-client.ts';

export interface WaitingGame {
  room: string;
  key: Uint8Array;
}

const WRITTEN_AT_ONCE = 2500;

/** Gives each game an invitation and a table slot of 0.5 to 1 kB, through the relay's own rules but unsigned. */
export async function leaveMail(data: string, count: number): Promise<WaitingGame[]> {
  const store = await openLmdbStore(data, Number.POSITIVE_INFINITY);
  // Every room is new and no quota is near, so the reads before a write would only cost the benchmark's time.
  const mailroom = new Mailroom({
    ...store,
    read: async () => [],
    counts: async (names) => names.map(() => 0),
    disk: undefined,
  });
  const noise = randomBytes(1000);
  const games = Array.from({ length: count }, () => ({
    room: randomBytes(16).toString('hex'),
    key: randomBytes(32),
  }));
  async function write({ room, key }: WaitingGame, index: number): Promise<void> {
    for (const shelf of ['door', 'table'] as const) {
      const body = noise.subarray(0, randomInt(500, 1001));
      const slot = { shelf, sender: key, serial: 1, body, signature: noise.subarray(0, 64) };
      const refusal = await mailroom.keep(room, slot, { client: `client ${index}`, hasQuota: true });
      if (refusal) throw new Error(`The store refuses mail: ${refusal}.`);
    }
  }
  for (let done = 0; done < count; done += WRITTEN_AT_ONCE)
    await Promise.all(games.slice(done, done + WRITTEN_AT_ONCE).map(write));
  await store.close();
  return games;
}

/** From the request to the end of its answer, on a new socket. */
export async function timeFetch(url: string, game: WaitingGame): Promise<number> {
  const visitor = await visit(url, game.room);
  const start = performance.now();
  const slots = await visitor.fetch([game], true);
  const elapsed = performance.now() - start;
  visitor.socket.terminate();
  if (slots.length !== 2) throw new Error("The relay does not give a waiting game's mail.");
  return elapsed;
}
