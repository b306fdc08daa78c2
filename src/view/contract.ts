import type { Played } from '../engine/played.ts';
import type { SeatLook } from '../parts/guide.ts';
import type { Options } from '../parts/options.ts';
import type { OpeningsIn } from '../parts/secrets.ts';
import type { Seat, SeatSet } from '../subset/seats.ts';

/** All that a view may show. */
export interface Scene<State = unknown, Input = unknown, Opening = unknown> {
  readonly state: State;
  readonly turn: number;
  /** The seat at this device; undefined for a spectator, or behind the hot-seat curtain. */
  readonly viewer?: Seat;
  /** By seat: the viewer's own opening in play, and any that were shared in a replay. */
  readonly openings: readonly (Opening | undefined)[];
  /** In a replay with its fog lifted: the same for any earlier state. */
  readonly openingsIn?: OpeningsIn<Opening>;
  /** Whether the viewer may make a choice now. */
  readonly canChoose: boolean;
  /** The seats that have yet to decide. */
  readonly thinking: SeatSet;
  /** The game has ended here, perhaps by a resignation or a draw that the state does not show. */
  readonly isStopped?: boolean;
  /** The steps since the last scene, to animate. Empty after a jump or a reload. */
  readonly steps: readonly Played<State, Input>[];
  /** The latest step of kind `play` up to this turn, so that the last move is marked after a jump too. */
  readonly lastPlay?: Played<State, Input>;
  /** Likewise, the latest step with a roll. */
  readonly lastRoll?: Played<State, Input>;
  /** Likewise, the step that opened the last seals before that roll. */
  readonly lastReveal?: Played<State, Input>;
  /** In a review, where the last move was a mistake: the input that would have been better. */
  readonly better?: Input;
}

export type Sound = 'move' | 'capture' | 'throw' | 'hide' | 'refuse';

/** An unfinished choice of the scene's viewer, as JSON. It outlasts a reload, and no other seat or tab can read it. */
export interface DraftStore {
  save(draft: unknown): void;
  /** What was saved last in this game, perhaps many turns ago. */
  load(): unknown;
}

/** What the page gives a view. */
export interface ViewHost<Choice = unknown> {
  /** The view fills this element, and follows its size. */
  readonly element: HTMLElement;
  readonly options: Options;
  readonly seats: readonly SeatLook[];
  readonly reducedMotion: boolean;
  /** Absent in a replay, and in a page of one's own that keeps none. */
  readonly drafts?: DraftStore;
  /** Plays a choice. Resolves false if it was refused; the page then says why. */
  play(choice: Choice): Promise<boolean>;
  /** Shows and announces a sentence that helps right now; an empty one clears it. */
  hint(text: string): void;
  sound(sound: Sound): void;
}

export interface BoardView<State = unknown, Input = unknown, Opening = unknown> {
  /** Takes the new scene at once. The view queues its own animations, and resolves when they have ended. */
  show(scene: Scene<State, Input, Opening>): Promise<void>;
  destroy(): void;
}

/** The default export of a game's `view.ts`. */
export interface View<State = unknown, Input = unknown, Opening = unknown, Choice = unknown> {
  mount(host: ViewHost<Choice>): Promise<BoardView<State, Input, Opening>>;
}
