import { afterAll, describe, expect, test, vi } from 'vitest';
import { accessOf, findServer, LogVerifier, readTranscript, writeTranscript } from '../../channel/index.ts';
import { channelId } from '../../channel/model/digests.ts';
import { earlierEdition, keyHashesOf } from '../../channel/model/edition.ts';
import { nodeEd25519 } from '../../channel/node.ts';
import { readWatchFile, writeWatchFile } from '../../channel/transcript/format.ts';
import { findGame } from '../../cli/games/load-game.ts';
import { loadGameProver, loadKit } from '../../cli/games/load-kit.ts';
import { LINK } from '../../src/proving/table-keys/key-chain.ts';
import { planOf } from '../empires/boards.ts';
import { startServer } from '../support/server.ts';
import { finished, STAKE, wordsAt } from './devnet.ts';
import { clientOn, inPhase, invited, nodePlatform, seatTwo, underWay } from './platform.ts';
import { notingPuts, visitor } from './visitor.ts';

const folder = findGame('empires');
const { game } = await loadKit(folder);
const [server, prover] = await Promise.all([
  startServer({ games: ['empires'], pages: false }),
  loadGameProver(folder, game),
]);
afterAll(() => server.stop());
const { manifest } = server;
const base = { server: await findServer(server.url), manifest, loadProver: async () => prover };
const PLAN = { game: 'empires', options: { rounds: 1 }, stake: STAKE, seats: ['me', 'open'], name: 'Ann' };

/** Hides a troop, so that each seat has something to prove whatever is dealt. */
const chooseForBot = (_game, { state, seat }) =>
  planOf({ hide: { [state.territories.findIndex(({ owner }) => owner === seat)]: 1 } });

/** `contribute` takes the place of the honest one. */
async function platformWith({ contribute, ...given } = {}) {
  const check = (chain) => prover.ceremony.check(chain);
  const loadProver = async () => (contribute ? { ...prover, ceremony: { check, contribute } } : prover);
  const platform = nodePlatform({ ...base, loadProver, chooseForBot, ...given });
  await server.fund((await platform.purse(accessOf(base.server))).address, 10n * STAKE);
  return platform;
}

const first = await prover.ceremony.contribute();
const second = await prover.ceremony.contribute(first);
/** Ready-made contributions, for tests that are not about making them. */
const quickly = async (before) => (before ? second : first);

test('a staked game is played under its own keys, through a moved seat, before a spectator, and keeps only the small ones', async () => {
  const [ann, ben, laptop] = await Promise.all([
    platformWith({ contribute: quickly }),
    platformWith({ contribute: quickly, chooseForBot: () => new Promise(() => {}) }),
    platformWith(),
  ]);
  const client = clientOn(ann);
  const host = await client.host({ ...PLAN, seats: [1, 'open'] });
  const guest = await invited(clientOn(ben), host.state.link);
  await guest.accept('Ben', { bot: 1 });
  await underWay(host, guest);
  const { terms } = host.state;
  const built = manifest.games.empires;
  expect(terms.keyHashes.filter((hash) => keyHashesOf(built.keys).includes(hash))).toEqual([]);
  expect((await ann.store.record(host.id)).keys).toEqual(second);

  const spectator = await clientOn(laptop).spectate(await host.watchLink());
  const other = clientOn(laptop);
  const moved = await other.reopen(await other.importSeat(await guest.exportSeat()));
  await Promise.all([host, moved].map(finished));
  await expect.poll(() => spectator.state.position).toEqual(host.sessions[0].view.position);
  spectator.close();
  expect((await ann.store.record(host.id)).keys).toBeUndefined();
  await host.close();
  await inPhase(await client.reopen(host.id), 'playing');

  const transcript = readTranscript(writeTranscript(await client.history(host.id)));
  const provers = transcript.entries.flatMap(({ inputs = [] }) =>
    inputs.flatMap((given, seat) => (given?.proof ? seat : [])),
  );
  expect(new Set(provers)).toEqual(new Set([0, 1]));
  const verify = async (deltas) =>
    (
      await LogVerifier.create({ game, terms: { ...terms, deltas }, ed25519: nodeEd25519, proofs: prover })
    ).add(transcript.entries);
  await verify(transcript.terms.deltas);
  await expect(verify(undefined)).rejects.toThrow('proof');
  await expect(verify(terms.deltas.toReversed())).rejects.toThrow('its keys are not sound');

  const watched = readWatchFile(writeWatchFile(transcript, { rpc: server.rpc })).terms;
  expect([channelId(watched), watched.deltas]).toEqual([channelId(terms), undefined]);
  const editions = [built.keys.toReversed(), built.keys].map((keys) => ({ ...built, game: 'empires', keys }));
  expect(earlierEdition({ ...manifest, editions }, terms)).toBe(editions[1]);
});

