import { bytesToHex, hexToBytes, zeroAddress } from 'viem';
import { expect, onTestFinished, test } from 'vitest';
import { formatLink, linkSecret } from '../../channel/model/share-link.ts';
import { createIdentity, publicIdentity } from '../../channel/model/signing/identity.ts';
import { NodeWebSocket, nodeEd25519 } from '../../channel/node.ts';
import { contractsOf } from '../../channel/table/life/checks.ts';
import { deadlineFault } from '../../channel/table/life/funding-time.ts';
import { decodeLobbyMessage, encodeLobbyMessage } from '../../channel/table/life/messages.ts';
import { DICE } from '../client/dice-game.ts';
import { inPhase, invited, NO_CONTRACTS } from '../client/platform.ts';
import { useRelay } from '../client/relay.ts';
import { enterRoom } from '../network/member.ts';

const relay = useRelay();
const salt = new Uint8Array(16).fill(7);
const OTHER = `0x${'b'.repeat(40)}`;
const PROPOSAL = {
  version: 1,
  game: 'dice',
  options: { rounds: 3 },
  chainId: 0,
  ...contractsOf(NO_CONTRACTS, 'dice'),
  refuteWindow: 300,
  moveWindow: 300,
  stake: 0n,
};
const entryOf = async (identity) => ({
  name: 'Eve',
  ...(await publicIdentity(nodeEd25519, identity)),
  payout: zeroAddress,
});

/** A host that keeps to the lobby's messages, and puts in them what it likes. */
async function hostileHost({
  proposal = PROPOSAL,
  change = (terms) => terms,
  heldByHost = [],
  linkKey = undefined,
} = {}) {
  const identity = createIdentity();
  const [own, third] = await Promise.all([identity, createIdentity()].map(entryOf));
  const secret = linkSecret('play', hexToBytes(linkKey ?? own.key), salt);
  const seats = ['host', 'open', 'guest'].map((kind) => ({ kind, name: '', online: true }));
  const signed = [];
  const tell = (key, message) => host.room.send(encodeLobbyMessage(message), key);
  const on = {
    arrived: (key) => tell(key, { type: 'table', salt, proposal, seats }),
    message(bytes, key) {
      const { type, name, account, payout } = decodeLobbyMessage(bytes) ?? {};
      if (!type) signed.push(bytes);
      if (type !== 'join') return;
      const terms = {
        ...proposal,
        nonce: bytesToHex(new Uint8Array(32)),
        fundingDeadline: 0,
        seats: [own, { name, key, account, payout }, third],
      };
      tell(key, { type: 'start', terms: change(terms), heldByHost, watchSalt: salt });
    },
  };
  const { url } = relay.server;
  const host = await enterRoom({ ed25519: nodeEd25519, WebSocket: NodeWebSocket, url, secret, identity, on });
  onTestFinished(() => host.room.close());
  return { ...host, link: formatLink({ kind: 'play', secret, server: url }), signed, tell, seats };
}

test.each([
  ['a one-second window', { refuteWindow: 1 }, 'too short'],
  ['a window of a minute', { moveWindow: 60 }, 'The least is 300'],
  ['a window of a year', { moveWindow: 365 * 86_400 }, 'too long'],
  ['another adjudicator', { adjudicator: OTHER }, "build's adjudicator"],
  ['another chain', { chainId: 1 }, 'chain 1'],
  ['a stake with no chain', { stake: 5n }, 'no stake'],
  ['a negative stake', { stake: -5n }, 'out of range'],
  ['an option out of range', { options: { rounds: 0 } }, 'option rounds'],
  ['an option left out', { options: {} }, 'incomplete'],
])('a proposal with %s is refused before it is shown', async (_, change, cause) => {
  const host = await hostileHost({ proposal: { ...PROPOSAL, ...change } });
  const { error, proposal } = await inPhase(await relay.client(DICE).open(host.link), 'stopped');
  expect(error).toMatchObject({ code: 'refused', message: expect.stringContaining(cause) });
  expect(proposal).toBeUndefined();
});

