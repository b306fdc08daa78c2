import { asClientError, ClientError } from '../../model/client-error.ts';
import type { StoredSummary } from '../../model/summary.ts';
import type { NextTable, StartedRecord } from '../../model/table-record.ts';
import type { Lease } from '../../store/table-store.ts';
import { nextFlagFall } from '../life/game-clocks.ts';
import { hasStakedSecrets } from '../life/keys.ts';
import type { Done, Job, Life, TableEffect, TableEvent, Visit } from '../life/life.ts';
import { isStarted, recordOf } from '../life/phases.ts';
import { upgradeSummary } from '../life/summary.ts';
import { type Origin, openLife, transition } from '../life/transition.ts';
import type { Platform, Venue } from '../platform.ts';
import { workOnKeys } from './key-work.ts';
import { Listing } from './listing.ts';
import { type GameLoader, gameLoader } from './load-game.ts';
import { Rendezvous } from './rendezvous.ts';
import { Seats } from './seats.ts';
import { checkStart, draftStart, vetProposal } from './terms-work.ts';

const TICK_MS = 1000;
/** Lobby messages past this are dropped while a slow write holds the queue up. */
const MAX_WAITING = 256;

export interface RunnerParts {
  readonly platform: Platform;
  readonly venue: Venue;
  readonly source: { readonly visit: Visit } | { readonly lease: Lease; readonly summary: StoredSummary };
  readonly isAttended: boolean;
  openRematch(record: StartedRecord, invitation?: Uint8Array): Promise<NextTable>;
  onChange(life: Life): void;
  onListed(): void;
}

function originOf({ source }: RunnerParts): Origin {
  return 'visit' in source
    ? source
    : { record: source.lease.record, remembered: upgradeSummary(source.summary).standing };
}

/** Feeds events to a table's life one at a time, and does their effects, storing first. */
export class TableRunner {
  life: Life;
  seats?: Seats;
  /** Set once the table has stopped. It resolves when all is closed, and the lease is released. */
  closed?: Promise<void>;
  readonly rendezvous = new Rendezvous((event) => this.post(event));
  readonly #parts: RunnerParts;
  readonly #listing: Listing;
  readonly #loadGame: GameLoader;
  readonly #queue: { event: TableEvent; settle(error?: ClientError): void }[] = [];
  #ticker?: ReturnType<typeof setInterval>;
  #alarm?: ReturnType<typeof setTimeout>;
  #isDraining = false;

