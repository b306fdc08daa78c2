import { describe, expect, test } from 'vitest';
import { THEN } from '../../channel/chain/calldata.ts';
import { STAKE } from '../support/chain.ts';
import { PASS, refused, scripted, scriptedChain } from './scripted-chain.ts';

const world = await scriptedChain();
const { chain, table, forced, at } = world;
const OLD = scripted();

describe('broken referees', () => {
  test.each(['step reverts', 'step loops'])(
    'if %s, the input stands and the stakes come back',
    async (fault) => {
      const game = await forced(scripted({ fault }));
      await game.play(0, PASS);
      const call = { call: 'play', ...(await game.here()), seat: 1, input: PASS, last: true };
      const shared = { andThen: THEN.tryAdvance, inputs: [call, call] };
      expect((await world.sendWithGas(game, 1, call, 400_000, shared)).succeeded).toBe(true);
      expect((await game.read()).dispute).toMatchObject({
        turn: 5,
        inputs: [{ input: PASS }, { input: PASS }],
      });
      const advance = { ...call, call: 'advance', inputs: [call, call] };
      expect((await world.sendWithGas(game, 0, advance, 400_000)).succeeded).toBe(false);
      await at(game.abandonAt - 1);
      await refused(game.timeout(), 'NobodyLate');
      await refused(game.watchtower.send({ call: 'abandon' }), 'TooEarly');
      await at(game.abandonAt);
      await game.watchtower.send({ call: 'abandon' });
      expect(await game.gains()).toEqual([STAKE, STAKE]);
      expect((await game.read()).closing).toMatchObject({ kind: 'abandoned', payouts: [STAKE, STAKE] });
      await refused(game.watchtower.send({ call: 'abandon' }), 'NotInDispute');
    },
  );

  test('the client plays its input alone when the step would revert', async () => {
    const game = await forced(scripted({ awaited: 0b01, fault: 'step reverts' }));
    await game.play(0, PASS, { last: true });
    expect((await game.read()).dispute.inputs[0]).toEqual({ input: PASS });
  });

  test.each([
    ['reverts', scripted({ fault: 'inspect reverts' }), {}],
    ['loops', scripted({ fault: 'inspect loops' }), {}],
    ['writes', scripted({ fault: 'inspect writes' }), {}],
    ['awaits a fifth seat', scripted({ awaited: 0b10001 }), {}],
    ['gives no shares', scripted({ awaited: 0 }), {}],
    ['pays a seat that is not there', scripted({ awaited: 0, shares: [1, 0, 0, 1] }), {}],
    ['has no code', OLD, { referee: `0x${'ab'.repeat(20)}` as const }],
  ])(
    'one that %s lets the dispute open, times nobody out, and moves only its own pot',
    async (_, state, options) => {
      const held = await chain.balance(world.adjudicator.address);
      const game = await forced(state, { seats: 3, ...options });
      await at(game.moveEnds);
      await refused(game.timeout(), 'RefereeFailed');
      await refused(game.advance(), 'RefereeFailed');
      await at(game.abandonAt);
      await game.watchtower.send({ call: 'abandon' });
      expect(await game.gains()).toEqual([STAKE, STAKE, STAKE]);
      expect(await chain.balance(world.adjudicator.address)).toBe(held);
    },
  );

  test('no gas limit makes a sound referee look broken', async () => {
    const game = await table();
    const call = await game.dispute(scripted({ awaited: 0, shares: [0, 1], fault: 'inspect is costly' }), 9);
    let gas = 250_000;
    while (!(await world.sendWithGas(game, 0, call, gas)).succeeded) gas += 50_000;
    expect(await game.gains()).toEqual([0n, 2n * STAKE]);
  });

  test('a game that is off chain is never abandoned, and each step puts abandoning off', async () => {
    await refused((await table()).watchtower.send({ call: 'abandon' }), 'NotInDispute');
    const game = await forced(scripted({ awaited: 0b111 }), { seats: 3 });
    for (const seat of [0, 1]) await game.play(seat, PASS);
    await at(game.abandonAt);
    await game.timeout();
    await refused(game.watchtower.send({ call: 'abandon' }), 'TooEarly');
  });
});
