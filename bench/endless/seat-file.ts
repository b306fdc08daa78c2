import { createClient, memoryStore } from '../../channel/index.ts';
import type { Manifest } from '../../channel/model/manifest.ts';
import { NodeWebSocket, nodeEd25519 } from '../../channel/node.ts';
import endless from './rules.ts';

/** Plays a hot-seat game up to a turn, and exports it as a player would who moves to another device. */
export async function seatFileAt(turns: number, manifest: Manifest): Promise<Buffer> {
  const client = createClient({
    store: memoryStore(),
    ed25519: nodeEd25519,
    manifest,
    WebSocket: NodeWebSocket,
    loadKit: async () => ({ game: endless }),
  });
  const table = await client.host({ game: endless.name, seats: ['me', 'me'], name: ['Ann', 'Ben'] });
  await table.until(({ phase }) => phase === 'playing');
  for (let turn = 0; turn < turns; turn++) {
    const mover = table.sessions[turn % 2];
    await mover.until((view) => view.turn === turn && view.canChoose);
    await mover.play({ add: Math.floor(4 * Math.random()) });
  }
  await Promise.all(table.sessions.map((session) => session.until(({ turn }) => turn === turns)));
  return Buffer.from(await table.exportSeat().finally(() => client.close()));
}
