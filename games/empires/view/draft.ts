import { sum } from '../fog.ts';
import { type Forecast, forecast } from '../forecast.ts';
import { hidingLimit } from '../holdings.ts';
import { MAPS } from '../maps.ts';
import { emptyPlan, type Known, type Plan } from '../plan.ts';
import { MOST_HIDDEN, MOST_TROOPS } from '../state.ts';

export type Tool = 'deploy' | 'hide' | 'march';

/** One seat's plan for one round while it is being made. A method that refuses returns a sentence that says why. */
export class Draft {
  forecast: Forecast;
  tool: Tool = 'deploy';
  /** The territory that is being reinforced, or the source of a new march. */
  territory: number | undefined;
  /** The march that is being changed. */
  rank: number | undefined;
  private readonly earlierPlans: Plan[] = [];

  constructor(
    public known: Known,
    public plan: Plan = emptyPlan(),
  ) {
    this.forecast = forecast(known, plan);
    this.moveOn();
  }

  get canUndo(): boolean {
    return this.earlierPlans.length > 0;
  }

  /** The new troops that Ready would give up, though there is room for them. */
  get wasted(): number {
    const { unspent, deployed } = this.forecast;
    return deployed.territories.some(({ troops }, at) => this.isOwn(at) && troops < MOST_TROOPS)
      ? unspent
      : 0;
  }

  /** How many more troops or marches a tool has to give. */
  left(tool: Tool): number {
    const { state, seat } = this.known;
    if (tool === 'march') return MAPS[state.map].marches - this.plan.marches.length;
    const { unspent } = this.forecast;
    return tool === 'deploy' ? unspent : hidingLimit(state, seat) - sum(this.plan.hide);
  }

  /** The troops of the chosen march or deployment, and the most that it can have. */
  get amount(): { troops: number; most: number } | undefined {
    const { rank, territory, tool, plan } = this;
    if (rank !== undefined)
      return { troops: plan.marches[rank].troops, most: this.forecast.marches[rank].most };
    if (territory === undefined || tool === 'march') return undefined;
    return { troops: plan[tool][territory], most: plan[tool][territory] + this.roomAt(territory) };
  }

  /** A forfeit changes the board in the middle of a round, and the plan stays. */
  rebase(known: Known): void {
    this.known = known;
    this.forecast = forecast(known, this.plan);
  }

  use(tool: Tool): void {
    this.tool = tool;
    this.choose(undefined);
  }

  /** Chooses a march to change, or nothing. */
  choose(rank: number | undefined): void {
    this.rank = rank;
    this.territory = undefined;
  }

  /** Whether a tap there would add to the plan, or choose a source. */
  isLegal(at: number): boolean {
    if (this.tool !== 'march') return this.isOwn(at) && this.roomAt(at) > 0;
    if (this.left('march') === 0) return false;
    return this.territory === undefined ? this.isOwn(at) && this.canLeave(at) : this.borders(at);
  }

  tap(at: number): string | undefined {
    const name = MAPS[this.known.state.map].names[at];
    if (this.territory !== undefined && this.borders(at) && (this.tool === 'march' || !this.isOwn(at))) {
      return this.march(this.territory, at);
    }
    if (!this.isOwn(at))
      return `${name} isn’t yours. To attack it, first choose a territory of yours next to it.`;
    if (this.tool !== 'march') return this.reinforce(at);
    if (!this.canLeave(at)) return `${name} has only one open troop, which must stay.`;
    [this.territory, this.rank] = [this.territory === at ? undefined : at, undefined];
    return undefined;
  }

  /** The troops that a new march from the chosen source would take, and the march that would share them. */
  detachment(from: number, to: number): { troops: number; sharing?: number } {
    const { marches } = this.plan;
    const trial = forecast(this.known, { ...this.plan, marches: [...marches, { from, to, troops: 1 }] });
    const { most } = trial.marches[marches.length];
    const sharing = marches.findLastIndex((march) => march.from === from && march.troops > 1);
    if (most > 0 || sharing < 0) return { troops: most };
    return { troops: Math.floor(marches[sharing].troops / 2), sharing };
  }

