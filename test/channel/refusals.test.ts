import { expect, test } from 'vitest';
import { encodeMessage } from '../../channel/protocol/messages.ts';
import { encodeCbor } from '../../channel/wire/cbor.ts';
import reversi from '../../games/reversi/rules.ts';
import { blank, encode, seededRandom } from '../../src/index.ts';
import { localTable, square } from '../support/local-table.ts';

const inputAt = (name) => encode(reversi.stepInput, { ...blank(reversi.stepInput), input: square(name) });

/** Seat 0 has played f5, and its message has not reached seat 1. */
async function withMoveInHand() {
  const table = await localTable(reversi);
  table.loses = (_, from) => from === 0;
  await table.play(0, square('f5'));
  const move = table.sent.findLast(({ message }) => message.type === 'input').message;
  const deliver = async (bytes) => {
    table.wires[0].send(bytes, 1);
    await table.quiet();
    return table.refusals[1].splice(0).at(-1);
  };
  table.refusals[1].length = 0;
  return { table, move, deliver };
}

test.each([
  ['reversi/no-flip', (move) => encodeMessage({ ...move, input: inputAt('a1') })],
  ['reversi/occupied', (move) => encodeMessage({ ...move, input: inputAt('d4') })],
  ['bad-signature', (move) => encodeMessage({ ...move, input: inputAt('d3') })],
  [
    'bad-signature',
    (move) => encodeMessage({ ...move, signature: move.signature.with(3, move.signature[3] ^ 1) }),
  ],
  ['out-of-turn', (move) => encodeMessage({ ...move, turn: 5 })],
  ['out-of-turn', (move) => encodeMessage({ ...move, epoch: 1 })],
  ['no-such-seat', (move) => encodeMessage({ ...move, seat: 3 })],
  ['needless-proof', (move) => encodeMessage({ ...move, proof: new Uint8Array(256) })],
  ['malformed-input', (move) => encodeMessage({ ...move, input: Uint8Array.of(1, 2, 3, 4) })],
  ['malformed', (move) => encodeMessage(move).slice(0, -1)],
  ['malformed', (move) => encodeMessage({ ...move, type: 'constructor' })],
  ['unknown-version', (move) => encodeCbor([2, move])],
  ['too-large', (move) => encodeMessage({ ...move, input: new Uint8Array(200_000) })],
])('a message is refused as %s, changes nothing and is not signed', async (reason, spoil) => {
  const { table, move, deliver } = await withMoveInHand();
  const [saved, sent] = [table.stores[1].saved, table.sent.length];
  expect(await deliver(spoil(move))).toBe(reason);
  expect(table.stores[1].saved).toBe(saved);
  expect(table.sent.length).toBe(sent);
  expect(await deliver(encodeMessage(move))).toBeUndefined();
  expect(table.views('turn')).toEqual([1, 1]);
});

test("a replayed move, and a move in another seat's turn, are refused", async () => {
  const { table, move, deliver } = await withMoveInHand();
  await deliver(encodeMessage(move));
  expect(await deliver(encodeMessage(move))).toBe('replayed');
  expect(await deliver(encodeMessage({ ...move, turn: 1, input: inputAt('d6') }))).toBe(
    'reversi/not-your-turn',
  );
  await expect(table.play(0, square('d6'))).rejects.toMatchObject({ reason: 'reversi/not-your-turn' });
  await expect(table.play(1, square('a1'))).rejects.toMatchObject({ reason: 'reversi/no-flip' });
  expect(table.views('turn')).toEqual([1, 1]);
});

test('a move signed for another channel is refused', async () => {
  const [here, elsewhere] = [await withMoveInHand(), await withMoveInHand()];
  expect(await here.deliver(encodeMessage(elsewhere.move))).toBe('bad-signature');
});

test('no damaged message makes a seat sign another state, or fail', async () => {
  const { table, move, deliver } = await withMoveInHand();
  const random = seededRandom('wire');
  const below = (limit) => Math.floor(random() * limit);
  const reasons = new Set();
  for (let round = 0; round < 1500; round++) {
    const bytes = Uint8Array.from(encodeMessage(move));
    for (let count = 1 + below(3); count > 0; count--) bytes[below(bytes.length)] ^= 1 + below(255);
    reasons.add(await deliver(bytes));
  }
  expect(reasons).toContain('bad-signature');
  expect(reasons).not.toContain('rules-failed');
  const signed = table.stores[1].saved.firm;
  expect(signed.turn === 0 || `${signed.state}` === `${table.stores[0].saved.firm.state}`).toBe(true);
  expect(table.views('failure')).toEqual([undefined, undefined]);
});

test('a note arrives once, and a seat that floods the log is cut off', async () => {
  const table = await localTable(reversi);
  const heard = [];
  table.sessions[1].on('note', ({ topic }) => heard.push(topic));
  await table.act(0, (session) => session.note('chat', Uint8Array.of(1)));
  table.wires[0].send(encodeMessage(table.sent.at(-1).message));
  await table.quiet();
  expect([heard, table.refusals[1].at(-1)]).toEqual([['chat'], 'replayed']);
  const flood = async () => {
    for (let count = 0; count < 20; count++) await table.sessions[0].note('big', new Uint8Array(64 * 1024));
  };
  await expect(flood()).rejects.toMatchObject({ reason: 'too-many-notes' });
});

test('an early input on which the rules throw is dropped, and the game goes on', async () => {
  const check = (state, seat, input) => {
    if (input.square === 0) throw new Error('Broken');
    return reversi.check(state, seat, input);
  };
  const table = await localTable({ ...reversi, check });
  const early = {
    type: 'input',
    epoch: 0,
    turn: 1,
    seat: 1,
    input: inputAt('a1'),
    signature: new Uint8Array(64),
  };
  table.wires[1].send(encodeMessage(early), 0);
  await table.play(0, square('f5'));
  await table.play(1, square('d6'));
  expect(table.views('turn')).toEqual([2, 2]);
  expect(table.views('failure')).toEqual([undefined, undefined]);
});
