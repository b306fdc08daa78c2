import { signal } from '@preact/signals';
import type { Table } from '../../channel/client/types.ts';
import type { Receipt } from '../../channel/model/chain-port.ts';
import type { Terms } from '../../channel/model/terms.ts';
import type { LogEntry, Note, StepEntry } from '../../channel/protocol/log.ts';
import type { Session } from '../../channel/session/session.ts';
import type { SeatView } from '../../channel/session/view.ts';
import { type PlayedEntry, playedSteps } from '../../channel/transcript/history.ts';
import { OPENINGS_TOPIC } from '../../channel/transcript/openings.ts';
import { stepKind } from '../../src/engine/steps.ts';
import type { Played, Seat } from '../../src/index.ts';
import type { SeatLook } from '../../src/parts/guide.ts';
import { partsOf, type Title } from '../platform/catalogue.ts';
import { MoveClock } from './move-clock.ts';
import { Moves } from './moves.ts';

export const CHAT_TOPIC = 'chat';
const DEBUG_LINES = 200;
/** A table opens with only this much of its log, so that a long game opens as fast as a short one. */
const RECENT_ENTRIES = 128;
const RECENT_STEPS = 32;
/** Drawing the page would hold up a step that is being signed, so it waits this long for the step. */
const PATIENCE_MS = 50;

/** What the page has seen of a game that is open at this device, across all the seats held here. */
export class Match {
  /** Step `i` leads to turn `i + 1`. The first steps are missing while `hasEarlier`. */
  readonly history: (Played | undefined)[] = [];
  /** By turn. */
  readonly entries: StepEntry[] = [];
  /** By turn: milliseconds from a choice made here until its step was firm. */
  readonly timings = new Map<number, number>();
  readonly chat: Note[] = [];
  /** What `loadEarlier` found, which is not news. */
  earlierChat: Note[] = [];
  hasEarlier = false;
  readonly moves: Moves;
  readonly receipts: Receipt[] = [];
  readonly debug: string[] = [];
  /** Seats that the inspector has told to misbehave. */
  readonly saboteurs = new Set<Seat>();
  readonly terms: Terms;
  readonly names: readonly string[];
  readonly looks: readonly SeatLook[];
  readonly sessions: readonly Session[];
  /** The sessions that people play. */
  readonly people: readonly Session[];
  readonly clock: MoveClock;
  /** Grows when a dispute has replaced steps that were already shown. */
  replacements = 0;
  private readonly revision = signal(0);
  private chosenAt?: number;
  private postponed?: ReturnType<typeof setTimeout>;

  private constructor(
    readonly table: Table,
    readonly title: Title,
  ) {
    this.sessions = table.sessions;
    const people = this.sessions.filter(({ record }) => !record.bot);
    this.people = people.length > 0 ? people : this.sessions;
    this.terms = this.sessions[0].record.terms;
    this.names = this.terms.seats.map(({ name }) => name);
    this.looks = this.names.map((_, seat) => title.guide.seat(seat, this.terms.options));
    this.moves = new Moves(title.guide, this.names);
    this.clock = new MoveClock(table.id, this.terms);
  }

  /** Follows the table's sessions until `stop` is aborted. */
  static async follow(table: Table, title: Title, stop: AbortSignal): Promise<Match> {
    const match = new Match(table, title);
    const stops = match.sessions.flatMap((session) => match.listenTo(session));
    stops.push(table.subscribe(() => match.changed()));
    stop.addEventListener('abort', () => {
      for (const stopListening of stops) stopListening();
    });
    const recent = await match.furthest.log(RECENT_ENTRIES);
    match.catchUp(recent);
    // Notes that arrived while the log was being read are the newer ones.
    match.chat.unshift(...match.unknownChat(recent));
    match.hasEarlier = recent.length === RECENT_ENTRIES;
    // Chat, or steps that were taken back, may fill the end of the log.
    if (match.recentSteps.length < RECENT_STEPS) await match.loadEarlier();
    match.clock.observe(match.furthest.view);
    return match;
  }

  /** A session that still follows the game. One whose seat is out stays at the turn when it left. */
  get furthest(): Session {
    return [...this.people, ...this.sessions].find(({ view }) => view.phase !== 'out') ?? this.people[0];
  }

  get recentSteps(): PlayedEntry[] {
    const first = Math.max(0, this.history.length - RECENT_STEPS);
    return this.history
      .slice(first)
      .flatMap((played, index) => (played ? [{ played, entry: this.entries[first + index + 1] }] : []));
  }

  get mine(): Seat[] {
    return this.people.map(({ record }) => record.seat);
  }

  get isLocal(): boolean {
    return this.sessions.length === this.names.length;
  }

  get hasSecrets(): boolean {
    return partsOf(this.title.name).secrets !== undefined;
  }

  /** Has the calling component drawn again at every change. Its props alone don't, since they stay the same objects. */
  track(): number {
    return this.revision.value;
  }

