// Each seat commits to a fleet and proves it legal. Then they fire in turn, and each answer is proved true.
import {
  accept,
  array,
  blank,
  bool,
  bySeat,
  defineGame,
  EMPTY_COMMITMENT,
  everyone,
  field,
  type Infer,
  NOBODY,
  noProof,
  oneOf,
  only,
  prove,
  refuse,
  seatNumber,
  struct,
  uint,
} from 'countersign';

export const SIZE = 8;
/** The ships' lengths, as in circuits/place.circom. */
export const SHIPS = [4, 3, 3, 2];
const SHIP_SQUARES = SHIPS.reduce((sum, length) => sum + length);

export const Sea = struct({
  phase: oneOf('place', 'fire', 'answer', 'over'),
  mover: seatNumber(2),
  /** The square of the latest shot. Squares count along the rows. */
  target: uint(SIZE * SIZE - 1),
  commitments: bySeat(field, 2),
  /** What each seat has learnt of the other's waters. */
  shots: bySeat(array(oneOf('unknown', 'miss', 'hit'), SIZE * SIZE), 2),
  points: bySeat(uint(SHIP_SQUARES), 2),
});
export type Sea = Infer<typeof Sea>;

/** Each phase reads one field. */
export const Move = struct({ commitment: field, square: uint(SIZE * SIZE - 1), isHit: bool });
export type Move = Infer<typeof Move>;

export default defineGame({
  name: 'battleship',
  seats: 2,
  state: Sea,
  input: Move,
  circuits: { place: ['commitment'], answer: ['commitment', 'square', 'isHit'] },
  setup: () => ({ ...blank(Sea), commitments: [EMPTY_COMMITMENT, EMPTY_COMMITMENT] }),
  awaited({ phase, mover }) {
    if (phase === 'over') return NOBODY;
    return phase === 'place' ? everyone(2) : only(phase === 'fire' ? mover : 1 - mover);
  },
  check: ({ phase, shots }, seat, { square }) =>
    phase === 'fire' && shots[seat][square] !== 'unknown' ? refuse('already-fired') : accept(),
  proof(sea, seat, move) {
    if (sea.phase === 'fire') return noProof();
    if (sea.phase === 'place') return prove('place', [move.commitment]);
    return prove('answer', [sea.commitments[seat], BigInt(sea.target), move.isHit ? 1n : 0n]);
  },
  step(sea, moves) {
    const { phase, mover } = sea;
    if (phase === 'place') sea.commitments = [moves[0].commitment, moves[1].commitment];
    if (phase === 'fire') sea.target = moves[mover].square;
    if (phase === 'answer') {
      const { isHit } = moves[1 - mover];
      sea.shots[mover][sea.target] = isHit ? 'hit' : 'miss';
      if (isHit) sea.points[mover]++;
      sea.mover = 1 - mover;
    }
    if (sea.points[mover] === SHIP_SQUARES) sea.phase = 'over';
    else sea.phase = phase === 'fire' ? 'answer' : 'fire';
    return sea;
  },
  outcome: ({ points }) => (points[0] === SHIP_SQUARES ? [1, 0] : [0, 1]),
});