  constructor(parts: RunnerParts) {
    this.#parts = parts;
    this.#loadGame = gameLoader(parts.platform);
    this.life = openLife(originOf(parts), Date.now(), parts.isAttended, parts.platform.botPatience);
    this.#listing = new Listing({
      ...('lease' in parts.source && parts.source),
      store: parts.platform.store,
      onListed: parts.onListed,
      onLease: (lease) => {
        lease.yields = !this.life.isAttended;
        lease.onLost = () =>
          this.post({
            type: 'stop',
            error: new ClientError('elsewhere', 'This game was taken over by another tab or program.'),
          });
      },
    });
  }

  /** Goes to where the others are, and takes the table's first event. */
  async start(first: TableEvent): Promise<void> {
    const { platform, venue, source } = this.#parts;
    const record = recordOf(this.life.phase);
    const visit =
      'visit' in source
        ? source.visit
        : record?.meeting && { ...record.meeting, id: record.id, identity: record.held[0].identity };
    try {
      if (visit && first.type !== 'stop') await this.rendezvous.enter(platform, venue, visit, this.life);
    } catch (error) {
      await this.stop(asClientError(error));
      throw error;
    }
    if (!this.closed) this.#ticker = setInterval(() => this.post({ type: 'tick' }), TICK_MS);
    await this.request(first);
  }

  post(event: TableEvent, settle: (error?: ClientError) => void = () => {}): void {
    if (event.type === 'message' && this.#queue.length >= MAX_WAITING) return;
    this.#queue.push({ event, settle });
    if (!this.#isDraining) void this.#drain();
  }

  /** Resolves when the event is stored and its effects are done. */
  request(event: TableEvent): Promise<void> {
    return new Promise((resolve, reject) => this.post(event, (error) => (error ? reject(error) : resolve())));
  }

  async stop(error: ClientError): Promise<void> {
    await this.request({ type: 'stop', error }).catch(() => {});
  }

  async #drain(): Promise<void> {
    this.#isDraining = true;
    for (let queued = this.#queue.shift(); queued; queued = this.#queue.shift()) {
      const { event, settle } = queued;
      try {
        const { life, effects } = transition(this.life, event, Date.now());
        const [first] = effects;
        if (first?.type === 'refused') {
          settle(first.error);
          continue;
        }
        if (first?.type === 'store') await this.#listing.save(first.record, life);
        this.life = life;
        const performing = effects.map((effect) => this.#perform(effect)).filter(Boolean);
        this.#follow(life);
        if (performing.length > 0) await Promise.all(performing);
        settle();
      } catch (thrown) {
        const error = asClientError(thrown);
        settle(error);
        if (event.type === 'done') this.post({ type: 'failed', job: event.job, error });
        else if (event.type !== 'fault') this.post({ type: 'fault', error });
      }
    }
    this.#isDraining = false;
  }

  #follow(life: Life): void {
    const { phase, isAttended } = life;
    if (this.#listing.lease) this.#listing.lease.yields = !isAttended;
    if (isStarted(phase))
      this.rendezvous.bind(phase.record, 'outcome' in phase && phase.outcome !== undefined);
    this.rendezvous.expectKeys(life);
    this.rendezvous.postbox?.follow(life);
    this.#listing.describeSoon(life);
    this.#setAlarm(life);
    this.#parts.onChange(life);
  }

  /** A clock that runs out does not wait for the next tick. */
  #setAlarm({ phase, now }: Life): void {
    clearTimeout(this.#alarm);
    const wait = 'views' in phase ? nextFlagFall(phase) - now : Infinity;
    if (wait > 0 && wait <= TICK_MS) this.#alarm = setTimeout(() => this.post({ type: 'tick' }), wait);
  }

  #perform(effect: TableEffect): Promise<void> | undefined {
    if (effect.type === 'tell') this.rendezvous.tell(effect.to, effect.message);
    if (effect.type === 'begin') {
      this.#work(effect).then(
        (done) => this.post({ type: 'done', ...done }),
        (error) => this.post({ type: 'failed', job: effect.job, error: asClientError(error) }),
      );
    }
    // Where the other seat has moved meanwhile, there is nothing left to claim.
    if (effect.type === 'claim' || effect.type === 'put-out') {
      const session = this.seats?.sessions.find(({ view }) => view.seat === effect.seat);
      void (effect.type === 'claim' ? session?.claim() : session?.putOut(effect.seats))?.catch(() => {});
    }
    if (effect.type === 'flag') return this.seats?.flag(effect.seat);
    if (effect.type === 'rewind') return this.seats?.rewind(effect.turn);
    if (effect.type !== 'close') return undefined;
    this.closed = this.#close(effect.removes);
    return this.closed;
  }

  async #work(job: Job): Promise<Done> {
    const { platform, venue, openRematch } = this.#parts;
    switch (job.job) {
      case 'vet':
        await vetProposal(platform, venue, job.proposal, job.seats);
        // To save time while the player reads. A failure comes up again in the job that needs the prover.
        if (hasStakedSecrets(job.proposal)) this.#loadGame(job.proposal).catch(() => {});
        return { job: job.job };
      case 'keys':
        return workOnKeys(this.#loadGame, job);
      case 'check':
        await checkStart(platform, venue, job);
        return { job: job.job };
      case 'draft':
        return { job: job.job, start: await draftStart(platform, venue, job.record) };
      case 'rematch':
        return { job: job.job, next: await openRematch(job.record, job.invitation) };
    }
    this.seats ??= new Seats(
      platform,
      venue,
      job.record,
      this.#listing.lease as Lease,
      this.#loadGame,
      (views) => this.post({ type: 'views', views }),
    );
    const { seats } = this;
    if (job.job === 'join' || job.job === 'halt') {
      await (job.job === 'join'
        ? seats.open(this.rendezvous.transports(job.record), this.rendezvous.postbox)
        : seats.close());
      return { job: job.job, views: seats.views };
    }
    await seats[job.job === 'reserve' ? 'fund' : job.job]();
    return { job: job.job };
  }

  async #close(removes: boolean): Promise<void> {
    clearInterval(this.#ticker);
    await this.seats?.close();
    await this.rendezvous.close();
    await this.#listing.close(removes);
  }
}
