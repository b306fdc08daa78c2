import { describe, expect, test } from 'vitest';
import { STAKE } from '../support/chain.ts';
import { ABSTAIN, PASS, RESIGN, refused, scripted, scriptedChain } from './scripted-chain.ts';

const { forced, at } = await scriptedChain();
const [OLD, NEW] = [scripted(), scripted({ steps: 1 })];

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
