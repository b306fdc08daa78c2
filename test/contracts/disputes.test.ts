import { describe, expect, test } from 'vitest';
import { encodeCall, THEN } from '../../channel/chain/calldata.ts';
import { channelId } from '../../channel/model/digests.ts';
import { STAKE } from '../support/chain.ts';
import { ABSTAIN, PASS, RESIGN, refused, scripted, scriptedChain, WIN } from './scripted-chain.ts';

const world = await scriptedChain();
const { chain, table, forced, at, attempt } = world;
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

describe('forced play', () => {
  test('play opens as refuting ends, and closes at the second that timeout opens', async () => {
    const game = await forced();
    await at(game.refuteEnds - 1);
    await refused(game.play(0, PASS), 'TooEarly');
    await at(game.refuteEnds);
    await game.ports[0].estimate({ call: 'play', ...(await game.here()), seat: 0, input: PASS, last: false });
    await at(game.moveEnds - 1);
    await refused(game.timeout(), 'TooEarly');
    await game.play(0, PASS);
    await at(game.moveEnds);
    await refused(game.play(1, PASS), 'TooLate');
    await game.timeout();
    expect(await game.gains()).toEqual([2n * STAKE, 0n]);
    expect((await game.read()).steps).toMatchObject([
      { epoch: 0, turn: 5, before: OLD, inputs: [], timedOut: 0b10 },
    ]);
  });

  test("takes one legal input from each awaited seat's own account", async () => {
    const game = await forced(scripted({ awaited: 0b011 }), { seats: 3 });
    await refused(game.play(2, PASS), 'NotAwaited');
    await refused(game.play(0, PASS, { seat: 1 }), 'NotYourSeat');
    await refused(game.play(0, PASS, { state: NEW }), 'WrongState');
    await expect(game.play(0, Uint8Array.of(9))).rejects.toThrow(
      'the rules refuse the input: unknown-input.',
    );
    await game.play(0, PASS);
    await refused(game.play(0, WIN), 'NotAwaited');
    await refused(game.advance(), 'StillAwaited');
  });

  test('advance takes the recorded inputs, even after the window, and starts a new one', async () => {
    const game = await forced(OLD, { seats: 3 });
    for (const seat of [0, 1]) await game.play(seat, PASS);
    await at(game.moveEnds + 50);
    await refused(game.timeout(), 'NobodyLate');
    for (const inputs of [
      [PASS, WIN],
      [PASS, PASS, WIN],
    ]) {
      const call = {
        call: 'advance',
        ...(await game.here()),
        inputs: inputs.map((input) => ({ input })),
      } as const;
      await refused(game.watchtower.send(call), 'WrongInputs');
    }
    const { hash } = await game.advance();
    const { dispute, steps } = await game.read();
    expect(dispute).toMatchObject({ turn: 6, state: NEW, moved: true, moveEnds: game.moveEnds + 250 });
    expect(dispute.inputs.some(Boolean)).toBe(false);
    const inputs = [{ input: PASS }, { input: PASS }, undefined];
    expect(steps).toEqual([
      { epoch: 0, turn: 5, before: OLD, after: NEW, inputs, timedOut: 0, transaction: hash },
    ]);
  });

  test('the last play takes the step, however costly, and a finished game pays', async () => {
    const game = await forced(scripted({ fault: 'step is costly' }));
    await game.play(0, PASS);
    await game.play(1, WIN, { last: true });
    expect(await game.gains()).toEqual([0n, 2n * STAKE]);
  });

  test("a delayed play can't land on a later turn, even of an equal state", async () => {
    const game = await forced();
    const before = await game.here();
    await game.play(0, PASS);
    await game.play(1, PASS, { last: true });
    await refused(game.play(0, PASS, before), 'WrongState');
    await refused(game.play(0, PASS, { turn: before.turn }), 'WrongState');
  });

  test('after a timeout the others play on, and their inputs are dropped', async () => {
    const game = await forced(scripted({ awaited: 0b1111 }), { seats: 4 });
    for (const seat of [0, 3]) await game.play(seat, WIN);
    await at(game.moveEnds);
    await game.timeout();
    expect((await game.read()).dispute.state).toEqual(scripted({ awaited: 0b1001, out: 0b0110 }));
    await game.play(0, PASS);
    await game.play(3, WIN, { last: true });
    expect(await game.gains()).toEqual([0n, 0n, 0n, 4n * STAKE]);
  });

  test('two seats resign at once, and abstaining is valid only beside that', async () => {
    const game = await forced(scripted({ awaited: 0b1111 }), { seats: 4 });
    await refused(game.play(0, ABSTAIN), 'Refused');
    for (const [seat, input] of [
      [1, RESIGN],
      [3, PASS],
      [0, ABSTAIN],
    ])
      await game.play(seat, input);
    await game.play(2, RESIGN, { last: true });
    expect((await game.read()).dispute.state).toEqual(scripted({ awaited: 0b1001, out: 0b0110 }));
    await refused(game.play(0, ABSTAIN), 'Refused');
    await game.play(0, RESIGN);
    await game.play(3, RESIGN, { last: true });
    expect(await game.gains()).toEqual([2n * STAKE, 0n, 0n, 2n * STAKE]);
  });
});

