import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { compare } from '../../cli/referee/compare.ts';
import { checkProbe, inspectProbe, stepProbe } from '../../cli/referee/engine-probes.ts';
import { overAllowance } from '../../cli/referee/gas-limits.ts';
import { startRunner } from '../../cli/referee/runner.ts';
import chess from '../../examples/chess/rules.ts';
import { compileReferee } from '../../src/compiler/referee.ts';
import {
  blank,
  encode,
  isOver,
  openingPosition,
  pick,
  playStep,
  randomValue,
  seededRandom,
} from '../../src/index.ts';
import { STAKE, startChain } from '../support/chain.ts';
import { moveOf, stateOf } from './fen.ts';

const referee = await compileReferee(
  fileURLToPath(new URL('../../examples/chess/rules.ts', import.meta.url)),
);
const runner = await startRunner(referee);
afterAll(runner.stop);

const opening = openingPosition(chess, {}, 2);
const answer = (input) => ({ ...blank(chess.stepInput), input });
const by = (mover: number, input) => [0, 1].map((seat) => (seat === mover ? answer(input) : undefined));

test.each([
  ['the start', opening.state, 400],
  ['castlings and a capture en passant', stateOf('r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6'), 4],
  ['promotions', stateOf('1n5k/PPP5/8/8/8/8/5ppp/K5N1 w'), 4],
])('the referee agrees over random games from %s', async (name, state, turns) => {
  const random = seededRandom(name);
  const probes = [];
  while (probes.length < 800) {
    let position = { ...opening, state };
    for (let turn = 0; turn < turns && !isOver(chess, position); turn++) {
      const { mover } = position.state.position;
      const move = pick(chess.moves(position.state, mover), random);
      const any = { ...randomValue(chess.input, random), from: move.from };
      probes.push(
        ...[move, any].map((input) => checkProbe(chess, 1n, position, mover, answer(input), false)),
      );
      probes.push(stepProbe(chess, position, by(mover, move)));
      position = playStep(chess, position, by(mover, move)).after;
      probes.push(inspectProbe(chess, position));
    }
  }
  expect((await compare(runner, probes)).flatMap(({ difference }) => difference ?? [])).toEqual([]);
});

test('the costliest step fits a transaction', async () => {
  // A mate in which Black has 209 moves to try. The most that is known for any position is 218.
  const state = {
    ...stateOf('1Nbk1R1K/b3q1nn/rN4q1/B2q4/q4q2/2q4q/4q3/1r4q1 w'),
    history: Array(99).fill(1n),
  };
  const probe = stepProbe(chess, { ...opening, state }, by(0, moveOf('b6a8')));
  expect(playStep(chess, { ...opening, state }, by(0, moveOf('b6a8'))).after.state.result).toMatchObject({
    winner: 0,
  });
  const [{ gas, difference }] = await compare(runner, [probe]);
  expect(difference).toBeUndefined();
  expect(overAllowance(probe, { gas: 1.5 * gas })).toBeUndefined();
});

test('a vanished opponent loses the stake', async () => {
  const world = await startChain();
  try {
    const game = await world.table({ referee: (await world.deploy(referee)).address });
    const at = { epoch: 0, turn: 0, state: encode(chess.position, opening) };
    await game.ports[0].send(await game.dispute(at.state, at.turn));
    await world.at((await game.read()).dispute.refuteEnds);
    const given = by(0, moveOf('e2e4'));
    await game.ports[0].send({
      call: 'play',
      ...at,
      seat: 0,
      input: encode(chess.stepInput, given[0]),
      last: true,
    });
    await world.at((await game.read()).dispute.moveEnds);
    const state = encode(chess.position, playStep(chess, opening, given).after);
    await game.ports[0].send({ call: 'timeout', epoch: 0, turn: 1, state });
    expect((await game.read()).closing.payouts).toEqual([2n * STAKE, 0n]);
  } finally {
    await world.stop();
  }
});
