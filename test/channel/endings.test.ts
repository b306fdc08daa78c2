import { expect, test } from 'vitest';
import { nodeEd25519 } from '../../channel/model/signing/node-ed25519.ts';
import { LogVerifier } from '../../channel/transcript/verifier.ts';
import reversi from '../../games/reversi/rules.ts';
import auction from '../engine/auction/rules.ts';
import { localTable, square } from '../support/local-table.ts';

async function begun() {
  const table = await localTable(reversi);
  await table.play(0, square('f5'));
  return table;
}

async function verifiedShares(game, table, seat) {
  const verifier = await LogVerifier.create({ game, terms: table.terms, ed25519: nodeEd25519 });
  await verifier.add(await table.sessions[seat].log());
  return verifier.shares;
}

test('a resignation out of turn gives the other seat the pot', async () => {
  const table = await begun();
  await table.act(0, (session) => session.resign());
  expect(table.views('phase')).toEqual(['closed', 'closed']);
  expect(table.views('ending')).toEqual(Array(2).fill({ kind: 'forfeit', shares: [0, 1] }));
  expect(await verifiedShares(reversi, table, 1)).toEqual([0, 1]);
});

test('two seats that resign at once agree on one result', async () => {
  const table = await begun();
  await Promise.all(table.sessions.map((session) => session.resign()));
  await table.sync();
  expect(table.views('phase')).toEqual(['closed', 'closed']);
  expect(table.views('ending').map(({ shares }) => shares)).toEqual([
    [0, 1],
    [0, 1],
  ]);
});

test('an offer of a draw signs nothing until it is accepted', async () => {
  const table = await begun();
  await table.act(0, (session) => session.offer('draw'));
  expect(table.views('offer')).toEqual(Array(2).fill({ kind: 'draw', seats: 1 }));
  expect(table.sent.some(({ message }) => message.type === 'result')).toBe(false);
  await table.act(1, (session) => session.offer('draw'));
  expect(table.views('ending')).toEqual(Array(2).fill({ kind: 'agreed', shares: [1, 1] }));
  await expect(table.play(1, square('d6'))).rejects.toThrow('not-your-turn');
});

test.each([
  ['declines', (session) => session.decline()],
  ['plays on', (session) => session.play(square('d6'))],
])('an offer is gone once the other seat %s', async (_, answer) => {
  const table = await begun();
  await table.act(0, (session) => session.offer('draw'));
  await table.act(1, answer);
  await table.sync();
  expect(table.views('offer')).toEqual([undefined, undefined]);
  await table.act(1, (session) => session.offer('draw'));
  expect(table.views('phase')).toEqual(['playing', 'playing']);
});

test('a game can be aborted alone before the first move, and not after it', async () => {
  const fresh = await localTable(reversi);
  await fresh.act(1, (session) => session.offer('abort'));
  expect(fresh.views('ending')).toEqual(Array(2).fill({ kind: 'abort', shares: [1, 1] }));
  await expect((await begun()).sessions[1].offer('abort')).rejects.toThrow('already-begun');
});

test('when one of four resigns it may leave, and the others finish without it', async () => {
  const table = await localTable(auction, 4);
  await table.play(0, { amount: 1 });
  await table.act(2, (session) => session.resign());
  expect(table.sessions[2].view).toMatchObject({ phase: 'out', released: true });
  await table.sessions[2].close();
  for (let asked = 0; asked < 20; asked++) {
    const seat = table.views('canChoose').indexOf(true);
    if (seat >= 0) await table.play(seat, { amount: 1 + seat });
  }
  expect(table.views('phase')).toEqual(['closed', 'closed', 'out', 'closed']);
  const shares = await verifiedShares(auction, table, 0);
  expect(shares.map(Boolean)).toEqual([true, true, false, true]);
});
