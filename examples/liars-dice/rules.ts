// Each seat throws its dice under a cup. They raise a bid on how many of all the dice show a face, until one calls it
// a lie. Then the cups are lifted, and whoever was wrong loses a die. The last seat with dice wins.
import {
  accept,
  blank,
  bySeat,
  defineGame,
  has,
  hide,
  type Infer,
  int,
  NOBODY,
  nullable,
  oneOf,
  only,
  refuse,
  type SeatSet,
  seatNumber,
  struct,
  tagged,
} from 'countersign';

const [DICE, SEATS] = [5, 4];
const cups = hide({ dice: { count: DICE, sides: 6 } });
const bid = { count: int(1, DICE * SEATS), face: int(1, 6) };

const Table = struct({
  phase: oneOf('throw', 'bid', 'show', 'over'),
  seats: int(2, SEATS),
  mover: seatNumber(SEATS),
  /** How many of its dice count for each seat, from the first on. */
  left: bySeat(int(0, DICE), SEATS),
  bid: nullable(struct({ ...bid, by: seatNumber(SEATS) })),
});
type Table = Infer<typeof Table>;

const seatsThat = ({ left, seats }: Table, haveDice: boolean): SeatSet =>
  left.reduce((set, count, seat) => (seat < seats && count > 0 === haveDice ? set | only(seat) : set), 0);

/** The first seat with dice, from `start` on. */
const firstFrom = (left: number[], start: number): number =>
  (start + left.findIndex((_, later) => left[(start + later) % SEATS] > 0)) % SEATS;

function nextRound(table: Table, left: number[], start: number): Table {
  const phase = left.filter((count) => count > 0).length > 1 ? 'throw' : 'over';
  return { ...table, phase, left, mover: firstFrom(left, start) };
}

export default defineGame({
  name: 'liars-dice',
  seats: [2, SEATS],
  state: Table,
  input: tagged({ bid, liar: {}, show: { dice: cups.dice } }),
  privately: { show: cups.show('dice', { isAutomatic: (table: Table) => table.phase === 'show' }) },
  setup: (_, seats) => ({ ...blank(Table), seats, left: blank(Table).left.fill(DICE, 0, seats) }),
  isChance: (table) => table.phase === 'throw',
  roll: (table) => ({ ...table, phase: 'bid', bid: null }),
  awaited(table) {
    if (table.phase === 'show') return seatsThat(table, true);
    return table.phase === 'bid' ? only(table.mover) : NOBODY;
  },
  check({ phase, bid, left }, _seat, move) {
    if ((move.kind === 'show') !== (phase === 'show')) return refuse('wrong-phase');
    if (move.kind !== 'bid') return bid ? accept() : refuse('no-bid');
    if (move.count > left.reduce((sum, count) => sum + count)) return refuse('too-many');
    return bid && 6 * move.count + move.face <= 6 * bid.count + bid.face ? refuse('too-low') : accept();
  },
  step(table, moves) {
    const { mover, bid, left } = table;
    const move = moves[mover];
    if (move.kind === 'bid') {
      const raised = { count: move.count, face: move.face, by: mover };
      return { ...table, bid: raised, mover: firstFrom(left, mover + 1) };
    }
    if (move.kind === 'liar' || !bid) return { ...table, phase: 'show' };
    const shown = moves.flatMap((cup, seat) => (cup.kind === 'show' ? cup.dice.slice(0, left[seat]) : []));
    const loser = shown.filter((face) => face === bid.face).length >= bid.count ? mover : bid.by;
    left[loser]--;
    return nextRound(table, left, loser);
  },
  forfeit(table, seats) {
    const left = table.left.map((count, seat) => (has(seats, seat) ? 0 : count));
    // If all leave at once, they split the pot.
    return left.some((count) => count > 0) ? nextRound(table, left, 0) : { ...table, phase: 'over' };
  },
  out: (table) => seatsThat(table, false),
  outcome: ({ left }) => left.map((count) => Math.min(count, 1)),
});