test("a game with no stake, and a local one with a stake, take the build's keys", async () => {
  const contribute = vi.fn();
  const [ann, ben] = (await Promise.all([platformWith({ contribute }), platformWith({ contribute })])).map(
    clientOn,
  );
  const { host } = await seatTwo(ann, ben, { ...PLAN, stake: 0n, chain: false });
  const local = await ann.host({ ...PLAN, seats: ['me', 'me'] });
  await inPhase(local, 'playing');
  for (const { state } of [host, local])
    expect(state.terms.keyHashes).toEqual(keyHashesOf(manifest.games.empires.keys));
  expect(contribute).not.toHaveBeenCalled();
});

test('by mail, a guest contributes on the visit on which it accepts, and the slot of keys is emptied once all have signed', async () => {
  const { puts, WebSocket } = notingPuts();
  const [ann, ben, cleo] = (
    await Promise.all([
      platformWith({ contribute: quickly, WebSocket }),
      platformWith({ contribute: quickly }),
      platformWith(),
    ])
  ).map(visitor);
  const isMailed = ({ standing }) => standing.keys?.own === 'added' && standing.delivery === 'mailed';
  const mailed = (table) => table.until(isMailed);
  const signed = (table) =>
    table.until(({ standing }) => standing.stage === 'opening' && standing.delivery === 'mailed');
  const link = await ann.invite({ ...PLAN, seats: ['me', 'open', 'open'] }, mailed);
  await ben.accept(link, 'Ben', { seat: 1 }, mailed);
  await ann.visit((table) => table.until((state) => state.standing.keys.added === 0b011 && isMailed(state)));
  await cleo.accept(link, 'Cleo', { seat: 2 }, mailed);
  await ann.visit(signed);
  await ben.visit(signed);
  await cleo.visit((table) => table.until(({ standing }) => standing.stage === 'funding'));
  await ann.visit(async (table) => {
    await table.until(({ standing }) => standing.stage === 'funding');
    expect((await ann.platform.store.record(table.id)).keys.contributions).toHaveLength(3);
    await expect.poll(() => puts.findLast(({ shelf }) => shelf === 'keys').body.length).toBeLessThan(10);
  });
});

function withLast(chain, at, bytes) {
  const last = chain.contributions.at(-1).slice();
  last.set(bytes, at);
  return { ...chain, contributions: chain.contributions.with(-1, last) };
}

const bent = (chain) => ({ ...chain, queries: chain.queries.with(31, chain.queries[31] ^ 0x80) });

describe('a bad contribution is refused before anything is signed or paid, and its seat is named', () => {
  test.each([
    ['are malformed', { ...second, queries: second.queries.subarray(1) }],
    [
      'do not follow from every earlier contribution',
      { ...first, contributions: [...first.contributions, ...first.contributions] },
    ],
    ['have a delta at infinity', withLast(second, LINK.delta2, new Uint8Array(128))],
    ['do not match their contributions', bent(second)],
  ])("a guest's keys that %s", async (fault, offer) => {
    const [ann, ben] = await Promise.all(
      [quickly, async () => offer].map((contribute) => platformWith({ contribute })),
    );
    const host = await clientOn(ann).host(PLAN);
    const guest = await invited(clientOn(ben), host.state.link);
    await guest.accept('Ben');
    expect((await inPhase(guest, 'stopped')).error.code).toBe('removed');
    expect(host.state).toMatchObject({ terms: undefined, seats: [{ kind: 'host' }, { kind: 'open' }] });
    expect(host.state.standing.trouble).toContain(`Ben sent keys that ${fault}`);
    expect(wordsAt(host)).toContain('Waiting for one more player');
  });

  test("the host's keys, to which the guest adds nothing", async () => {
    const contribute = vi.fn();
    const [ann, ben] = await Promise.all([
      platformWith({ contribute: async () => bent(first) }),
      platformWith({ contribute }),
    ]);
    const guest = await invited(clientOn(ben), (await clientOn(ann).host(PLAN)).state.link);
    await guest.accept('Ben');
    expect((await inPhase(guest, 'stopped')).error.message).toBe(
      'Ann sent keys that do not match their contributions. Nothing was signed or paid.',
    );
    expect(contribute).not.toHaveBeenCalled();
  });
});
