import type { Played } from '../engine/played.ts';
import type { Entropy } from '../engine/random.ts';
import type { Options } from './options.ts';

/** One game of a file, run by the rules alone. */
export interface Replayed<State = unknown, Input = unknown, Opening = unknown> {
  /** The line of the file on which the game starts, from 1. A binary file has none, and gives 0. */
  readonly line: number;
  /** As the file has them: the players by seat, and the event. They may hold any characters. */
  readonly names?: readonly (string | undefined)[];
  readonly event?: string;
  /** The move that `report.refused` is about, as players write it. */
  readonly refusedMove?: string;
  readonly options: Options;
  readonly seats: number;
  /** `play`, `chance` and `forfeit` steps of the game itself, below the engine's commitments and seals. */
  readonly steps: readonly ReplayedStep<State, Input, Opening>[];
  /** What `countersign replay --json` prints: `winners`, `refused`, and the game's own fields. */
  readonly report: {
    readonly winners: readonly number[];
    readonly refused?: { at: number; reason: string };
  } & Record<string, unknown>;
}

export interface ReplayedStep<State = unknown, Input = unknown, Opening = unknown>
  extends Pick<Played<State, Input>, 'inputs' | 'roll' | 'forfeited'> {
  readonly before: State;
  readonly after: State;
  /** Each seat's opening after the step, in a game with hidden state. */
  readonly openings?: readonly Opening[];
}

/** Reads the files in which a game is written down. */
export interface Notation<State = unknown, Input = unknown, Opening = unknown> {
  /** Throws a `NotationError` at the first thing that can't be read. An illegal move is reported, not thrown. */
  replay(text: string, entropy: Entropy): Iterable<Replayed<State, Input, Opening>>;
  /** The same for a text that comes in pieces, so that a large file is never held whole. */
  replayPieces?(pieces: Iterable<string>, entropy: Entropy): Iterable<Replayed<State, Input, Opening>>;
  /** A format that is not text. `fits` is given the start of a file. */
  readonly binary?: {
    fits(start: Uint8Array): boolean;
    replay(bytes: Uint8Array): Iterable<Replayed<State, Input, Opening>>;
  };
  /** A game's moves as text that `replay` reads. */
  write?(steps: readonly Pick<Played<State, Input>, 'inputs'>[]): string;
  /** The position as text, for a terminal. */
  print(state: State): string;
}

export class NotationError extends SyntaxError {
  /** Line 0 stands for the whole file. */
  constructor(line: number, problem: string) {
    super(line === 0 ? problem : `Line ${line}: ${problem}`);
  }
}
