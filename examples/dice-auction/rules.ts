// Each round two dice are rolled, and three seats bid for their pips in secret. Every bid is spent.
import {
  accept,
  array,
  blank,
  bySeat,
  countSeats,
  defineGame,
  draw,
  everyone,
  has,
  type Infer,
  int,
  NOBODY,
  oneOf,
  refuse,
  type SeatSet,
  seatSet,
  struct,
  uint,
  union,
  without,
} from 'countersign';

const SEATS = 3;
const ROUNDS = 5;
const COINS = 15;

const Auction = struct({
  phase: oneOf('roll', 'bid', 'over'),
  round: int(1, ROUNDS),
  dice: array(int(1, 6), 2),
  coins: bySeat(uint(COINS), SEATS),
  lastBid: bySeat(uint(COINS), SEATS),
  points: bySeat(uint(12 * ROUNDS), SEATS),
  out: seatSet(SEATS),
});
type Auction = Infer<typeof Auction>;

function bidders(auction: Auction): SeatSet {
  return without(everyone(SEATS), auction.out);
}

/** 1 for each seat that is still in and has the highest of these values, and 0 for the rest. */
function leaders(auction: Auction, values: number[]): number[] {
  const isIn = (seat: number) => !has(auction.out, seat);
  const highest = Math.max(0, ...values.filter((_, seat) => isIn(seat)));
  return values.map((value, seat) => (isIn(seat) && value === highest ? 1 : 0));
}

export default defineGame({
  name: 'dice-auction',
  seats: SEATS,
  state: Auction,
  input: struct({ bid: uint(COINS) }),
  setup: () => ({ ...blank(Auction), coins: [COINS, COINS, COINS] }),
  isChance: ({ phase }) => phase === 'roll',
  roll(auction, roll) {
    auction.dice = [1 + draw(roll, 0, 6), 1 + draw(roll, 1, 6)];
    auction.phase = 'bid';
    return auction;
  },
  isSealed: ({ phase }) => phase === 'bid',
  awaited: (auction) => (auction.phase === 'bid' ? bidders(auction) : NOBODY),
  check: ({ coins }, seat, { bid }) => (bid <= coins[seat] ? accept() : refuse('too-few-coins')),
  step(auction, inputs) {
    auction.lastBid = inputs.map(({ bid }) => bid);
    auction.coins = auction.coins.map((coins, seat) => coins - inputs[seat].bid);
    const won = leaders(auction, auction.lastBid);
    // A tie for the highest bid wins nothing.
    if (won.filter((leads) => leads === 1).length === 1)
      auction.points[won.indexOf(1)] += auction.dice[0] + auction.dice[1];
    auction.phase = auction.round === ROUNDS ? 'over' : 'roll';
    if (auction.round < ROUNDS) auction.round++;
    return auction;
  },
  forfeit(auction, seats) {
    const staying = without(bidders(auction), seats);
    // If all who are left go at once, the points decide among them.
    if (staying !== NOBODY) auction.out = union(auction.out, seats);
    if (countSeats(staying) < 2) auction.phase = 'over';
    return auction;
  },
  out: (auction) => auction.out,
  outcome: (auction) => leaders(auction, auction.points),
});
