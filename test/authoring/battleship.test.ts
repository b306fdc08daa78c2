import { expect, it } from 'vitest';
import { Fleet } from '../../examples/battleship/fleet.ts';
import game from '../../examples/battleship/rules.ts';
import { poseidon3 } from '../../src/index.ts';
import { wordsOf } from '../../src/schema/field-words.ts';
import { judgeOf } from '../circuits/standing.ts';

const { secrets } = game;
const { accepts } = judgeOf({ game, secrets }, 'examples/battleship');
const ship = (row: number, column: number, isDown = false) => ({ row, column, isDown });
const FLEET = [ship(7, 4), ship(5, 0, true), ship(0, 0), ship(1, 1)];
const wordOf = (fleet: Fleet) => wordsOf(Fleet, fleet)[0];
const SALT = 99n;

it('proves a fleet only if its ships are whole, apart, on the board and committed to', () => {
  const places = (chosen: bigint, committed = chosen) =>
    accepts({
      known: { state: game.setup({}, 2), seat: 0, opening: secrets.nothing },
      input: { kind: 'place' },
      next: poseidon3(committed, 0n, SALT),
      witnesses: [{ secret: [0n], salt: 0n, unseen: [chosen], nextSalt: SALT }],
    });
  expect(places(wordOf(FLEET))).toBe(true);
  const cheats = {
    overlapping: places(wordOf(FLEET.with(3, ship(0, 2)))),
    'round the edge': places(wordOf(FLEET.with(3, ship(2, 7)))),
    'from before the edge': places(-wordOf(FLEET), wordOf(FLEET)),
    'off the bottom': places(wordOf(FLEET.with(3, ship(7, 2, true)))),
    'with a bit to spare': places(wordOf(FLEET) + 1n),
    'an empty board': places(wordOf(FLEET), 0n),
  };
  for (const [name, accepted] of Object.entries(cheats)) expect(accepted, name).toBe(false);
});

it('proves only the true answer to a shot', () => {
  const opening = { fleet: FLEET, salt: SALT };
  const answers = (target: number, isHit: boolean, opened = FLEET, next = secrets.commit(opening)) =>
    accepts({
      known: { state: { ...game.setup({}, 2), phase: 'answer', mover: 1, target }, seat: 0, opening },
      input: { kind: 'answer', isHit },
      next,
      witnesses: [{ secret: [wordOf(opened)], salt: SALT }],
    });
  const taken = [0, 1, 2, 9, 10, 40, 48, 56, 60, 61, 62, 63];
  for (let square = 0; square < 64; square++)
    expect([answers(square, true), answers(square, false)]).toEqual([
      taken.includes(square),
      !taken.includes(square),
    ]);
  expect(answers(0, false, FLEET.with(2, ship(3, 3)))).toBe(false);
  expect(answers(0, true, FLEET, 5n)).toBe(false);
});
