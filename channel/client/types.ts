import type { Hex } from 'viem';
import type { BotLevel, GameKit, Knowledge, Options, Position, Seat, SeatSet } from '../../src/index.ts';
import type { Prover } from '../../src/proving/prover.ts';
import type { ClientError } from '../model/client-error.ts';
import type { Manifest } from '../model/manifest.ts';
import type { LobbySeat, Proposal, WINDOWS, Windows } from '../model/proposal.ts';
import type { Purse } from '../model/purse.ts';
import type { ChainAccess, Server } from '../model/server-config.ts';
import type { Awaitable, Ed25519 } from '../model/signing/ed25519.ts';
import type { GameQuery, GameStatus, GameSummary } from '../model/summary.ts';
import type { Terms } from '../model/terms.ts';
import type { Pairing } from '../network/pasted-carrier.ts';
import type { PeerConstructor } from '../network/peer.ts';
import type { LogEntry } from '../protocol/log.ts';
import type { FaultKind } from '../session/saboteur.ts';
import type { Session } from '../session/session.ts';
import type { Store } from '../store/table-store.ts';

/** What a client needs from the place where it runs. */
export interface Platform {
  readonly store: Store;
  readonly ed25519: Ed25519;
  readonly manifest: Manifest;
  /** The server that hosts this client's tables. Without one, it hosts local and pasted games only. */
  readonly server?: Server;
  readonly WebSocket: typeof WebSocket;
  /** simple-peer's constructor. Without it, everything goes through the relay. */
  readonly Peer?: PeerConstructor;
  /** Pays stakes and gas on that chain, and receives the winnings. Asked again for each game. */
  purse?(chain: ChainAccess): Awaitable<Purse>;
  /** Rejects for a game that this build does not have. */
  loadKit(game: string): Promise<GameKit>;
  /** Called only for a game with circuits. Spectators use it to verify. */
  loadProver?(game: string): Promise<Prover | undefined>;
  chooseForBot?(game: string, known: Knowledge, level: BotLevel): unknown;
  /** Seconds after which a bot in a game with a chain claims it from seats that keep it waiting. */
  readonly botPatience?: number;
}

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
  /** Default: on for a stake, and for a table with open seats whose server has a chain. */
  readonly chain?: boolean;
  /** Default: `live`. */
  readonly windows?: keyof typeof WINDOWS | Windows;
  /** Wait for `start()`. By default the game starts when the last seat is taken. */
  readonly manualStart?: boolean;
  /** No server: two seats meet by pasting `state.paste` to each other, and play with no chain. */
  readonly pasted?: boolean;
}

/**
 * - `searching`: the link is open, and the host has not answered yet.
 * - `invited`: the proposal is here; `accept` or `leave`.
 * - `waiting`: this client has a seat, and others are still open.
 * - `starting`: checking the terms, loading the prover and funding the account.
 * - `playing`: `sessions` are open. Their views tell the rest, to the game's end and after it.
 * - `stopped`: see `error`. With the code `elsewhere`, `client.reopen(id, { takeOver: true })` gets it back.
 */
export type TablePhase = 'searching' | 'invited' | 'waiting' | 'starting' | 'playing' | 'stopped';

/** A new object at each change. */
export interface TableState {
  readonly phase: TablePhase;
  readonly role: 'host' | 'guest';
  /** As in the list of games. */
  readonly status: GameStatus;
  /** The share link. None for a local or pasted game. */
  readonly link?: string;
  /** Known from `invited` on. */
  readonly proposal?: Proposal;
  readonly seats: readonly LobbySeat[];
  /** The seats that people play at this client. */
  readonly mine: readonly Seat[];
  /** From `starting` on. */
  readonly terms?: Terms;
  readonly channelId?: Hex;
  /** Whether the relay, or the pasted connection, is up. Always true for a local game. */
  readonly connected: boolean;
  /** Pasted games: the text to send to the other player, while there is no connection. */
  readonly paste?: string;
  readonly pairing?: Pairing;
  /** Who has asked for a rematch. Once all have, `next` is the new table: `client.reopen(next.id)` keeps it open. */
  readonly rematch: { readonly wanted: SeatSet; readonly next?: Table };
  /** Why the table has stopped. In another phase: what holds it up, until `retry` or a later attempt works. */
  readonly error?: ClientError;
}

/** This client's place at one game. Methods reject with a `ClientError`. */
export interface Table {
  /** Names the game in the store. A guest's is stored from `accept` on. */
  readonly id: string;
  readonly state: TableState;
  /** One for each seat held here, bots too, in seat order. Empty until `playing`. */
  readonly sessions: readonly Session[];
  subscribe(listener: (state: TableState) => void): () => void;
  /** Rejects with the table's error if it stops first. */
  until(isReached: (state: TableState) => boolean): Promise<TableState>;
  /** Guest: takes a seat, the first open one unless given. With `bot`, a bot plays it. */
  accept(name: string, choice?: { readonly seat?: Seat; readonly bot?: BotLevel }): Promise<void>;
  /** Until a stake is paid: a guest gives up its seat, a host cancels the table. The game is deleted. */
  leave(): Promise<void>;
  /** Host, before the start: opens a guest's or a bot's seat again. */
  free(seat: Seat): Promise<void>;
  addBot(seat: Seat, level: BotLevel): Promise<void>;
  start(): Promise<void>;
  /** Tries again what `state.error` holds up, such as a payment that the wallet refused. */
  retry(): void;
  /** In a pasted game: takes the guest's reply at the host, and a new invitation at the guest. */
  answer(text: string): Promise<void>;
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

export interface SpectatorState {
  /** `watching` needs a player online; `searching` keeps what was seen so far. */
  readonly phase: 'searching' | 'watching' | 'stopped';
  readonly terms?: Terms;
  /** Verified entries, in order, with no chat. */
  readonly entries: readonly LogEntry[];
  /** The latest verified state. */
  readonly position?: Position;
  readonly error?: ClientError;
}

export interface Spectator {
  readonly state: SpectatorState;
  subscribe(listener: (state: SpectatorState) => void): () => void;
  close(): void;
}

/** A stored game's public record, for replay and transcripts. */
export interface GameHistory {
  readonly terms: Terms;
  readonly entries: readonly LogEntry[];
}

export interface Client {
  host(plan: TablePlan): Promise<Table>;
  /**
   * Opens a share link, or a pasted invitation. If the store has a seat at that table which no other tab
   * holds, that seat is reopened; otherwise this is a new guest.
   */
  open(link: string): Promise<Table>;
  /** Rejects with the code `elsewhere` while another tab holds the game, unless told to take it over. */
  reopen(id: string, options?: { readonly takeOver?: boolean }): Promise<Table>;
  spectate(watchLink: string): Promise<Spectator>;
  /** Newest first. */
  list(query?: GameQuery): Promise<GameSummary[]>;
  /** Calls back when a game that this client holds changes in the list. */
  subscribe(listener: () => void): () => void;
  history(id: string): Promise<GameHistory>;
  /** Keeps every running game with a chain open in the background, unless a tab has it. Returns the way to stop. */
  guard(): () => void;
  /** Returns the new game's id. */
  importSeat(file: Uint8Array): Promise<string>;
  /** The file of a `moved` game once more, in case the first was lost before it was imported. */
  exportAgain(id: string): Promise<Uint8Array>;
  /** Refuses a game that may still hold money. */
  delete(id: string): Promise<void>;
  close(): Promise<void>;
}
