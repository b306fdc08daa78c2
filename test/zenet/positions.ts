import type { Known } from '../../games/zenet/choices.ts';
import zenet from '../../games/zenet/rules.ts';
import secrets from '../../games/zenet/secrets.ts';
import { bit } from '../../games/zenet/squares.ts';
import { seededEntropy } from '../../src/index.ts';
import { honestly } from '../circuits/standing.ts';

export const kit = { game: zenet, secrets };

export const setOf = (squares: number[]) => squares.reduce((set, square) => set | bit(square), 0n);

/** Seat 0 has thrown `distance`; or, with `landed`, must say whether it hides a piece there. */
export function positionWith({
  own = [],
  hidden = [],
  enemy = [],
  distance = 2,
  landed = 0,
  mask = 6,
}): Known {
  const opening = hidden.length > 0 ? { mask, hidden: setOf(hidden), salt: 99n } : secrets.nothing;
  const state = {
    ...zenet.setup({ start: 'classic' }, 2),
    ...(landed ? { phase: 'answer', mover: 1, from: landed - distance, to: landed } : { phase: 'move' }),
    sticks: (2 ** (distance % 5) - 1) ^ opening.mask,
    visible: [setOf(own), setOf(enemy)],
    hiddenCount: [hidden.length, 0],
  };
  return { state, seat: 0, opening };
}

/** An honest seat's step input, unbound claim and witness for a legal choice. */
export const honest = (known: Known, choice, entropy?) => honestly(kit, known, choice, entropy);

/** One honest claim and witness for each circuit. */
export function samples(entropy = seededEntropy('samples')) {
  return {
    move: honest(positionWith({ hidden: [16] }), { kind: 'move', from: 16, hidden: true }, entropy),
    pass: honest(positionWith({ hidden: [25] }), { kind: 'pass' }, entropy),
    answer: honest(positionWith({ hidden: [17, 20], enemy: [20], landed: 20 }), { kind: 'answer' }, entropy),
  };
}
