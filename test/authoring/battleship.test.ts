import { expect, it } from 'vitest';
import type { Fleet } from '../../examples/battleship/fleet.ts';
import game, { SHIPS } from '../../examples/battleship/rules.ts';
import { commitTo, FIELD_MODULUS, prove } from '../../src/index.ts';
import { loadCircuit } from '../support/circuit.ts';

const circuit = (name: string) =>
  loadCircuit(`examples/battleship/circuits/${name}.circom`, game.circuits[name]);
const ship = (row: number, column: number, isDown: boolean | number = false) => ({
  row,
  column,
  isDown: isDown as boolean,
});
const FLEET = [ship(7, 4), ship(5, 0, true), ship(0, 0), ship(1, 1)];
const SALT = 99n;

/** The board that a cheat would commit to: the sum of the ships' bits, wherever they fall. */
function boardOf(fleet: Fleet) {
  const squares = fleet.flatMap(({ row, column, isDown }, at) =>
    Array.from({ length: SHIPS[at] }, (_, along) => 8 * row + column + along * (isDown ? 8 : 1)),
  );
  return squares.reduce((sum, square) => sum + (1n << BigInt(square)), 0n);
}

it('proves a fleet only if its ships are whole, apart, on the board and committed to', async () => {
  const place = await circuit('place');
  const accepts = (fleet: Fleet, board = boardOf(fleet)) => {
    const signal = (name: keyof Fleet[0]) =>
      fleet.map((each) => (BigInt(each[name]) + FIELD_MODULUS) % FIELD_MODULUS);
    const witness = { row: signal('row'), column: signal('column'), isDown: signal('isDown'), salt: SALT };
    return place.accepts(prove('place', [commitTo(board, SALT)]), witness);
  };
  expect(await accepts(FLEET)).toBe(true);
  const cheats = {
    overlapping: accepts(FLEET.with(3, ship(0, 2))),
    'round the edge': accepts(FLEET.with(3, ship(2, 7))),
    'from before the edge': accepts(FLEET.with(3, ship(3, -1))),
    'off the bottom': accepts(FLEET.with(3, ship(7, 2, true))),
    slanted: accepts(FLEET.with(3, ship(2, 2, 2))),
    'an empty board': accepts(FLEET, 0n),
  };
  for (const [name, accepted] of Object.entries(cheats)) expect(await accepted, name).toBe(false);
});

it('proves only the true answer to a shot', async () => {
  const answer = await circuit('answer');
  const board = boardOf(FLEET);
  const accepts = (square: bigint, isHit: bigint, opened = board) =>
    answer.accepts(prove('answer', [commitTo(board, SALT), square, isHit]), { board: opened, salt: SALT });
  for (const [square, isHit] of [
    [0n, 1n],
    [3n, 0n],
    [59n, 0n],
    [63n, 1n],
  ]) {
    expect([await accepts(square, isHit), await accepts(square, 1n - isHit)]).toEqual([true, false]);
  }
  expect(await accepts(0n, 0n, board - 1n)).toBe(false);
});
