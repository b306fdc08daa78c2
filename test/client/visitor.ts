import { onTestFinished } from 'vitest';
import type { Platform } from '../../channel/index.ts';
import { NodeWebSocket } from '../../channel/node.ts';
import { decodeMailRequest, decodeRelayFrame } from '../../channel/relay.ts';
import { clientOn, invited } from './platform.ts';

/** Someone who opens one table now and then, each time in a new client, and closes it again. */
export function visitor(platform: Platform) {
  let id: string;
  async function stay(open, act) {
    const client = clientOn(platform);
    const table = await open(client);
    id = table.id;
    try {
      return await act(table, client);
    } finally {
      await client.close();
    }
  }
  return {
    platform,
    /** Returns the link. */
    invite: (plan = {}, wait?) =>
      stay(
        (client) =>
          client.host({
            game: 'reversi',
            seats: ['me', 'open'],
            name: 'Ann',
            windows: 'correspondence',
            ...plan,
          }),
        async (table) => {
          await wait?.(table);
          return table.state.link;
        },
      ),
    accept: (link, name, choice?, wait?) =>
      stay(
        (client) => invited(client, link),
        async (table) => {
          await table.accept(name, choice);
          await wait?.(table);
        },
      ),
    visit: (act) => stay((client) => client.reopen(id), act),
  };
}

/** Resolves with the table's first session, once its view is as wanted. */
export async function seatWhen(table, isReached) {
  await table.until(({ phase }) => phase === 'playing');
  await table.sessions[0].until(isReached);
  return table.sessions[0];
}

/** A WebSocket that notes each slot that its client puts. */
export function notingPuts() {
  const puts = [];
  class WebSocket extends NodeWebSocket {
    send(bytes) {
      const frame = decodeRelayFrame(bytes);
      const request = frame?.kind === 'mail' && decodeMailRequest(frame.payload);
      if (request?.type === 'put') puts.push(request.slot);
      super.send(bytes);
    }
  }
  return { puts, WebSocket };
}

const realNow = Date.now;
let skipped = 0;

/** Moves this process's wall clock on, for the rest of the test. */
export function skipSeconds(seconds) {
  skipped += 1000 * seconds;
  Date.now = () => realNow() + skipped;
  onTestFinished(() => {
    [Date.now, skipped] = [realNow, 0];
  });
}
