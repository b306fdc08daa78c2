import { describe, expect, test } from 'vitest';
import { encodeCall } from '../../channel/chain/calldata.ts';
import { STAKE } from '../support/chain.ts';
import { refused, scripted, scriptedChain } from './scripted-chain.ts';

const { chain, table, at, attempt } = await scriptedChain();
const [OLD, NEW] = [scripted(), scripted({ steps: 1 })];
const SECOND_WON = scripted({ awaited: 0, shares: [0, 1] });
const DRAW = { epoch: 0, shares: [1, 1] };

describe('opening and raising', () => {
  test("a seat opens with the others' signatures, and a stranger can't", async () => {
    const game = await table({ seats: 3 });
    await refused(game.watchtower.send(await game.dispute(OLD, 5)), 'NotASeat');
    await refused(game.ports[0].send(await game.dispute(OLD, 5, { by: [0, 1] })), 'NoConsent');
    const call = await game.dispute(OLD, 5, { by: [1, 2] });
    for (const change of [{ turn: 6 }, { state: NEW }])
      await refused(game.ports[0].send({ ...call, ...change }), 'NoConsent');
    const opened = (await chain.now()) + 5;
    await at(opened);
    const { hash } = await game.ports[0].send(call);
    const windows = { refuteEnds: opened + 300, moveEnds: opened + 500 };
    expect((await game.read()).dispute).toMatchObject({
      turn: 5,
      state: OLD,
      transaction: hash,
      moved: false,
      ...windows,
    });
  });

  test('anyone raises it to a higher turn until the last second, and nothing extends the window', async () => {
    const game = await table();
    await game.ports[0].send(await game.dispute(OLD, 5));
    const { refuteEnds, moveEnds } = (await game.read()).dispute;
    await at(refuteEnds - 1);
    for (const turn of [4, 5]) await refused(game.ports[1].send(await game.dispute(NEW, turn)), 'StaleTurn');
    await refused(game.watchtower.send(await game.dispute(NEW, 6, { by: [0] })), 'NoConsent');
    await game.watchtower.send(await game.dispute(NEW, 6));
    expect((await game.read()).dispute).toMatchObject({ turn: 6, state: NEW, refuteEnds, moveEnds });
    await at(refuteEnds);
    await refused(game.ports[1].send(await game.dispute(SECOND_WON, 7)), 'TooLate');
  });

  test('a finished state pays at once, also as a refutation', async () => {
    for (const stale of [false, true]) {
      const game = await table();
      if (stale) await game.ports[0].send(await game.dispute(OLD, 5));
      await game.ports[1].send(await game.dispute(SECOND_WON, 9));
      expect(await game.gains()).toEqual([0n, 2n * STAKE]);
      expect(await game.read()).toMatchObject({ dispute: { turn: 9 }, closing: { kind: 'adjudicated' } });
    }
  });

  test('a Result settles until the refute window ends', async () => {
    const [early, late] = [await table(), await table()];
    for (const [game, offset] of [
      [early, -1],
      [late, 0],
    ] as const) {
      await game.ports[0].send(await game.dispute(OLD, 5));
      await at((await game.read()).dispute.refuteEnds + offset);
      if (game === early) await game.ports[0].send(game.settle(DRAW));
    }
    await refused(late.ports[0].send(late.settle(DRAW)), 'TooLate');
    expect(await early.read()).toMatchObject({ dispute: undefined, closing: { kind: 'settled' } });
  });

  test('a Leave stands in for a signature only on later turns', async () => {
    const game = await table({ seats: 3 });
    const dispute = async (turn, leaves) =>
      game.ports[0].send({ ...(await game.dispute(OLD, turn, { by: [1] })), leaves });
    const leaves = game.leaves(2, 5);
    for (const turn of [4, 5]) await refused(dispute(turn, leaves), 'NoConsent');
    await refused(
      dispute(
        5,
        leaves.map((leave) => leave && { ...leave, turn: 4 }),
      ),
      'NoConsent',
    );
    expect((await dispute(6, leaves)).succeeded).toBe(true);
  });

  test('rules other than those in the terms are refused', async () => {
    const game = await table();
    const data = encodeCall(game.terms, 0, await game.dispute(OLD, 5));
    const [referee, other] = [game.terms.referee, game.terms.adjudicator].map((address) =>
      address.slice(2).toLowerCase(),
    );
    await refused(attempt(game.accounts[0], data.replace(referee, other)), 'MalformedTerms');
  });
});
