import { expect, test } from 'vitest';
import { memoryStore } from '../../channel/index.ts';
import { mayChoose, move, startedByMail } from './mailed-game.ts';
import { inPhase, playTurns, seatTwo, underWay } from './platform.ts';
import { useRelay } from './relay.ts';

const relay = useRelay();

test('an exported seat plays on elsewhere, and never again where it was', async () => {
  const [first, second] = [relay.client(), relay.client()];
  const { host, guest } = await seatTwo(first, relay.client());
  await playTurns([host, guest], 3);
  const file = await host.exportSeat();
  await expect(first.reopen(host.id)).rejects.toMatchObject({ code: 'moved' });
  await expect(second.importSeat(file.with(40, file[40] ^ 1))).rejects.toMatchObject({ code: 'bad-file' });
  const moved = await second.reopen(await second.importSeat(await first.exportAgain(host.id)));
  await expect(second.importSeat(file)).rejects.toThrow('here already');
  await underWay(moved);
  await playTurns([moved, guest], 3);
  expect((await second.history(moved.id)).entries).toHaveLength(7);
  const back = await first.reopen(await first.importSeat(await moved.exportSeat()));
  await underWay(back);
  await playTurns([back, guest], 2);
  await back.exportSeat();
  await expect(first.importSeat(file)).rejects.toMatchObject({ code: 'moved' });
});

test('the device that exported a seat can take its own file back', async () => {
  const client = relay.client();
  const { host, guest } = await seatTwo(client, relay.client());
  await playTurns([host, guest], 3);
  const back = await client.reopen(await client.importSeat(await host.exportSeat()));
  await underWay(back);
  await playTurns([back, guest], 2);
  expect(await client.list()).toMatchObject([{ id: back.id, status: 'running' }]);
});

test('a seat file that is opened again after the game has gone on says so, and signs nothing', async () => {
  const { host, guest } = await seatTwo(relay.client(), relay.client());
  await playTurns([host, guest], 2);
  const file = await guest.exportSeat();
  const second = relay.client();
  const moved = await second.reopen(await second.importSeat(file));
  await underWay(moved);
  await playTurns([host, moved], 4);
  await second.close();

  const store = memoryStore();
  const third = relay.client({ store });
  const id = await third.importSeat(file);
  const { error, status } = await inPhase(await third.reopen(id), 'stopped');
  expect([error.message, status]).toEqual([expect.stringContaining('gone on at another device'), 'moved']);
  expect((await store.log(id, 1)).at(-1).turn).toBe(2);
  await expect(third.reopen(id)).rejects.toMatchObject({ code: 'moved' });
  await third.delete(id);
});

test('of two copies of a seat that are open at once, the one that falls behind stops', async () => {
  const { ann, ben } = await startedByMail(relay.platform);
  const file = await ann.visit(async (table) => mayChoose(table).then(() => table.exportSeat()));
  const copies = [];
  for (const client of [relay.client(), relay.client()])
    copies.push(await client.reopen(await client.importSeat(file)));
  await Promise.all(copies.map(mayChoose));
  await move(copies[0]);
  expect((await inPhase(copies[1], 'stopped')).error.code).toBe('moved');
  await ben.visit(move);
  await mayChoose(copies[0]);
});
