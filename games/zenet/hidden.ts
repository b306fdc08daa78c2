// The rules that turn on a seat's hidden pieces and private throw. What they tell, `check` holds to the visible board.
import {
  array,
  bits,
  bool,
  hide,
  type Infer,
  isAccepted,
  refuse,
  type Seat,
  struct,
  uint,
} from '../../src/index.ts';
import { checkMove, hiddenAfter, landing, overshoots, throwOf, throwsAgain } from './movement.ts';
import { bit, GATE, holds, LAYER, OFF, SECOND_LIFE } from './squares.ts';
import type { Board, Move } from './state.ts';

const Sticks = uint(15);
const Squares = bits(25);

/** A seat's hidden squares, and the secret bits of its next throw. */
const Secret = struct({ mask: Sticks, hidden: Squares });
export type Opening = Infer<typeof Secret>;

const { rule } = hide({ secret: Secret });

/** The next throw's joint bits are drawn later, so no mask can steer it. With nothing hidden, it is public. */
function secretOf(hidden: bigint, mask: number): Opening {
  return { hidden, mask: hidden === 0n ? 0 : mask };
}

/** A seat that hides nothing, and is not about to, has nothing to prove. */
function hides(board: Board, seat: Seat, move: Move): boolean {
  return board.hiddenCount[seat] > 0 || hiddenAfter(board, seat, move) > 0;
}

export const move = rule({
  when: (board: Board, seat, told: Move) =>
    board.phase === 'move' && told.kind !== 'pass' && hides(board, seat, told),
  facts: struct({ sticks: Sticks, occupied: Squares }),
  factsOf: ({ sticks, visible }) => ({ sticks, occupied: (visible[0] | visible[1]) & LAYER }),
  choice: struct({ from: uint(30), hidden: bool }),
  random: Sticks,
  run(secret, { sticks, occupied }, { from, hidden: isHidden }, mask) {
    const hidden = secret.hidden & LAYER;
    const distance = throwOf(sticks ^ secret.mask);
    const to = landing(from, distance);
    if (isHidden && !holds(hidden, from)) return refuse('no-piece');
    if (overshoots(from, distance)) return refuse('overshoot');
    if (holds(hidden, to)) return refuse('own-piece');

    const left = isHidden ? hidden ^ (bit(from) & LAYER) : hidden;
    const next = secretOf(isHidden || to === SECOND_LIFE ? left | (bit(to) & LAYER) : left, mask);
    const again = throwsAgain(distance);
    if (isHidden && to !== GATE && !holds(occupied & LAYER, to))
      return { secret: next, told: { kind: 'quiet', from: 0, distance: 0, again } };
    return { secret: next, told: { kind: isHidden ? 'disclosed' : 'visible', from, distance, again } };
  },
});

/** A set of squares from 15 on, moved down to the lowest bits. Bit 11 stands for any square where nothing hides. */
const Open = bits(12);
const NO_HIDING = 0x800n;

function compact(squares: bigint): bigint {
  return (squares & LAYER) >> BigInt(SECOND_LIFE - 1);
}

/** What the visible board allows with one throw: where visible pieces could land, and hidden ones start. */
function openMoves(board: Board, seat: Seat, distance: number): { targets: bigint; sources: bigint } {
  const open = { targets: 0n, sources: 0n };
  for (let from = 1; from < OFF; from++) {
    const target = compact(bit(landing(from, distance)));
    if (isAccepted(checkMove(board, seat, from, false, distance)))
      open.targets |= target === 0n ? NO_HIDING : target;
    if (isAccepted(checkMove(board, seat, from, true, distance))) open.sources |= compact(bit(from));
  }
  return open;
}

export const pass = rule({
  when: (board: Board, seat, told: Move) => told.kind === 'pass' && hides(board, seat, told),
  facts: struct({ sticks: Sticks, open: array(struct({ targets: Open, sources: Open }), 5) }),
  factsOf: (board, seat) => ({
    sticks: board.sticks,
    open: [1, 2, 3, 4, 5].map((distance) => openMoves(board, seat, distance)),
  }),
  random: Sticks,
  tells: ['kind'],
  run(secret, { sticks, open }, _, mask) {
    const hidden = compact(secret.hidden);
    const distance = throwOf(sticks ^ secret.mask);
    const { targets, sources } = open[distance - 1];
    const landings = targets | ((sources & hidden) << BigInt(distance));
    if ((landings & ~hidden) !== 0n) return refuse('must-move');
    return { secret: secretOf(secret.hidden, mask), told: { kind: 'pass' } };
  },
});

const isAsked = ({ phase }: Board): boolean => phase === 'answer' || phase === 'ready';

/** Whether the seat hides a piece where a visible enemy has landed. The quick start asks about no square. */
export const answer = rule({
  when: isAsked,
  isAutomatic: isAsked,
  facts: struct({ square: uint(30), enters: bool }),
  factsOf: ({ to, phase }: Board) => ({ square: to, enters: phase === 'ready' }),
  random: Sticks,
  tells: ['kind'],
  run(secret, { square, enters }, _, mask) {
    const hidden = enters ? bit(SECOND_LIFE) : secret.hidden & LAYER;
    return {
      secret: secretOf(hidden & ~bit(square), mask),
      told: { kind: holds(hidden, square) ? 'hit' : 'miss' },
    };
  },
});
