import type { BotLevel, Options, Seat, SeatSet } from '../../src/index.ts';
import type { GameTypes } from '../model/game-types.ts';
import type { WINDOWS, Windows } from '../model/proposal.ts';
import type { Standing } from '../model/standing.ts';
import type { GameQuery, GameSummary } from '../model/summary.ts';
import type { Terms, TimeControl } from '../model/terms.ts';
import type { Pairing } from '../network/pasted-carrier.ts';
import type { LogEntry } from '../protocol/log.ts';
import type { FaultKind } from '../session/saboteur.ts';
import type { Session } from '../session/session.ts';
import type { Spectator } from '../spectate/spectator.ts';
import type { Outlook } from '../table/life/outlook.ts';

/** `me` may stand more than once, for hot-seat play. A number is a bot's level. */
export type SeatPlan = 'me' | 'open' | BotLevel;

export interface TablePlan {
  readonly game: string;
  readonly options?: Options;
  /** With no `open` seat the game is local: it starts at once, and uses no relay. */
  readonly seats: readonly SeatPlan[];
  /** For the `me` seats: one name, or a name by seat. */
  readonly name: string | readonly string[];
  /** Wei a seat. Above zero it needs the chain. */
  readonly stake?: bigint;
  /** Default: on for a stake, and for a table with open seats whose server has a devnet. With no stake, no other chain is used. */
  readonly chain?: boolean;
  /** Default: `live`. */
  readonly windows?: keyof typeof WINDOWS | Windows;
  /** For a live game with no stake. It then has no chain either. */
  readonly clock?: TimeControl;
  /** Wait for `start()`. By default the game starts when the last seat is taken. */
  readonly manualStart?: boolean;
  /** No server: two seats meet by pasting `state.paste` to each other, and play with no chain. */
  readonly pasted?: boolean;
  /** Steps to play before anyone chooses, each as inputs by seat. For a local game with no chain, chance or secrets. */
  readonly prelude?: readonly (readonly unknown[])[];
}

/** A new object at each change. */
export interface TableState<Types extends GameTypes = GameTypes> extends Outlook {
  /** Pasted games: the text to send to the other player, while there is no connection. */
  readonly paste?: string;
  readonly pairing?: Pairing;
  /** Who has asked for a rematch. Once all have, `next` is the new table: `client.reopen(next.id)` keeps it open. */
  readonly rematch: { readonly wanted: SeatSet; readonly next?: Table<Types> };
  /** While every seat held here is out: the rest of the game, as a spectator sees it. */
  readonly spectator?: Spectator;
}

/** This client's place at one game. Methods reject with a `ClientError`. */
export interface Table<Types extends GameTypes = GameTypes> {
  /** Names the game in the store. A guest's is stored from `accept` on. */
  readonly id: string;
  readonly state: TableState<Types>;
  /** One for each seat held here, bots too, in seat order. Empty until `playing`. */
  readonly sessions: readonly Session<Types>[];
  subscribe(listener: (state: TableState<Types>) => void): () => void;
  /** Rejects with the table's error if it stops first. */
  until(isReached: (state: TableState<Types>) => boolean): Promise<TableState<Types>>;
  /** Guest: takes a seat, the first open one unless given. With `bot`, a bot plays it. */
  accept(name: string, choice?: { readonly seat?: Seat; readonly bot?: BotLevel }): Promise<void>;
  /** Until a stake is deposited: a guest gives up its seat, a host cancels the table. The game is deleted. */
  leave(): Promise<void>;
  /** Host, before the start: opens a guest's or a bot's seat again. */
  free(seat: Seat): Promise<void>;
  addBot(seat: Seat, level: BotLevel): Promise<void>;
  start(): Promise<void>;
  /** Tries again what `state.error` holds up, such as a payment that the wallet refused. */
  retry(): void;
  /** In a pasted game: takes the guest's reply at the host, and a new invitation at the guest. */
  answer(text: string): Promise<void>;
  /** Opens a dispute against seats that keep this client's players waiting. */
  claim(): Promise<void>;
  /** Where people take turns at one device: stops the game clocks of those who are waiting for it. */
  cover(seats: SeatSet): void;
  /** After the game: asks for, or agrees to, the same game with the seats moved round by one. */
  rematch(): Promise<void>;
  /** A local game with no chain: goes back to that turn (see `undoTurn`), and replaces `sessions`. */
  undo(turn: number): Promise<void>;
  /** A local game with a chain: makes a seat misbehave at its next chance, to show a dispute. */
  misbehave(seat: Seat, kind: FaultKind): Promise<void>;
  /** Opens the game to spectators, and returns their link. */
  watchLink(): Promise<string>;
  /** A file with this client's keys and secrets, for `importSeat`. This client never plays the game again. */
  exportSeat(): Promise<Uint8Array>;
  /** Call once for each time that the client handed this table out. The game stays in the store. */
  close(): Promise<void>;
}

/** A stored game's public record, for replay and transcripts. */
export interface GameHistory {
  readonly terms: Terms;
  readonly entries: readonly LogEntry[];
  readonly standing: Standing;
}

/** `Types` follow from what the platform's `loadKit` gives. */
export interface Client<Types extends GameTypes = GameTypes> {
  host(plan: TablePlan): Promise<Table<Types>>;
  /**
   * Opens a share link, or a pasted invitation. If the store has a seat at that table which no other tab
   * holds, that seat is reopened; otherwise this is a new guest.
   */
  open(link: string): Promise<Table<Types>>;
  /** Rejects with the code `elsewhere` while another tab holds the game, unless told to take it over. */
  reopen(id: string, options?: { readonly takeOver?: boolean }): Promise<Table<Types>>;
  spectate(watchLink: string): Promise<Spectator>;
  /** Newest first. */
  list(query?: GameQuery): Promise<GameSummary[]>;
  /** Calls back when a game that this client holds changes in the list. */
  subscribe(listener: () => void): () => void;
  history(id: string): Promise<GameHistory>;
  /** What `host` takes to set a table like a stored one. Other clients' seats are open. */
  planOf(id: string): Promise<TablePlan>;
  /** Keeps every lobby, and every game by link or with a chain, open in the background, unless a tab has it. Returns the way to stop. */
  guard(): () => void;
  /** Returns the new game's id. */
  importSeat(file: Uint8Array): Promise<string>;
  /** The file of a `moved` game once more, in case the first was lost before it was imported. */
  exportAgain(id: string): Promise<Uint8Array>;
  /** Refuses a game that may still hold money. */
  delete(id: string): Promise<void>;
  close(): Promise<void>;
}
