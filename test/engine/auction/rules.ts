// A small game with all that the engine offers: a roll, sealed bids, a move by one seat, and seats that go out.
import {
  accept,
  array,
  countSeats,
  defineGame,
  draw,
  everyone,
  filled,
  has,
  type Infer,
  NOBODY,
  oneOf,
  only,
  refuse,
  type Seat,
  type SeatSet,
  struct,
  uint,
  type Verdict,
  without,
} from '../../../src/index.ts';

const ROUNDS = 2;
const Auction = struct({
  phase: oneOf('roll', 'bid', 'pick', 'over'),
  round: uint(ROUNDS),
  seats: uint(4),
  playing: uint(15),
  prize: uint(6),
  picker: uint(3),
  points: array(uint(31), 4),
});
type Auction = Infer<typeof Auction>;
const Bid = struct({ amount: uint(7) });
type Bid = Infer<typeof Bid>;

function awaited(auction: Auction): SeatSet {
  if (auction.phase === 'bid') return auction.playing;
  return auction.phase === 'pick' ? only(auction.picker) : NOBODY;
}

function check(_auction: Auction, _seat: Seat, { amount }: Bid): Verdict {
  return amount === 0 ? refuse('no-bid') : accept();
}

function endRound(auction: Auction): void {
  auction.round += 1;
  auction.phase = auction.round === ROUNDS ? 'over' : 'roll';
}

/** The highest bid picks. Picking 7 at a table of three or more puts the picker out. */
function step(auction: Auction, bids: Bid[]): Auction {
  if (auction.phase === 'bid') {
    auction.picker = 0;
    for (let seat = 1; seat < 4; seat++)
      if (bids[seat].amount > bids[auction.picker].amount) auction.picker = seat;
    auction.phase = 'pick';
    return auction;
  }
  const { amount } = bids[auction.picker];
  if (amount === 7 && countSeats(auction.playing) > 2)
    auction.playing = without(auction.playing, only(auction.picker));
  else auction.points[auction.picker] += auction.prize + amount;
  endRound(auction);
  return auction;
}

function forfeit(auction: Auction, seats: SeatSet): Auction {
  const staying = without(auction.playing, seats);
  if (staying !== NOBODY) auction.playing = staying;
  if (countSeats(staying) < 2) auction.phase = 'over';
  else if (auction.phase === 'pick') endRound(auction);
  return auction;
}

function outcome(auction: Auction): number[] {
  const shares = filled(4, 0);
  for (let seat = 0; seat < 4; seat++)
    if (has(auction.playing, seat)) shares[seat] = 1 + auction.points[seat];
  return shares;
}

export default defineGame({
  name: 'auction',
  seats: [2, 4],
  state: Auction,
  input: Bid,
  setup: (_options, seats): Auction => ({
    phase: 'roll',
    round: 0,
    seats,
    playing: everyone(seats),
    prize: 0,
    picker: 0,
    points: [0, 0, 0, 0],
  }),
  isChance: (auction) => auction.phase === 'roll',
  roll: (auction, roll) => {
    auction.prize = 1 + draw(roll, 0, 6);
    auction.phase = 'bid';
    return auction;
  },
  isSealed: (auction) => auction.phase === 'bid',
  out: (auction) => without(everyone(auction.seats), auction.playing),
  awaited,
  check,
  step,
  forfeit,
  outcome,
});
