import { isAccepted, NOBODY, type Replayed, type ReplayedStep } from '../../../src/index.ts';
import { countDiscs } from '../bitboard.ts';
import reversi, { type Board, type Placement } from '../rules.ts';
import { PASS } from './tokens.ts';

/** One game of a file, played by the rules as far as it has been read. */
export class GameRecord {
  board: Board = reversi.setup({ colours: 'casual' }, 2);
  steps: ReplayedStep<Board, Placement>[] = [];
  refused: { at: number; reason: string } | undefined;
  /** Whether its moves already run over more than one line. */
  isWrapped = false;
  private passes = 0;
  /** Whether the rules have just passed a seat over, which the text may write down. */
  private mayPass = false;

  constructor(
    readonly line: number,
    readonly isPgn = false,
  ) {}

  /** A copy to try moves on. */
  fork(): GameRecord {
    return Object.assign(new GameRecord(this.line), this, { steps: [...this.steps] });
  }

  /** Plays on, up to the first illegal move. */
  play(moves: readonly number[]): this {
    for (const move of moves) {
      if (this.refused) break;
      const reason = move === PASS ? this.pass() : this.place({ square: move });
      if (reason) this.refused = { at: this.steps.length, reason };
    }
    return this;
  }

  replayed(): Replayed<Board, Placement> {
    const { board, refused, passes } = this;
    const shares = board.over ? reversi.outcome(board) : [0, 0];
    const winners = [0, 1].filter((seat) => shares[seat] > 0);
    return {
      line: this.line,
      // PGN is Othello's format, and its tags call the first mover Black.
      options: { colours: this.isPgn ? 'tournament' : 'casual' },
      seats: 2,
      steps: this.steps,
      report: { winners, discs: board.discs.map(countDiscs), passes, ...(refused && { refused }) },
    };
  }

  /** A pass by a seat that can move would hand the move to a seat whose turn it is not. */
  private pass(): string | undefined {
    const isTrue = this.mayPass || this.board.over;
    this.mayPass = false;
    return isTrue ? undefined : 'not-your-turn';
  }

  private place(placement: Placement): string | undefined {
    const before = this.board;
    if (before.over) return 'game-over';
    const verdict = reversi.check(before, before.mover, placement);
    if (!isAccepted(verdict)) return verdict;
    const after = reversi.step({ ...before, discs: [...before.discs] }, [placement, placement]);
    const inputs = before.mover === 0 ? [placement, undefined] : [undefined, placement];
    this.steps.push({ before, after, inputs, forfeited: NOBODY });
    this.board = after;
    this.mayPass = !after.over && after.mover === before.mover;
    if (this.mayPass) this.passes++;
    return undefined;
  }
}
