import { describe, expect, test } from 'vitest';
import { STAKE } from '../support/chain.ts';
import { ABSTAIN, PASS, RESIGN, refused, scripted, scriptedChain, WIN } from './scripted-chain.ts';

const { forced, at } = await scriptedChain();
const [OLD, NEW] = [scripted(), scripted({ steps: 1 })];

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
