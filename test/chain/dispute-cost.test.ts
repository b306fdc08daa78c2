import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { encodeCall } from '../../channel/chain/calldata.ts';
import { disputeCost } from '../../channel/index.ts';
import guide from '../../games/reversi/guide.ts';
import reversi from '../../games/reversi/rules.ts';
import { legalSquares } from '../../games/reversi/squares.ts';
import { compileReferee } from '../../src/compiler/referee.ts';
import { blank, encode, openingPosition, pick, playStep, seededRandom } from '../../src/index.ts';
import { startChain } from '../support/chain.ts';

test('the cost shown covers a whole game forced on chain, in which one seat is left every step', async () => {
  const world = await startChain();
  onTestFinished(world.stop);
  const referee = await compileReferee(
    fileURLToPath(new URL('../../games/reversi/rules.ts', import.meta.url)),
  );
  const game = await world.table({ referee: (await world.deploy(referee)).address });
  const paid = { gas: 0, bytes: 0 };
  async function send(seat, call) {
    const { gas } = await game.ports[seat].send(call);
    if (seat !== 0) return;
    paid.gas += gas;
    paid.bytes += encodeCall(game.terms, seat, call).length / 2;
  }

  const random = seededRandom('forced');
  let position = openingPosition(reversi, {}, 2);
  await send(0, await game.dispute(encode(reversi.position, position), 0));
  await world.at((await game.read()).dispute.refuteEnds);
  for (let turn = 0; !position.state.over; turn++) {
    const seat = position.state.mover;
    const move = {
      ...blank(reversi.stepInput),
      input: { square: pick(legalSquares(position.state), random) },
    };
    const at = { epoch: 0, turn, state: encode(reversi.position, position) };
    const input = encode(reversi.stepInput, move);
    await send(seat, { call: 'play', ...at, seat, input, last: false });
    await send(0, { call: 'advance', ...at, inputs: [undefined, undefined].with(seat, { input }) });
    position = playStep(reversi, position, [undefined, undefined].with(seat, move)).after;
  }

  expect((await game.read()).closing.kind).toBe('adjudicated');
  const shown = disputeCost(reversi, 2, guide.workload({}, 2));
  for (const part of ['gas', 'bytes']) {
    expect(Number(shown[part]) / paid[part]).toBeGreaterThan(1);
    expect(Number(shown[part]) / paid[part]).toBeLessThan(1.5);
  }
});
