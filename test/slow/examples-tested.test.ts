import { expect, it } from 'vitest';
import { runCommand } from '../support/command.ts';

it.concurrent.each([
  ['reversi', 10],
  ['zenet', 2],
  ['empires', 4],
  ['examples/connect-four', 20],
  ['examples/dice-auction', 20],
  ['examples/battleship', 2],
  ['examples/liars-dice', 4],
  ['test/authoring/high-low', 8],
])(
  'countersign test finds no fault in %s',
  async (game, games) => {
    const { status, stderr, records } = await runCommand(['test', game, '--games', `${games}`, '--json']);
    expect(records(), stderr).toMatchObject([{ games, faults: [] }]);
    expect(records()[0].gas.step).toBeGreaterThan(0);
    expect(records()[0].examinedTurns).toBeGreaterThan(50);
    expect(status).toBe(0);
  },
  300_000,
);
