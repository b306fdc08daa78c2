import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEther } from 'viem';
import { expect, onTestFinished, test } from 'vitest';
import { accessOf, findServer, memoryStore, writeWatchFile } from '../../channel/index.ts';
import { scratchFolder } from '../authoring/scratch.ts';
import { finished } from '../client/devnet.ts';
import { clientOn, nodePlatform, playTurns, seatTwo, underWay } from '../client/platform.ts';
import { startCommand } from '../support/command.ts';
import { startServer } from '../support/server.ts';

const STAKE = parseEther('1');

async function serve(data: string, more = {}) {
  const running = await startServer({ games: ['reversi'], pages: false, data, ...more });
  let stopped;
  const stop = () => (stopped ??= running.stop());
  onTestFinished(stop);
  return { ...running, stop, own: await findServer(running.url) };
}

/** A staked game at Ann's server. Ben has no server of his own. */
async function playing() {
  const data = scratchFolder();
  const server = await serve(data);
  const [ann, ben] = [server.own, undefined].map((own) =>
    nodePlatform({ manifest: server.manifest, server: own }),
  );
  const clients = [clientOn(ann), clientOn(ben)];
  const { host, guest } = await seatTwo(clients[0], clients[1], { stake: STAKE });
  await playTurns([host, guest], 2);
  return { data, server, ann, ben, clients, host, guest };
}

async function expectPaidOut(host, guest) {
  await underWay(host, guest);
  await playTurns([host, guest], 2);
  await host.sessions[0].resign();
  const [, { standing }] = await Promise.all([host, guest].map(finished));
  expect(standing.money).toMatchObject({ place: 'paid', payouts: [0n, 2n * STAKE] });
}

test('a host reopens at the new port, and its new link takes along a guest that still dials the old one', async () => {
  const { data, server, ann, ben, clients, host, guest } = await playing();
  await clients[0].close();
  await server.stop();
  const moved = await serve(data);
  const hosted = await clientOn({ ...ann, server: moved.own }).reopen(host.id);
  expect(hosted.state.link).toBe(host.state.link.replace(server.url, moved.url));
  const joined = await clients[1].open(hosted.state.link);
  expect(joined.id).toBe(guest.id);
  await expectPaidOut(hosted, joined);
  expect((await ben.store.record(guest.id)).server.url).toBe(moved.url);
});

test('an exported seat and a watch file follow, though another devnet has taken the old port', async () => {
  const { data, server, ann, ben, clients, host, guest } = await playing();
  const watchFile = join(data, 'game.watch');
  writeFileSync(watchFile, writeWatchFile(await clients[0].history(host.id), accessOf(server.own)));
  await clients[0].close();
  await server.stop();
  const seatFile = await guest.exportSeat();
  await serve(scratchFolder(), { port: server.port });
  const moved = await serve(data);

  const tower = startCommand(['watch', watchFile, '--rpc', moved.rpc, '--json']);
  onTestFinished(() => void tower.stop());
  expect(await tower.nextRecord()).toMatchObject({ event: 'watching' });
  const device = clientOn({ ...ben, store: memoryStore(), server: moved.own });
  const hosted = await clientOn({ ...ann, server: moved.own }).reopen(host.id);
  await expectPaidOut(hosted, await device.reopen(await device.importSeat(seatFile)));
});

test('a link takes no game to a copy of a devnet that still answers, or to another devnet', async () => {
  const { data, server, ben, clients, host, guest } = await playing();
  const copied = scratchFolder();
  cpSync(join(data, 'devnet.journal'), join(copied, 'devnet.journal'));
  const [copy, other] = [await serve(copied), await serve(scratchFolder())];
  expect(copy.own.config.chain.devnetId).toBe(server.own.config.chain.devnetId);
  await clients[1].open(host.state.link.replace(server.url, copy.url));
  await server.stop();
  await clients[1].open(host.state.link.replace(server.url, other.url));
  expect((await ben.store.record(guest.id)).server.url).toBe(server.url);
});