  botLevel(seat: Seat): Session['record']['bot'] {
    return (
      this.sessions.find(({ record }) => record.seat === seat)?.record.bot ??
      this.table.state.seats[seat]?.level
    );
  }

  async play(session: Session, choice: unknown): Promise<void> {
    this.chosenAt = performance.now();
    await session.play(choice).catch((error) => {
      this.chosenAt = undefined;
      throw error;
    });
  }

  /** Reads the steps and the chat that came before those that the table opened with. */
  async loadEarlier(): Promise<void> {
    if (!this.hasEarlier) return;
    const log = await this.furthest.log();
    this.catchUp(log);
    this.earlierChat = this.unknownChat(log);
    this.hasEarlier = false;
    this.changed();
  }

  /** Lifts the fog on every seat held here. */
  async shareOpenings(): Promise<void> {
    for (const session of this.sessions.filter(({ view }) => view.phase === 'closed')) {
      const isOwn = (entry: LogEntry): boolean =>
        entry.type === 'note' && entry.topic === OPENINGS_TOPIC && entry.seat === session.record.seat;
      // Others may have been away the first time, so only a game with no others is spared a repeat.
      if (!this.isLocal || !(await session.log()).some(isOwn)) await session.shareOpenings();
    }
  }

  private catchUp(log: readonly LogEntry[]): void {
    // Steps that arrived while the log was being read are the newer ones.
    for (const entry of log) if (entry.type === 'step' && entry.turn === 0) this.entries[0] = entry;
    for (const { entry, played } of playedSteps(this.title.game, log)) {
      this.entries[entry.turn] ??= entry;
      this.history[entry.turn - 1] ??= played;
    }
  }

  private unknownChat(log: readonly LogEntry[]): Note[] {
    return log.filter((entry) => entry.type === 'note').filter((note) => this.isNewChat(note));
  }

  private isNewChat({ topic, seat, serial }: Note): boolean {
    return topic === CHAT_TOPIC && !this.chat.some((known) => known.seat === seat && known.serial === serial);
  }

  /** Whether the seat is in a step that needs nobody's decision, with no co-signed move to show first. */
  private isUnderWay({ phase, pending, position, ending, turn }: SeatView): boolean {
    if (phase !== 'playing' || ending) return false;
    const isAutomatic = !['play', 'seal'].includes(stepKind(this.title.game, position));
    return pending !== undefined || (isAutomatic && this.history[turn - 1]?.kind !== 'play');
  }

  private viewChanged(): void {
    if (!this.sessions.some(({ view }) => this.isUnderWay(view))) this.changed();
    else this.postponed ??= setTimeout(() => this.changed(), PATIENCE_MS);
  }

  private endWait(): void {
    clearTimeout(this.postponed);
    this.postponed = undefined;
  }

  private changed(): void {
    this.endWait();
    this.revision.value++;
  }

  private listenTo(session: Session): (() => void)[] {
    let before = session.view;
    const seat = this.names[session.record.seat];
    return [
      session.on('change', (view) => {
        this.noteChange(seat, before, view);
        before = view;
        if (session === this.furthest) this.clock.observe(view);
        this.viewChanged();
      }),
      session.on('step', ({ entry, played }) => this.addStep(entry, played)),
      session.on('note', (note) => this.addNote(note)),
      session.on('refused', ({ reason, from }) =>
        this.trace(`${seat} refused a message from ${this.names[from]}: ${reason}`),
      ),
      session.on('transaction', (receipt) => {
        this.receipts.push(receipt);
        this.trace(`${seat} sent ${receipt.call}`);
      }),
    ];
  }

  private addStep(entry: StepEntry, played: Played): void {
    const known = this.entries[entry.turn];
    if (known?.state.join() === entry.state.join()) return;
    if (known) {
      this.entries.length = entry.turn;
      this.history.length = entry.turn - 1;
      this.replacements++;
    }
    this.entries[entry.turn] = entry;
    this.history[entry.turn - 1] = played;
    if (this.chosenAt !== undefined) this.timings.set(entry.turn, performance.now() - this.chosenAt);
    this.chosenAt = undefined;
    // The view changes next, and the step after this one gets its own time.
    this.endWait();
  }

  private addNote(note: Note): void {
    if (!this.isNewChat(note)) return;
    this.chat.push(note);
    this.changed();
  }

  private noteChange(seat: string, before: SeatView, view: SeatView): void {
    if (view.phase !== before.phase)
      this.trace(`${seat}: ${view.phase}, epoch ${view.epoch}, turn ${view.turn}`);
    if (view.routes.join() !== before.routes.join()) this.trace(`${seat}: routes ${view.routes.join(', ')}`);
    if (view.chainTrouble && !before.chainTrouble) this.trace(`${seat}: ${view.chainTrouble.message}`);
  }

  private trace(line: string): void {
    this.debug.push(`${new Date().toTimeString().slice(0, 8)} ${line}`);
    if (this.debug.length > DEBUG_LINES) this.debug.shift();
    this.changed();
  }
}
