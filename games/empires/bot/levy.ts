import { allowanceOf, hidingLimit } from '../holdings.ts';
import { MAPS } from '../maps.ts';
import { emptyPlan, type Known, type Plan } from '../plan.ts';
import { MOST_HIDDEN, MOST_TROOPS } from '../state.ts';

/** A bot's plan in the making, with what it has left to spend. */
export class Levy {
  readonly plan: Plan = emptyPlan();
  readonly own: readonly number[];
  /** The own territories that border another's. */
  readonly front: readonly number[];
  /** By territory: the troops, open and hidden, that no march has claimed yet. */
  readonly spare: number[];
  unspent: number;
  private toHide: number;

  constructor(private readonly known: Known) {
    const { state, seat, opening } = known;
    const { neighbours } = MAPS[state.map];
    const isOwn = (at: number): boolean => state.territories[at].owner === seat;
    this.own = [...neighbours.keys()].filter(isOwn);
    this.front = this.own.filter((at) => !neighbours[at].every(isOwn));
    this.spare = state.territories.map(
      ({ troops }, at) => Math.min(MOST_TROOPS, troops + opening.hidden[at]) - 1,
    );
    this.unspent = allowanceOf(state, seat);
    this.toHide = hidingLimit(state, seat);
  }

  get marchesLeft(): number {
    return MAPS[this.known.state.map].marches - this.plan.marches.length;
  }

  /** Whether the territory has the second open troop that a march needs. */
  canMarch(at: number): boolean {
    return this.known.state.territories[at].troops + this.plan.deploy[at] > 1;
  }

  /** How many more troops the territory can take. */
  room(at: number): number {
    const { state, opening } = this.known;
    return (
      MOST_TROOPS -
      state.territories[at].troops -
      opening.hidden[at] -
      this.plan.deploy[at] -
      this.plan.hide[at]
    );
  }

  /** Deploys one troop, in hiding if that is wanted and allowed. */
  raise(at: number, prefersHiding: boolean): void {
    const hides =
      prefersHiding && this.toHide > 0 && this.known.opening.hidden[at] + this.plan.hide[at] < MOST_HIDDEN;
    if (hides) this.toHide--;
    (hides ? this.plan.hide : this.plan.deploy)[at]++;
    this.spare[at]++;
    this.unspent--;
  }

  march(from: number, to: number, troops: number): void {
    this.plan.marches.push({ from, to, troops });
    this.spare[from] -= troops;
  }
}
