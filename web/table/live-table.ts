import { signal } from '@preact/signals';
import {
  type LogEntry,
  type Note,
  playedSteps,
  Scoresheet,
  type SeatView,
  type Session,
  type Standing,
  type Table,
  type Terms,
} from '../../channel/index.ts';
import { has, type SeatLook } from '../../src/index.ts';
import { Trace } from '../inspector/trace.ts';
import { partsOf, type Title } from '../platform/catalogue.ts';
import { Moves } from './moves.ts';

export const CHAT_TOPIC = 'chat';
/** A table opens with only this much of its log, so that a long game opens as fast as a short one. */
const RECENT_ENTRIES = 128;
export const RECENT_STEPS = 32;
/** Drawing the page would hold up a step that is being signed, so it waits this long for the step. */
const PATIENCE_MS = 50;

/** What the page has seen of a game that is open at this device, across all the seats held here. */
export class LiveTable {
  readonly sheet: Scoresheet;
  readonly moves: Moves;
  readonly trace = new Trace();
  readonly chat: Note[] = [];
  /** What `loadEarlier` found, which is not news. */
  earlierChat: Note[] = [];
  hasEarlier = false;
  readonly terms: Terms;
  readonly names: readonly string[];
  readonly looks: readonly SeatLook[];
  readonly sessions: readonly Session[];
  /** The sessions that people play. */
  readonly people: readonly Session[];
  private readonly revision = signal(0);
  private postponed?: ReturnType<typeof setTimeout>;

  private constructor(
    readonly table: Table,
    readonly title: Title,
  ) {
    this.sessions = table.sessions;
    const people = this.sessions.filter(({ record }) => !record.bot);
    this.people = people.length > 0 ? people : this.sessions;
    this.terms = this.sessions[0].record.terms;
    this.names = this.standing.names;
    this.looks = this.names.map((_, seat) => title.guide.seat(seat, this.terms.options));
    this.sheet = new Scoresheet(title.game);
    this.moves = new Moves(title.guide, this.names);
  }

  /** Follows the table's sessions until `stop` is aborted. */
  static async follow(table: Table, title: Title, stop: AbortSignal): Promise<LiveTable> {
    const live = new LiveTable(table, title);
    const stops = live.sessions.flatMap((session) => [
      ...live.trace.follow(session),
      // The table changes next, and the step after this one gets its own time.
      session.on('step', (step) => live.sheet.add(step) && live.endWait()),
      session.on('note', (note) => live.isNewChat(note) && live.chat.push(note)),
    ]);
    stops.push(table.subscribe(() => live.tableChanged()));
    stop.addEventListener('abort', () => {
      for (const stopListening of stops) stopListening();
    });
    const recent = await live.furthest.log(RECENT_ENTRIES);
    live.sheet.read(recent);
    // Notes that arrived while the log was being read are the newer ones.
    live.chat.unshift(...live.unknownChat(recent));
    live.hasEarlier = recent.length === RECENT_ENTRIES;
    // Chat, or steps that were taken back, may fill the end of the log.
    if (live.sheet.recent(RECENT_STEPS).length < RECENT_STEPS) await live.loadEarlier();
    return live;
  }

  get standing(): Standing {
    return this.table.state.standing;
  }

  /** A session that still follows the game. One whose seat is out stays at the turn when it left. */
  get furthest(): Session {
    return [...this.people, ...this.sessions].find(({ view }) => !has(view.out, view.seat)) ?? this.people[0];
  }

  get isLocal(): boolean {
    return this.sessions.length === this.names.length;
  }

  get hasSecrets(): boolean {
    return (this.title.game.secrets ?? partsOf(this.title.name).secrets) !== undefined;
  }

  /** Has the calling component drawn again at every change. Its props alone don't, since they stay the same objects. */
  track(): number {
    return this.revision.value;
  }

  /** Reads the steps and the chat that came before those that the table opened with. */
  async loadEarlier(): Promise<void> {
    if (!this.hasEarlier) return;
    const log = await this.furthest.log();
    this.sheet.read(log);
    this.earlierChat = this.unknownChat(log);
    this.hasEarlier = false;
    this.changed();
  }

  private unknownChat(log: readonly LogEntry[]): Note[] {
    return log.filter((entry) => entry.type === 'note').filter((note) => this.isNewChat(note));
  }

  private isNewChat({ topic, seat, serial }: Note): boolean {
    return topic === CHAT_TOPIC && !this.chat.some((known) => known.seat === seat && known.serial === serial);
  }

  /** Whether the seat is in a step that needs nobody's decision, with no co-signed move to show first. */
  private isUnderWay({ phase, pending, step, ending, turn }: SeatView): boolean {
    if (phase !== 'playing' || ending) return false;
    const isAutomatic = step !== 'play' && step !== 'seal';
    return pending !== undefined || (isAutomatic && this.sheet.history[turn - 1]?.kind !== 'play');
  }

  private tableChanged(): void {
    const watched = this.table.state.spectator?.state.entries;
    const unseen = watched?.filter(
      (entry) => entry.type === 'step' && entry.turn >= this.sheet.history.length,
    );
    for (const step of playedSteps(this.title.game, unseen ?? [])) this.sheet.add(step);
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
}
