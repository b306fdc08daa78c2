import { expect, test } from 'vitest';
import { rewind, undoTurn } from '../../channel/session/rewind.ts';
import { playedSteps } from '../../channel/transcript/history.ts';
import reversi from '../../games/reversi/rules.ts';
import auction from '../engine/auction/rules.ts';
import { localTable, square } from '../support/local-table.ts';

test.each(['input', 'signature'])(
  'a seat reopened after its %s was lost sends the same one again',
  async (type) => {
    const table = await localTable(reversi);
    table.loses = (message) => message.type === type;
    await table.play(0, square('f5'));
    await table.open(0);
    await table.open(1);
    await expect(table.play(0, square('d3'))).rejects.toThrow('not-your-turn');
    table.loses = () => false;
    await table.sync();
    expect(table.views('turn')).toEqual([1, 1]);
    expect(
      new Set(table.sent.flatMap(({ message }) => (message.type === 'input' ? `${message.signature}` : [])))
        .size,
    ).toBe(1);
  },
);

test('a third seat passes on what a broken link loses', async () => {
  const table = await localTable(auction, 3);
  table.loses = (_, from, to) => from + to === 1;
  const [turn] = table.views('turn');
  for (const seat of [0, 1, 2]) await table.play(seat, { amount: 1 + seat });
  expect(table.views('turn')[0]).toBe(turn);
  for (let round = 0; round < 4; round++) await table.sync();
  expect(table.views('turn')).toEqual(Array(3).fill(turn + 2));
});

test('a sealed input survives a reload, and is revealed as it was sealed', async () => {
  const table = await localTable(auction);
  await table.play(0, { amount: 6 });
  await table.open(0);
  await table.play(1, { amount: 2 });
  const steps = playedSteps(auction, await table.sessions[1].log());
  expect(steps.at(-1).played.inputs).toEqual([{ amount: 6 }, { amount: 2 }]);
});

test('while storage fails nothing is sent, and play goes on once it works', async () => {
  const table = await localTable(reversi);
  table.stores[1].commit = () => Promise.reject(new Error('The disk is full.'));
  const sent = table.sent.length;
  await table.play(0, square('f5'));
  expect(table.sent.slice(sent).map(({ from }) => from)).toEqual([0]);
  expect(table.sessions[1].view).toMatchObject({ turn: 0, failure: { message: 'The disk is full.' } });
  delete table.stores[1].commit;
  await table.sync();
  expect(table.sessions[1].view).toMatchObject({ turn: 1, failure: undefined, canChoose: true });
});

test('undo goes back to before the last own move, and never across a seal', async () => {
  const table = await localTable(reversi);
  for (const [index, name] of ['f5', 'd6', 'c5', 'f6'].entries()) await table.play(index % 2, square(name));
  const turn = undoTurn(reversi, playedSteps(reversi, await table.sessions[0].log()), 1);
  expect(turn).toBe(2);
  await Promise.all(table.sessions.map((session) => session.close()));
  for (const store of table.stores) await rewind(store, turn);
  for (const seat of [0, 1]) await table.open(seat);
  await table.play(0, square('c3'));
  const steps = playedSteps(reversi, await table.sessions[1].log());
  expect(steps.map(({ played }) => played.inputs.find(Boolean))).toEqual(['f5', 'd6', 'c3'].map(square));

  const sealed = await localTable(auction);
  for (const seat of [0, 1]) await sealed.play(seat, { amount: 1 });
  expect(undoTurn(auction, playedSteps(auction, await sealed.sessions[0].log()), 1)).toBeUndefined();
});

test('a burst of notes reaches a seat that lost some, in order, also after the game', async () => {
  const table = await localTable(reversi);
  await table.act(0, (session) => session.resign());
  const heard = [];
  table.sessions[1].on('note', ({ body }) => heard.push(body[0] + 256 * body[1]));
  const burst = Array.from({ length: 300 }, (_, index) => index);
  table.loses = ({ serial }) => serial === 2;
  await Promise.all(
    burst.map((index) => table.sessions[0].note('chat', Uint8Array.of(index % 256, index >> 8))),
  );
  await table.quiet();
  expect(heard).toEqual([0]);
  table.loses = () => false;
  await table.open(0);
  for (let round = 0; round < 6; round++) await table.sync();
  expect(heard).toEqual(burst);
});

test('an offer outlasts a reload, and a withdrawn one does not', async () => {
  const table = await localTable(reversi);
  await table.play(0, square('f5'));
  await table.act(0, (session) => session.offer('draw'));
  for (const seat of [0, 1]) await table.open(seat);
  await table.sync();
  expect(table.views('offer')).toEqual(Array(2).fill({ kind: 'draw', seats: 0b01 }));
  await table.act(0, (session) => session.decline());
  await table.open(0);
  await table.sync();
  expect(table.views('offer')).toEqual([undefined, undefined]);
});
