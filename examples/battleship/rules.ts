// Each seat hides a fleet and proves it legal. Then they fire in turn, and each answer is proved true.
import {
  accept,
  array,
  blank,
  bool,
  bySeat,
  defineGame,
  everyone,
  hide,
  type Infer,
  isAccepted,
  NOBODY,
  oneOf,
  only,
  refuse,
  seatNumber,
  struct,
  tagged,
  uint,
} from 'countersign';
import { checkFleet, covers, Fleet, SHIPS, SIZE } from './fleet.ts';

const SHIP_SQUARES = SHIPS.reduce((sum, length) => sum + length);
const Square = uint(SIZE * SIZE - 1);

export const Sea = struct({
  phase: oneOf('place', 'fire', 'answer', 'over'),
  mover: seatNumber(2),
  /** The square of the latest shot. Squares count along the rows. */
  target: Square,
  /** What each seat has learnt of the other's waters. */
  shots: bySeat(array(oneOf('unknown', 'miss', 'hit'), SIZE * SIZE), 2),
  points: bySeat(uint(SHIP_SQUARES), 2),
});
export type Sea = Infer<typeof Sea>;

export const Move = tagged({ place: {}, fire: { square: Square }, answer: { isHit: bool } });
export type Move = Infer<typeof Move>;

const waters = hide({ secret: struct({ fleet: Fleet }) });

const place = waters.rule({
  choice: struct({ fleet: Fleet }),
  run(_secret, _facts, { fleet }) {
    const verdict = checkFleet(fleet);
    return isAccepted(verdict) ? { secret: { fleet } } : verdict;
  },
});

const answer = waters.rule({
  isAutomatic: (sea: Sea) => sea.phase === 'answer',
  facts: Square,
  factsOf: (sea) => sea.target,
  run: ({ fleet }, square) => ({ told: { isHit: covers(fleet, square) } }),
});

export default defineGame({
  name: 'battleship',
  seats: 2,
  state: Sea,
  input: Move,
  privately: { place, answer },
  setup: () => blank(Sea),
  awaited({ phase, mover }) {
    if (phase === 'over') return NOBODY;
    return phase === 'place' ? everyone(2) : only(phase === 'fire' ? mover : 1 - mover);
  },
  check({ phase, shots }, seat, move) {
    if (move.kind !== phase) return refuse('wrong-phase');
    return move.kind === 'fire' && shots[seat][move.square] !== 'unknown'
      ? refuse('already-fired')
      : accept();
  },
  step(sea, moves) {
    const { phase, mover } = sea;
    const move = moves[phase === 'answer' ? 1 - mover : mover];
    if (move.kind === 'fire') sea.target = move.square;
    if (move.kind === 'answer') {
      sea.shots[mover][sea.target] = move.isHit ? 'hit' : 'miss';
      if (move.isHit) sea.points[mover]++;
      sea.mover = 1 - mover;
    }
    if (sea.points[mover] === SHIP_SQUARES) sea.phase = 'over';
    else sea.phase = phase === 'fire' ? 'answer' : 'fire';
    return sea;
  },
  outcome: ({ points }) => (points[0] === SHIP_SQUARES ? [1, 0] : [0, 1]),
});
