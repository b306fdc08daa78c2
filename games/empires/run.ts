import {
  blank,
  copy,
  type Entropy,
  has,
  isAccepted,
  NOBODY,
  type Options,
  type ReplayedStep,
  seatList,
  seatsWith,
} from '../../src/index.ts';
import type { Opening } from './fog.ts';
import { emptyPlan, type Known, type Plan } from './plan.ts';
import empires from './rules.ts';
import type { ScriptedRound } from './script.ts';
import secrets from './secrets.ts';
import { Board, Orders } from './state.ts';

type Step = ReplayedStep<Board, Orders, Opening>;

/** A game run by the rules and the secret-handling code alone, with given rolls and no seals or proofs. */
export class Run {
  readonly steps: Step[] = [];
  board: Board;
  openings: readonly Opening[];

  constructor(
    options: Options,
    seats: number,
    deal: bigint,
    private readonly entropy: Entropy,
  ) {
    this.board = empires.setup(options, seats);
    this.openings = Array.from({ length: seats }, () => secrets.nothing);
    this.roll(deal);
  }

  knownTo(seat: number): Known {
    return { state: this.board, seat, opening: this.openings[seat] };
  }

  /** Plays a whole round. If it is refused, nothing changes, and the reason is returned. */
  playRound({ orders, roll }: ScriptedRound): string | undefined {
    const { board, openings } = this;
    if (board.phase === 'over') return 'game-over';
    if (orders.some((given, seat) => given && !has(board.playing, seat))) return 'seat-is-out';
    if (seatList(board.playing).some((seat) => !orders[seat])) return 'no-orders';
    const taken = this.steps.length;
    const forfeited = seatsWith(orders.map((given) => given === 'forfeit'));
    if (forfeited !== NOBODY) {
      this.openings = openings.map((opening, seat) => (has(forfeited, seat) ? secrets.nothing : opening));
      this.take(empires.forfeit(copy(Board, board), forfeited), { forfeited });
    }
    let refused = this.board.phase === 'orders' ? this.step((seat) => orders[seat] as Plan) : undefined;
    if (this.board.phase === 'muster') refused = this.step(emptyPlan);
    if (this.board.phase === 'resolve') this.roll(roll);
    if (refused) [this.board, this.openings, this.steps.length] = [board, openings, taken];
    return refused;
  }

  private step(planOf: (seat: number) => Plan): string | undefined {
    const inputs: (Orders | undefined)[] = this.openings.map(() => undefined);
    for (const seat of seatList(empires.awaited(this.board))) {
      const concealed = secrets.conceal(this.knownTo(seat), planOf(seat), this.entropy);
      if ('refused' in concealed) return concealed.refused;
      const verdict = empires.check(this.board, seat, concealed.input);
      if (!isAccepted(verdict)) return verdict;
      inputs[seat] = concealed.input;
      this.openings = this.openings.with(seat, concealed.opening);
    }
    const given = inputs.map((input) => input ?? blank(Orders));
    this.take(empires.step(copy(Board, this.board), given), { inputs });
    return undefined;
  }

  private roll(roll: bigint): void {
    this.take(empires.roll(copy(Board, this.board), roll), { roll });
  }

  private take(after: Board, step: Partial<Step>): void {
    this.steps.push({
      before: this.board,
      after,
      inputs: [],
      forfeited: NOBODY,
      openings: this.openings,
      ...step,
    });
    this.board = after;
  }
}