describe('resume', () => {
  test('needs every seat, on the exact state, within the move window', async () => {
    const game = await forced();
    const here = await game.here();
    await at(game.refuteEnds - 1);
    await refused(game.ports[0].send(game.resume(here)), 'TooEarly');
    await at(game.moveEnds);
    await refused(game.ports[0].send(game.resume(here)), 'TooLate');
    await at(game.moveEnds - 1);
    await refused(game.ports[0].send(game.resume(here, [0])), 'NoConsent');
    await refused(game.ports[0].send(game.resume({ ...here, state: NEW })), 'WrongState');
    await refused(game.ports[0].send({ ...game.resume({ ...here, turn: 4 }), ...here }), 'NoConsent');
    await game.ports[0].send(game.resume(here, [1]));
    expect(await game.read()).toMatchObject({
      epoch: 1,
      dispute: undefined,
      resumed: { turn: 5, state: OLD, out: 0 },
    });
    await game.ports[0].send(game.settle({ epoch: 1, shares: [0, 1] }));
    expect(await game.gains()).toEqual([0n, 2n * STAKE]);
  });

  test('a seat that signs nothing afterwards is timed out, with no input left over', async () => {
    const game = await forced();
    await game.play(1, RESIGN);
    await game.ports[0].send(game.resume(await game.here()));
    const unsigned = (state, turn) => game.dispute(state, turn, { epoch: 1, by: [] });
    await refused(game.ports[0].send(await unsigned(NEW, 5)), 'StaleTurn');
    await refused(game.ports[0].send(await unsigned(OLD, 4)), 'StaleTurn');
    await refused(game.ports[0].send(await unsigned(OLD, 6)), 'NoConsent');
    await game.ports[0].send(await unsigned(OLD, 5));
    const { refuteEnds, moveEnds } = (await game.read()).dispute;
    await at(refuteEnds);
    await refused(game.play(0, ABSTAIN), 'Refused');
    await game.play(0, PASS);
    await at(moveEnds);
    await game.timeout();
    expect(await game.gains()).toEqual([2n * STAKE, 0n]);
  });

  test('a seat that is out and withholds its Leave is recorded, and then needed for nothing', async () => {
    const game = await forced(scripted({ out: 0b100 }), { seats: 3 });
    await game.ports[0].send(game.resume(await game.here(), [1]));
    expect((await game.read()).resumed.out).toBe(0b100);
    await refused(game.ports[2].send(await game.dispute(NEW, 6, { epoch: 1 })), 'NotASeat');
    await game.ports[0].send(await game.dispute(NEW, 6, { epoch: 1, by: [1] }));
    await refused(game.ports[0].send(game.settle({ epoch: 1, shares: [1, 1, 1] }, [1])), 'NoConsent');
    await game.ports[0].send(game.settle({ epoch: 1, shares: [2, 1, 0] }, [1]));
    expect(await game.gains()).toEqual([2n * STAKE, STAKE, 0n]);
  });
});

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
