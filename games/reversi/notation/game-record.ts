import { isAccepted, NOBODY, type Replayed, type ReplayedStep, type Seat } from '../../../src/index.ts';
import { countDiscs } from '../bitboard.ts';
import reversi, { type Board, type Placement } from '../rules.ts';
import { squareName } from '../squares.ts';
import { PASS } from './tokens.ts';

/** In every record, as in Othello, Black moves first. */
const OPTIONS = { colours: 'tournament' };

/** One game of a file, played by the rules as far as it has been read. */
export class GameRecord {
  board: Board = reversi.setup(OPTIONS, 2);
  steps: ReplayedStep<Board, Placement>[] = [];
  refused: { at: number; reason: string } | undefined;
  event?: string;
  /** Whether its moves already run over more than one line. */
  isWrapped = false;
  private readonly names: (string | undefined)[] = [];
  private refusedMove?: string;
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

  /** Takes what a tag, a column or a property says, if it is a player's name or the event's. */
  describe(detail: string, value = ''): void {
    // PGN writes a question mark for what is not known.
    if (value === '' || value === '?') return;
    if (detail === 'event') this.event = value;
    else if (detail === 'black' || detail === 'white') this.names[Number(detail === 'white')] = value;
  }

  /** Plays on, up to the first illegal move. */
  play(moves: readonly number[]): this {
    for (const move of moves) {
      if (!this.refused) this.refuse(move, move === PASS ? this.pass() : this.place({ square: move }));
    }
    return this;
  }

  /** The same for a format that says whose move it is. */
  playAs(seat: Seat, move: number): void {
    if (move === PASS || this.refused || this.board.over || seat === this.board.mover) this.play([move]);
    else this.refuse(move, 'not-your-turn');
  }

  replayed(): Replayed<Board, Placement> {
    const { board, refused, passes } = this;
    const shares = board.over ? reversi.outcome(board) : [0, 0];
    const winners = [0, 1].filter((seat) => shares[seat] > 0);
    return {
      line: this.line,
      options: OPTIONS,
      names: this.names,
      event: this.event,
      refusedMove: this.refusedMove,
      seats: 2,
      steps: this.steps,
      report: { winners, discs: board.discs.map(countDiscs), passes, ...(refused && { refused }) },
    };
  }

  private refuse(move: number, reason: string | undefined): void {
    if (!reason) return;
    this.refused = { at: this.steps.length, reason };
    this.refusedMove = move === PASS ? 'pass' : squareName(move);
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