  setAmount(wanted: number): void {
    const { amount, rank, territory, tool } = this;
    if (!amount || !Number.isInteger(wanted)) return;
    const troops = Math.max(rank === undefined ? 0 : 1, Math.min(wanted, amount.most));
    if (troops === amount.troops) return;
    this.edit((plan) => {
      if (rank !== undefined) plan.marches[rank].troops = troops;
      else if (territory !== undefined && tool !== 'march') {
        // Hiding takes what is unspent, and then the open deployment on the same territory.
        const borrowed = Math.max(0, troops - amount.troops - this.forecast.unspent);
        plan.deploy[territory] -= borrowed;
        plan[tool][territory] = troops;
      }
    });
  }

  /** Changes the chosen march or deployment by so many troops, which may be negative. */
  add(troops: number): void {
    this.setAmount((this.amount?.troops ?? 0) + troops);
  }

  /** Goes on to the next tool once this one has nothing left. */
  moveOn(): void {
    if (this.forecast.unspent === 0) this.use('march');
    else if (this.left(this.tool) === 0) this.use('deploy');
  }

  remove(): void {
    const { rank } = this;
    if (rank === undefined) this.setAmount(0);
    else this.edit((plan) => plan.marches.splice(rank, 1));
    this.choose(undefined);
  }

  /** Puts the chosen march before the one ahead of it. */
  advance(): void {
    const { rank } = this;
    if (!rank) return;
    this.edit((plan) => plan.marches.splice(rank - 1, 0, ...plan.marches.splice(rank, 1)));
    this.rank = rank - 1;
  }

  undo(): void {
    this.plan = this.earlierPlans.pop() ?? this.plan;
    this.rebase(this.known);
    this.use(
      this.tool === 'march' && this.forecast.unspent > 0 && this.plan.marches.length === 0
        ? 'deploy'
        : this.tool,
    );
  }

  private reinforce(at: number): string | undefined {
    [this.territory, this.rank] = [at, undefined];
    if (this.roomAt(at) === 0) {
      if (this.forecast.unspent === 0)
        return 'Every troop is placed. Take some back with the minus button, or march.';
      const most = this.tool === 'hide' ? `${MOST_HIDDEN} hidden troops` : `${MOST_TROOPS} troops`;
      return this.left(this.tool) === 0
        ? 'You can hide no more in this round.'
        : `A territory holds at most ${most}.`;
    }
    const hadUnspent = this.forecast.unspent > 0;
    this.add(1);
    if (hadUnspent || this.left('hide') === 0) this.moveOn();
    return undefined;
  }

  private march(from: number, to: number): string | undefined {
    const { names, marches: most } = MAPS[this.known.state.map];
    let rank = this.plan.marches.findIndex((march) => march.from === from && march.to === to);
    if (rank < 0) {
      if (this.left('march') === 0) return `You have ${most} marches in a round. Remove one first.`;
      const { troops, sharing } = this.detachment(from, to);
      if (!this.canLeave(from) || troops === 0)
        return `No troops can go from ${names[from]} to ${names[to]}.`;
      rank = this.plan.marches.length;
      this.edit((plan) => {
        if (sharing !== undefined) plan.marches[sharing].troops -= troops;
        plan.marches.push({ from, to, troops });
      });
    }
    this.tool = 'march';
    this.choose(rank);
    return undefined;
  }

  private edit(change: (plan: Plan) => void): void {
    this.earlierPlans.push(this.plan);
    this.plan = structuredClone(this.plan);
    change(this.plan);
    this.rebase(this.known);
  }

  private roomAt(at: number): number {
    const { unspent, deployed } = this.forecast;
    if (this.tool !== 'hide') return Math.min(unspent, MOST_TROOPS - deployed.territories[at].troops);
    const hidden = this.known.opening.hidden[at] + this.plan.hide[at];
    return Math.min(unspent + this.plan.deploy[at], this.left('hide'), MOST_HIDDEN - hidden);
  }

  private isOwn(at: number): boolean {
    return this.known.state.territories[at].owner === this.known.seat;
  }

  private canLeave(at: number): boolean {
    return this.forecast.deployed.territories[at].troops > 1;
  }

  private borders(at: number): boolean {
    return this.territory !== undefined && MAPS[this.known.state.map].neighbours[this.territory].includes(at);
  }
}
