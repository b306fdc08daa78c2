// Every part of private rules in one game. Twice over, each seat throws two dice and adds one of them to its hoard,
// sealed, telling only whether it is now odd. Then both show their dice and their hoards, and the larger wins.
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
  NOBODY,
  oneOf,
  refuse,
  struct,
  tagged,
  uint,
} from 'countersign';

/** Wide enough to take three words. */
const Hoard = struct({ total: uint(12), ballast: array(uint(255), 70) });
const seats = hide({ secret: Hoard, dice: { count: 2, sides: 6 } });

const Table = struct({
  phase: oneOf('throw', 'keep', 'lift', 'open', 'over'),
  round: uint(2),
  totals: bySeat(uint(12), 2),
});
type Table = Infer<typeof Table>;

const keep = seats.rule({
  choice: struct({ die: uint(1) }),
  run({ total, ballast, dice }, _facts, { die }) {
    ballast[69] = dice[die];
    return { secret: { total: total + dice[die], ballast }, told: { isOdd: (total + dice[die]) % 2 === 1 } };
  },
});

export default defineGame({
  name: 'hoard',
  seats: 2,
  state: Table,
  input: tagged({ keep: { isOdd: bool }, lift: { dice: seats.dice }, open: { secret: Hoard } }),
  privately: {
    keep,
    lift: seats.show('dice', { isAutomatic: (table: Table) => table.phase === 'lift' }),
    open: seats.show('secret', { isAutomatic: (table: Table) => table.phase === 'open' }),
  },
  setup: () => blank(Table),
  isChance: ({ phase }) => phase === 'throw',
  roll: (table) => ({ ...table, phase: 'keep' }),
  isSealed: ({ phase }) => phase === 'keep',
  awaited: ({ phase }) => (phase === 'throw' || phase === 'over' ? NOBODY : everyone(2)),
  check: ({ phase }, _seat, { kind }) => (kind === phase ? accept() : refuse('wrong-phase')),
  step(table, moves) {
    if (table.phase === 'keep')
      return { ...table, round: table.round + 1, phase: table.round === 0 ? 'throw' : 'lift' };
    if (table.phase === 'lift') return { ...table, phase: 'open' };
    return {
      ...table,
      phase: 'over',
      totals: moves.map((move) => (move.kind === 'open' ? move.secret.total : 0)),
    };
  },
  outcome: ({ totals: [first, second] }) => [first >= second ? 1 : 0, second >= first ? 1 : 0],
});
