// Hiding and mustering.
import {
  accept,
  array,
  bool,
  hide,
  type Infer,
  NOBODY,
  only,
  refuse,
  type Seat,
  type SeatSet,
  struct,
  uint,
  union,
  type Verdict,
} from '../../src/index.ts';
import { hidingLimit } from './holdings.ts';
import { reinforce } from './orders.ts';
import { type Board, MOST_HIDDEN, MOST_TERRITORIES, NEUTRAL, type Orders } from './state.ts';

const Counts = array(uint(MOST_HIDDEN), MOST_TERRITORIES);
const Places = array(bool, MOST_TERRITORIES);

/** A seat's hidden troops by territory. */
export const Opening = struct({ hidden: Counts });
export type Opening = Infer<typeof Opening>;

const { rule } = hide({ secret: Opening });

export function sum(counts: readonly number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}

/** Troops go into hiding on the seat's own territories, and the others learn how many. */
export const hideTroops = rule({
  when: (board: Board, _seat, orders: Orders) => board.phase === 'orders' && orders.hidden > 0,
  facts: Places,
  factsOf: ({ territories }, seat) => territories.map(({ owner }) => owner === seat),
  choice: struct({ hide: Counts }),
  tells: ['hidden'],
  run(secret, isOwn, choice) {
    if (choice.hide.some((count, at) => count > 0 && !isOwn[at])) return refuse('hides-abroad');
    const hidden = secret.hidden.map((count, at) => count + choice.hide[at]);
    if (hidden.some((count) => count > MOST_HIDDEN)) return refuse('hideout-full');
    return { secret: { hidden }, told: { hidden: sum(choice.hide) } };
  },
});

const isMuster = (board: Board): boolean => board.phase === 'muster';

/** The seat shows all that it hides on its involved territories, and the rest stays where it is. */
export const showTroops = rule({
  when: isMuster,
  isAutomatic: isMuster,
  facts: Places,
  factsOf: ({ territories }: Board, seat) =>
    territories.map(({ owner, isInvolved }) => owner === seat && isInvolved),
  tells: ['troops'],
  run: ({ hidden }, mustShow) => ({
    secret: { hidden: hidden.map((count, at) => (mustShow[at] ? 0 : count)) },
    told: { troops: hidden.map((count, at) => (mustShow[at] ? count : 0)) },
  }),
});

/** The seats with hidden troops and an involved territory. */
export function mustering(board: Board): SeatSet {
  let seats = NOBODY;
  for (const { owner, isInvolved } of board.territories) {
    if (isInvolved && owner !== NEUTRAL && board.hidden[owner] > 0) seats = union(seats, only(owner));
  }
  return seats;
}

export function checkHiding(board: Board, seat: Seat, troops: number): Verdict {
  return troops > hidingLimit(board, seat) ? refuse('hides-too-many') : accept();
}

/** The proof vouches for the troops. The check of their total keeps a step within its schema even without one. */
export function checkMuster(board: Board, seat: Seat, shown: Orders): Verdict {
  if (shown.hidden !== 0) return refuse('unused-field');
  if (shown.marches.some(({ from, to, troops }) => from + to + troops > 0)) return refuse('unused-field');
  return sum(shown.troops) > board.hidden[seat] ? refuse('false-muster') : accept();
}

export function muster(board: Board, seat: Seat, shown: Orders): void {
  for (let at = 0; at < MOST_TERRITORIES; at++) {
    reinforce(board.territories[at], shown.troops[at]);
    board.hidden[seat] -= shown.troops[at];
  }
}