test.each([
  ['referee', { referee: OTHER }],
  ['proving key', { keyHashes: [`0x${'c'.repeat(64)}`] }],
])('a proposal with a %s that this build lacks is taken for a newer version', async (_, change) => {
  const host = await hostileHost({ proposal: { ...PROPOSAL, ...change } });
  const { error, proposal } = await inPhase(await relay.client(DICE).open(host.link), 'stopped');
  expect(error).toMatchObject({ code: 'version', message: expect.stringMatching(/newer.*Reload/) });
  expect(proposal).toBeUndefined();
});

const withSeat = (seat, change) => (terms) => ({
  ...terms,
  seats: terms.seats.with(seat, { ...terms.seats[seat], ...change(terms) }),
});

test.each([
  ['a shorter window', { change: (terms) => ({ ...terms, moveWindow: 30 }) }, 'move window'],
  ['other options', { change: (terms) => ({ ...terms, options: { rounds: 4 } }) }, 'options'],
  ["the guest's payout changed", { change: withSeat(1, () => ({ payout: OTHER })) }, 'your payout'],
  ["the guest's account changed", { change: withSeat(1, () => ({ account: OTHER })) }, 'your account'],
  [
    'the seats moved',
    { change: (terms) => ({ ...terms, seats: terms.seats.with(1, terms.seats[2]).with(2, terms.seats[1]) }) },
    'another seat',
  ],
  ['a seat fewer', { change: (terms) => ({ ...terms, seats: terms.seats.slice(0, 2) }) }, 'number of seats'],
  ["the guest's key twice", { change: withSeat(2, ({ seats }) => ({ key: seats[1].key })) }, 'same key'],
  [
    "the guest's account twice",
    { change: withSeat(2, ({ seats }) => ({ account: seats[1].account })) },
    'same account',
  ],
  ['a key of small order', { change: withSeat(2, () => ({ key: `0x01${'0'.repeat(62)}` })) }, 'not a sound'],
  ['a name that turns text round', { change: withSeat(2, () => ({ name: 'A\u202eB' })) }, 'does not print'],
  ['no account', { change: withSeat(2, () => ({ account: zeroAddress })) }, 'zero address'],
  ['no terms at all', { change: () => 7 }, 'malformed'],
  ["another's seat claimed", { heldByHost: [undefined, undefined, new Uint8Array(64)] }, 'not its own'],
])('final terms with %s are never signed', async (_, plan, cause) => {
  const host = await hostileHost(plan);
  const guest = await invited(relay.client(DICE), host.link);
  await guest.accept('Ben');
  expect((await inPhase(guest, 'stopped')).error).toMatchObject({
    code: 'refused',
    message: expect.stringContaining(cause),
  });
  expect(host.signed).toEqual([]);
});

test('the same host with honest terms gets its signature', async () => {
  const host = await hostileHost();
  await (await invited(relay.client(DICE), host.link)).accept('Ben');
  await expect.poll(() => host.signed.length).toBeGreaterThan(0);
});

test('a proposal cannot change while the guest reads it', async () => {
  const host = await hostileHost();
  const guest = await invited(relay.client(DICE), host.link);
  host.tell(host.arrivals[0], {
    type: 'table',
    salt,
    seats: host.seats,
    proposal: { ...PROPOSAL, moveWindow: 600 },
  });
  expect((await inPhase(guest, 'stopped')).error.message).toContain('changed the move window');
});

test('someone with the link cannot pose as its host', async () => {
  const poser = await hostileHost({ linkKey: (await entryOf(createIdentity())).key });
  const guest = await relay.client(DICE).open(poser.link);
  await expect.poll(() => poser.arrivals.length).toBe(1);
  // The room keeps order, so the false proposal has been handled by the time that this has.
  poser.room.bind([]);
  expect((await inPhase(guest, 'stopped')).proposal).toBeUndefined();
});

test.each([
  ['live', 300, 600],
  ['correspondence', 3 * 86_400, 9 * 86_400],
])('a %s funding deadline must leave time to pay, and must not lock the stake', (_, moveWindow, fair) => {
  const faultIn = (seconds) =>
    deadlineFault({ stake: 1n, moveWindow, fundingDeadline: 10_000 + seconds }, 10_000);
  expect([-1000, 5, fair, fair + 3600].map(faultIn)).toEqual([
    expect.stringContaining('has passed'),
    expect.stringContaining('no time'),
    undefined,
    expect.stringContaining('lock your stake'),
  ]);
});
