// A game with a hand-written circuit. Seat 0 hides a number up to 7, and says of each of three guesses whether the
// number is higher. Seat 1 wins if the answers leave only one number.
import {
  accept,
  blank,
  bool,
  defineGame,
  EMPTY_COMMITMENT,
  field,
  type Infer,
  NOBODY,
  noProof,
  oneOf,
  only,
  prove,
  struct,
  uint,
} from 'countersign';

export const Table = struct({
  phase: oneOf('hide', 'guess', 'answer', 'over'),
  commitment: field,
  guess: uint(7),
  /** The numbers that the answers leave. */
  lowest: uint(8),
  highest: uint(7),
  guesses: uint(3),
});
export type Table = Infer<typeof Table>;

/** Each phase reads one field. */
export const Move = struct({ commitment: field, guess: uint(7), isHigher: bool });

export default defineGame({
  name: 'high-low',
  seats: 2,
  state: Table,
  input: Move,
  circuits: { compare: ['commitment', 'guess', 'isHigher'] },
  setup: () => ({ ...blank(Table), commitment: EMPTY_COMMITMENT, highest: 7 }),
  awaited: ({ phase }) => (phase === 'over' ? NOBODY : only(phase === 'guess' ? 1 : 0)),
  check: () => accept(),
  proof: ({ phase, commitment, guess }, _seat, { isHigher }) =>
    phase === 'answer' ? prove('compare', [commitment, BigInt(guess), BigInt(isHigher)]) : noProof(),
  step(table, [own, other]) {
    if (table.phase === 'hide') return { ...table, phase: 'guess', commitment: own.commitment };
    if (table.phase === 'guess') return { ...table, phase: 'answer', guess: other.guess };
    if (own.isHigher) table.lowest = Math.max(table.lowest, table.guess + 1);
    else table.highest = Math.min(table.highest, table.guess);
    table.guesses++;
    table.phase = table.guesses === 3 ? 'over' : 'guess';
    return table;
  },
  outcome: ({ lowest, highest }) => (lowest === highest ? [0, 1] : [1, 0]),
});
