import { expect, test } from 'vitest';
import { rematchChange } from '../../channel/table/life/checks.ts';
import { finished, STAKE, useDevnet } from '../client/devnet.ts';
import { clientOn, inPhase, invited, playTurns, seatTwo, underWay } from '../client/platform.ts';

const devnet = useDevnet();
const OPEN = { game: 'reversi', seats: ['me', 'open'], name: 'Ann', stake: STAKE } as const;
const newest = () => devnet.server.manifest.games.reversi.referee.address;
const first = () => devnet.server.manifest.editions.findLast(({ game }) => game === 'reversi');
const unused = () => Promise.reject(new Error('The newest edition was asked for.'));

/** A player for whom the first edition is still the newest. */
async function playerBefore() {
  const { manifest } = devnet.server;
  const { kit } = await manifest.loadEdition(first());
  const player = await devnet.player({
    manifest: { ...manifest, games: { reversi: first() }, editions: [] },
    loadKit: async () => kit,
  });
  async function upgrade(changes = {}) {
    await player.client.close();
    return clientOn({ ...player.platform, ...devnet.base, ...changes });
  }
  return { ...player, upgrade };
}

test('no guest joins under an earlier edition, and one who is behind is told to update', async () => {
  const [behind, ahead] = [await playerBefore(), await devnet.player()];
  const refusalOf = async (guest, host) =>
    (await inPhase(await guest.client.open((await host.client.host(OPEN)).state.link), 'stopped')).error;
  expect(await refusalOf(ahead, behind)).toMatchObject({
    code: 'refused',
    message: expect.stringContaining('earlier rules'),
  });
  expect(await refusalOf(behind, ahead)).toMatchObject({ code: 'version' });
});

test('a table that nobody has joined takes the newest edition, and keeps its link', async () => {
  const [ann, ben] = [await playerBefore(), await devnet.player()];
  const { id, state } = await ann.client.host(OPEN);
  const host = await (await ann.upgrade()).reopen(id);
  const guest = await invited(ben.client, state.link);
  await guest.accept('Ben');
  await underWay(host, guest);
  expect(guest.state.terms).toMatchObject({ referee: newest(), stake: STAKE });
});

test('a table with a guest starts under the edition that the guest accepted', async () => {
  const [ann, ben] = [await playerBefore(), await playerBefore()];
  const hosted = await ann.client.host({ ...OPEN, manualStart: true });
  const joined = await invited(ben.client, hosted.state.link);
  await joined.accept('Ben');
  await hosted.until(({ seats }) => seats[1].kind === 'guest');
  const host = await (await ann.upgrade()).reopen(hosted.id);
  const guest = await (await ben.upgrade()).reopen(joined.id);
  await host.until(({ seats }) => seats[1].online);
  await host.start();
  await underWay(host, guest);
  expect(guest.state.terms.referee).toBe(first().referee.address);
});

test('a running game is watched, moved and paid under its own edition, and its rematch has the newest', async () => {
  const [ann, ben] = [await playerBefore(), await playerBefore()];
  const before = await seatTwo(ann.client, ben.client, { stake: STAKE });
  await playTurns([before.host, before.guest], 2);
  const file = await before.guest.exportSeat();
  const host = await (await ann.upgrade()).reopen(before.host.id);
  let hasEnded = false;
  const device = await ben.upgrade({ loadKit: (name) => (hasEnded ? devnet.base.loadKit(name) : unused()) });
  const guest = await device.reopen(await device.importSeat(file));
  await underWay(host, guest);
  await playTurns([host, guest], 2);
  const spectator = await (await devnet.player({ loadKit: unused })).client.spectate(await host.watchLink());
  await expect.poll(() => spectator.state.standing?.turn, { timeout: 20_000 }).toBe(4);
  spectator.close();

  await host.sessions[0].resign();
  await Promise.all([host, guest].map(finished));
  await ben.hasGained('1');
  hasEnded = true;
  await Promise.all([host.rematch(), guest.rematch()]);
  const { rematch } = await guest.until((state) => Boolean(state.rematch.next));
  expect((await inPhase(rematch.next, 'playing')).terms.referee).toBe(newest());
});

test("a bot plays on as its edition's own, and a manifest that can't load that edition signs nothing", async () => {
  const ann = await playerBefore();
  const before = await ann.client.host({ game: 'reversi', seats: ['me', 1], name: 'Ann' });
  await underWay(before);
  const listed = await ann.upgrade({ manifest: JSON.parse(JSON.stringify(devnet.server.manifest)) });
  const { error } = await inPhase(await listed.reopen(before.id), 'stopped');
  expect(error).toMatchObject({ code: 'other-rules', message: expect.stringContaining('loadEdition') });
  await listed.close();

  const table = await (await ann.upgrade({ loadKit: unused, chooseForBot: unused })).reopen(before.id);
  await underWay(table);
  await table.sessions[0].play({ square: 37 });
  await table.sessions[0].until(({ turn }) => turn === 2);
});

test('a rematch may bring new options only with a new edition, and changes no old one', () => {
  const before = { game: 'zenet', referee: '0xa', keyHashes: [], stake: 1n, options: { pieces: 5 } };
  const added = { ...before, options: { pieces: 5, start: 'quick' } };
  expect(rematchChange(before, { ...added, referee: '0xb' })).toBeUndefined();
  expect(rematchChange(before, added)).toBe('options');
  expect(rematchChange(before, { ...before, referee: '0xb', options: { pieces: 7 } })).toBe('options');
  expect(rematchChange(before, { ...before, referee: '0xb', stake: 2n })).toBe('stake');
});
