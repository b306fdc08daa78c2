import { describe, expect, test } from 'vitest';
import { encodeCall } from '../../channel/chain/calldata.ts';
import { channelId } from '../../channel/model/digests.ts';
import { refused, scripted, scriptedChain } from './scripted-chain.ts';

const world = await scriptedChain();
const { chain, table, forced, at, attempt } = world;
const [OLD, NEW] = [scripted(), scripted({ steps: 1 })];
const DRAW = { epoch: 0, shares: [1, 1] };

describe('replay', () => {
  test('nothing signed in one epoch counts in the next, but a Leave', async () => {
    const game = await forced(OLD, { seats: 3 });
    const resume = game.resume(await game.here());
    const [state, result] = [await game.dispute(NEW, 9), game.settle({ epoch: 0, shares: [1, 1, 0] })];
    await game.ports[0].send(resume);
    for (const call of [resume, state, result]) await refused(game.ports[0].send(call), 'WrongEpoch');
    await refused(game.ports[0].send({ ...state, epoch: 1 }), 'NoConsent');
    await refused(game.ports[0].send({ ...result, result: { ...result.result, epoch: 1 } }), 'NoConsent');
    await game.ports[0].estimate({
      ...game.settle({ epoch: 1, shares: [1, 1, 0] }, [1]),
      leaves: game.leaves(2, 3),
    });
    await game.ports[0].send(await game.dispute(OLD, 5, { epoch: 1, by: [] }));
    await at((await game.read()).dispute.refuteEnds);
    await refused(game.ports[0].send({ ...resume, epoch: 1 }), 'NoConsent');
  });

  test('nothing signed in one channel counts in another of the same seats', async () => {
    const game = await table({ stake: 0n });
    const twin = chain.port({
      terms: { ...game.terms, options: { size: 6 } },
      account: game.accounts[0],
      keys: [],
    });
    const withLeave = { ...game.settle({ epoch: 0, shares: [1, 0] }, []), leaves: game.leaves(1, 0) };
    for (const call of [game.settle(DRAW), await game.dispute(OLD, 5), withLeave]) {
      await game.ports[0].estimate(call);
      await refused(twin.send(call), 'NoConsent');
    }
  });

  test('nothing signed counts on another chain, or at another adjudicator', async () => {
    const game = await table({ stake: 0n });
    const copy = `0x${'c0'.repeat(20)}` as const;
    await world.anvil.call('anvil_setCode', copy, world.compiled.deployedBytecode);
    for (const call of [game.settle(DRAW), await game.dispute(OLD, 5)]) {
      const data = encodeCall(game.terms, 0, call);
      await attempt(game.accounts[0], data);
      await refused(attempt(game.accounts[0], data, 0n, copy), 'NoConsent');
      await world.anvil.call('anvil_setChainId', 5);
      await refused(attempt(game.accounts[0], data), 'NoConsent').finally(() =>
        world.anvil.call('anvil_setChainId', game.terms.chainId),
      );
    }
    expect(channelId({ ...game.terms, chainId: 5 })).not.toEqual(game.id);
  });
});

describe('front-running', () => {
  test('a stale state sent first turns an opening into a refutation, on the gas estimated before', async () => {
    const game = await table();
    const honest = await game.dispute(NEW, 6);
    const gas = await game.ports[1].estimate(honest);
    await game.ports[0].send(await game.dispute(OLD, 5));
    expect((await world.sendWithGas(game, 1, honest, gas)).succeeded).toBe(true);
    expect((await game.read()).dispute.turn).toBe(6);
  });

  test("a copy of a seat's transaction does not carry its consent", async () => {
    const game = await table();
    await game.ports[0].send(await game.dispute(OLD, 5));
    for (const call of [game.settle(DRAW), await game.dispute(NEW, 6)]) {
      await refused(attempt(world.stranger, encodeCall(game.terms, 1, call)), 'NoConsent');
    }
  });
});
