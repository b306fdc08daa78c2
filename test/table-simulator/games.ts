// Short games that differ in what leaving them pays.
import {
  accept,
  array,
  countSeats,
  defineGame,
  everyone,
  has,
  NOBODY,
  only,
  struct,
  uint,
  without,
} from '../../src/index.ts';
import auction from '../engine/auction/rules.ts';

const Chips = struct({
  seats: uint(4),
  playing: uint(15),
  mover: uint(3),
  movesLeft: uint(7),
  chips: array(uint(63), 4),
});

function passOn(state) {
  const order = [1, 2, 3, 4].map((ahead) => (state.mover + ahead) % 4);
  state.mover = order.find((seat) => has(state.playing, seat));
  return state;
}

/** Each seat in turn takes chips. Taking 7 at a table of three or more puts it out. */
function step(state, takings) {
  const { amount } = takings[state.mover];
  if (amount === 7 && countSeats(state.playing) > 2)
    state.playing = without(state.playing, only(state.mover));
  else state.chips[state.mover] += amount;
  state.movesLeft -= 1;
  return passOn(state);
}

function forfeit(state, seats) {
  const staying = without(state.playing, seats);
  state.chips = state.chips.map((chips, seat) => (has(seats, seat) ? chips - 1 : chips));
  if (staying !== NOBODY) state.playing = staying;
  if (countSeats(staying) < 2) state.movesLeft = 0;
  return has(state.playing, state.mover) ? state : passOn(state);
}

function chipsGame(name, shareOf) {
  return defineGame({
    name,
    seats: [2, 4],
    state: Chips,
    input: struct({ amount: uint(7) }),
    setup: (_options, seats) => ({
      seats,
      playing: everyone(seats),
      mover: 0,
      movesLeft: seats + 1,
      chips: [0, 1, 2, 3].map((seat) => (seat < seats ? 20 : 0)),
    }),
    out: (state) => without(everyone(state.seats), state.playing),
    awaited: (state) => (state.movesLeft > 0 ? only(state.mover) : NOBODY),
    check: () => accept(),
    step,
    forfeit,
    outcome: (state) => state.chips.map((chips, seat) => shareOf(chips, has(state.playing, seat))),
  });
}

export const GAMES = {
  nothing: chipsGame('nothing', (chips, isPlaying) => (isPlaying ? chips : 0)),
  most: chipsGame('most', (chips) => chips),
  zeros: chipsGame('zeros', () => 0),
  auction,
};
