import type { Game, GameKit, Secrets } from '../../src/index.ts';

/** The types that a game gives its sessions. These are of any game. */
export interface GameTypes {
  readonly state: unknown;
  /** What a player picks: the game's input, or with secrets whatever `conceal` takes. */
  readonly choice: unknown;
  readonly opening: unknown;
}

export type TypesOf<Kit extends GameKit> = (Kit extends { secrets: object } ? Kit : Kit['game']) extends {
  secrets: Secrets<infer State, infer _Input, infer Opening, infer Choice>;
}
  ? { state: State; choice: Choice; opening: Opening | undefined }
  : Kit extends { game: Game<infer State, infer Input> }
    ? { state: State; choice: 'secrets' extends keyof Kit ? unknown : Input; opening: unknown }
    : GameTypes;
