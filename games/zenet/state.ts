import { array, bits, bool, type Infer, oneOf, struct, uint } from '../../src/index.ts';

export const PIECES = 5;

/** Lists are by seat. A set of squares has bit `square - 1` for each. */
export const Board = struct({
  /** `answer`: a visible piece has landed where the other seat may be hiding. `ready`: the quick start hides a piece. */
  phase: oneOf('throw', 'move', 'answer', 'over', 'ready'),
  mover: uint(1),
  /** The four joint random bits of the latest throw. */
  sticks: uint(15),
  /** The move that awaits an answer; otherwise zero. */
  from: uint(30),
  to: uint(30),
  hiddenCount: array(uint(PIECES), 2),
  off: array(uint(PIECES), 2),
  visible: array(bits(30), 2),
});
export type Board = Infer<typeof Board>;

/** All that the other seat learns of a move, a pass or an answer. */
export const Move = struct({
  /** A hidden piece's move is `disclosed` if it ambushes or lands on 26, and otherwise `quiet`. */
  kind: oneOf('pass', 'visible', 'disclosed', 'quiet', 'hit', 'miss'),
  /** Zero, like `distance`, unless the kind is `visible` or `disclosed`. */
  from: uint(30),
  distance: uint(5),
  /** Whether the seat throws again. */
  again: bool,
});
export type Move = Infer<typeof Move>;
