import { type GameKit, type Seat, type SeatSet, seatsWith } from '../../src/index.ts';
import type { Call, ChainPort, ChainView } from '../model/chain-port.ts';
import type { OfferKind } from '../model/ending.ts';
import type { GameTypes, TypesOf } from '../model/game-types.ts';
import { RefusedError } from '../model/refused-error.ts';
import type { Ed25519 } from '../model/signing/ed25519.ts';
import type { Route, Transport } from '../model/transport.ts';
import { type Channel, type Effect, openChannel } from '../protocol/channel.ts';
import type { LogEntry } from '../protocol/log.ts';
import { matchOf } from '../protocol/match.ts';
import { decodeMessage, encodeMessage } from '../protocol/messages.ts';
import { statusOf } from '../protocol/status.ts';
import type { SeatRecord } from '../store/store.ts';
import { isOpeningsNote, type OpeningsNote, packOpenings } from '../transcript/openings.ts';
import { ChainPoller } from './chain-poller.ts';
import { Correspondence } from './correspondence.ts';
import { type Answering, seatCryptography } from './cryptography.ts';
import { Emitter } from './emitter.ts';
import { NoteCourier } from './note-courier.ts';
import { Player, type PlayerParts } from './player.ts';
import { ReadingPace } from './reading-pace.ts';
import { Runner } from './runner.ts';
import type { SeatView, SessionEvents } from './view.ts';

export interface SessionParts extends PlayerParts {
  readonly transport: Transport;
  readonly ed25519: Ed25519;
  /** Needed unless the terms' chain id is 0. */
  readonly chain?: ChainPort;
  /** Seconds of waiting for others after which the seat opens a dispute by itself. Never, by default. */
  readonly patience?: number;
  /** Milliseconds between rounds of resending and of reading the chain. */
  readonly tickMs?: number;
}

/** Unhandled messages past this are dropped, so that a flood can't fill memory or delay a refutation. */
const MAX_BACKLOG = 256;
/** How long a reopened seat waits for its first reading of the chain before it plays on without. */
const FIRST_READ_MS = 2000;

/** One seat of one channel: the protocol with its store, transport, chain and player. */
export class Session<Types extends GameTypes = GameTypes> {
  readonly record: SeatRecord;
  /** For whoever carries letters to and from the seats that the transport can't reach. */
  readonly mail: Correspondence;
  private readonly parts: SessionParts;
  private readonly runner: Runner;
  private readonly player: Player;
  private readonly courier: NoteCourier;
  private readonly poller?: ChainPoller;
  private readonly events = new Emitter<SessionEvents>();
  private shown?: SeatView;
  private routes: readonly Route[];
  private storeFailure?: Error;
  private readonly pace = new ReadingPace();
  /** Each ends one call of `until`, if it is time. */
  private readonly waits = new Set<() => void>();
  private isClosed = false;
  private disconnect?: () => void;

  private constructor(parts: SessionParts, answer: Answering) {
    const { kit, store, chain } = parts;
    const { terms, seat } = store.record;
    this.parts = parts;
    this.record = store.record;
    this.routes = terms.seats.map((_, other) => (other === seat ? 'local' : 'gone'));
    this.courier = new NoteCourier(store, parts.transport);
    this.player = new Player(parts, {
      request: (event) => this.runner.request(event),
      changed: () => this.publish(),
    });
    this.runner = new Runner(
      openChannel(matchOf(kit.game, terms), seat, store.saved, parts.patience),
      store,
      answer,
      {
        followUp: (channel) => this.player.follow(channel),
        // A seat's own move shows at once. What others did shows only once it is stored.
        storing: (channel) => channel.saved.firm === this.runner.channel.saved.firm && this.publish(channel),
        perform: (effect) => this.perform(effect),
        finished: (entries, calls, failure) => this.finished(entries, calls, failure),
      },
    );
    this.mail = new Correspondence(store, {
      channel: () => this.runner.channel,
      mayAnswer: () => this.mayAnswerMail(),
      // Most of a letter is known already, so a refusal is no news.
      handle: (message, from) =>
        this.runner.request({ type: 'message', message, from }).then(
          () => true,
          (error) => error !== this.storeFailure,
        ),
      changed: () => this.publish(),
    });
    this.poller =
      chain &&
      new ChainPoller(chain, {
        view: (view) => this.seeChain(view),
        receipt: (receipt) => this.events.emit('transaction', receipt),
        troubleChanged: () => this.publish(),
      });
  }

  static async open<Kit extends GameKit>(
    parts: SessionParts & { readonly kit: Kit },
  ): Promise<Session<TypesOf<Kit>>> {
    const { store, chain, prover, kit } = parts;
    if (store.record.terms.chainId !== 0 && !chain)
      throw new TypeError('These terms name a chain; give the session a port to it.');
    if (Object.keys(kit.game.circuits).length > 0 && !prover)
      throw new TypeError(`${kit.game.name} has circuits; give the session a prover.`);
    const session = new Session<TypesOf<Kit>>(
      parts,
      await seatCryptography(store.record, parts.ed25519, prover),
    );
    await session.start();
    return session;
  }

  get view(): SeatView<Types> {
    this.shown ??= this.viewOf(this.runner.channel);
    // The protocol knows no game's types, and decodes by this kit's schemas.
    return this.shown as SeatView<Types>;
  }

  /** Whether the session is handling an event, thinking, proving or talking to the chain. */
  get isBusy(): boolean {
    return this.runner.isBusy || this.player.isBusy || this.poller?.isBusy === true;
  }

  /** Returns the function that stops listening. */
  on<Name extends keyof SessionEvents>(
    name: Name,
    listener: (value: SessionEvents<Types>[Name]) => void,
  ): () => void {
    return this.events.on(name, listener as (value: SessionEvents[Name]) => void);
  }

  /** Rejects with a `RefusedError` if the session is closed first. */
  until(isReached: (view: SeatView<Types>) => boolean): Promise<SeatView<Types>> {
    return new Promise((resolve, reject) => {
      const check = (): void => {
        if (isReached(this.view)) resolve(this.view);
        else if (this.isClosed) reject(new RefusedError('session-closed'));
        else return;
        stop();
        this.waits.delete(check);
      };
      const stop = this.on('change', check);
      this.waits.add(check);
      check();
    });
  }

  /** Resolves when the input is stored and sent. This and the requests below reject with a `RefusedError`. */
  play(choice: Types['choice']): Promise<void> {
    return this.player.play(choice);
  }

  resign(): Promise<void> {
    return this.runner.request({ type: 'resign' });
  }

  /** Offers to end the game level, or accepts the standing offer. */
  async offer(kind: OfferKind): Promise<void> {
    if (kind === 'abort' && !this.view.canAbort) throw new RefusedError('already-begun');
    await this.runner.request({ type: 'offer', agrees: true });
  }

  decline(): Promise<void> {
    return this.runner.request({ type: 'offer', agrees: false });
  }

  /** Opens a dispute against seats that keep this one waiting. */
  claim(): Promise<void> {
    return this.runner.request({ type: 'claim' });
  }

  /** With no stake: asks to play on without these seats. They are out once all the others have asked too. */
  putOut(seats: SeatSet): Promise<void> {
    return this.runner.request({ type: 'put-out', seats });
  }

  /** Sends a signed message that binds nothing. A seat that is away gets it on its return. */
  note(topic: string, body: Uint8Array): Promise<void> {
    return this.runner.request({ type: 'note', topic, body });
  }

  /** What this seat's commitments hid, as the notes that would show it. */
  async openings(): Promise<OpeningsNote[]> {
    const { kit, store } = this.parts;
    return packOpenings(kit, this.record.seat, await store.log(), await store.secrets());
  }

  /** Lifts this seat's fog for the others, once the game is closed. */
  async shareOpenings(): Promise<void> {
    // Until then a dispute could still bring the game back.
    if (this.view.phase !== 'closed') throw new RefusedError('not-closed');
    const shared = (await this.log()).filter(
      (entry) => isOpeningsNote(entry) && entry.seat === this.record.seat,
    );
    for (const { topic, body } of (await this.openings()).slice(shared.length)) await this.note(topic, body);
  }

  log(count?: number): Promise<LogEntry[]> {
    return this.parts.store.log(count);
  }

  /** Asks the other seats and the chain for news now, and sends what that calls for. */
  async refresh(): Promise<void> {
    this.runner.post({ type: 'tick' });
    await Promise.all([this.courier.deliver(), this.poller?.refresh()]);
  }

  /** Stops the session. The store's lease stays with the caller. */
  async close(): Promise<void> {
    this.disconnect?.();
    this.disconnect = undefined;
    this.poller?.stop();
    await this.runner.stop();
    this.player.drop();
    this.isClosed = true;
    for (const check of this.waits) check();
  }

  private async start(): Promise<void> {
    const { transport, tickMs = 1000 } = this.parts;
    if (this.poller && this.runner.channel.saved.firm) {
      // A dispute may have opened while this seat was away.
      await Promise.race([
        this.poller.refresh(),
        new Promise((resolve) => setTimeout(resolve, FIRST_READ_MS)),
      ]);
    }
    const timer = setInterval(() => this.tick(), tickMs);
    const stopListening = transport.listen({
      message: (bytes, from) => this.receive(bytes, from),
      routes: (routes) => {
        this.routes = routes;
        this.runner.post({ type: 'present', seats: seatsWith(routes.map((route) => route !== 'gone')) });
      },
    });
    this.disconnect = () => {
      clearInterval(timer);
      stopListening();
    };
    void this.poller?.refresh();
    await this.runner.request({ type: 'tick' }).catch(() => {});
  }

  private async seeChain(view: ChainView): Promise<void> {
    const { disputed, funded } = this.runner.channel.saved;
    await this.runner.request({ type: 'chain', view }).catch((error) => {
      if (error !== this.storeFailure) throw error;
    });
    const { saved } = this.runner.channel;
    if (saved.disputed !== disputed || saved.funded !== funded) this.mail.readAgain();
    await this.mail.read();
  }

  private get isAtStake(): boolean {
    return this.record.terms.stake > 0n && this.view.phase !== 'closed';
  }

  /** With a stake, mail waits for a reading of the chain. A seat that keeps writing can't hurry that. */
  private mayAnswerMail(): boolean {
    if (this.isAtStake) this.readIfDue();
    return !this.isAtStake;
  }

  private tick(): void {
    const { phase, owed, usesChain } = this.view;
    this.runner.post({ type: 'tick' });
    void this.courier.deliver();
    if (!this.isAtStake) void this.mail.read();
    if (phase === 'closed' && owed === 0n) return;
    if (this.player.failure) this.player.drop();
    if (usesChain) this.readIfDue();
  }

  private readIfDue(): void {
    if (this.pace.takeTurn(this.record.terms, this.view)) void this.poller?.refresh();
  }

  private receive(bytes: Uint8Array, from: Seat): void {
    const message = this.runner.backlog < MAX_BACKLOG ? decodeMessage(bytes) : 'too-many-messages';
    if (typeof message === 'string') return void this.events.emit('refused', { reason: message, from });
    const isNews = message.type === 'status' && message.funded && !this.runner.channel.saved.funded;
    if (isNews && this.pace.hurryOnce()) void this.poller?.refresh();
    this.runner.post({ type: 'message', message, from }, (error) => {
      if (error && error !== this.storeFailure)
        this.events.emit('refused', {
          reason: error instanceof RefusedError ? error.reason : 'rules-failed',
          from,
        });
    });
  }

  private perform(effect: Effect): void {
    if (effect.type === 'send') this.parts.transport.send(encodeMessage(effect.message), effect.to);
    if (effect.type === 'lacks-notes') this.courier.request(effect.seat, effect.held);
    if (effect.type === 'step') {
      this.shown = undefined;
      this.events.emit('step', effect);
    }
  }

  private finished(entries: readonly LogEntry[], calls: readonly Call[], failure?: Error): void {
    if (failure) this.player.drop();
    // A batch with nothing to store says nothing about whether storage works again.
    if (failure || entries.length > 0) this.storeFailure = failure;
    this.poller?.want(calls);
    this.player.prompt(this.runner.channel);
    this.shown = undefined;
    for (const entry of entries) {
      this.events.emit('entry', entry);
      if (entry.type === 'note') this.events.emit('note', entry);
    }
    this.publish();
  }

  private viewOf(channel: Channel): SeatView {
    const { player } = this;
    const status = statusOf(channel);
    return Object.assign(status, {
      seat: channel.seat,
      opening: player.openingAt(channel, channel.position),
      pendingOpening: status.pending && player.openingAt(channel, status.pending.after),
      canChoose: player.canChoose(channel),
      proving: player.isProving,
      hasUnreadMail: this.mail.hasUnread,
      routes: this.routes,
      chainTrouble: this.poller?.trouble,
      failure: this.storeFailure ?? player.failure,
    });
  }

  private publish(channel: Channel = this.runner.channel): void {
    this.shown = undefined;
    if (!this.events.isHeard('change')) return;
    this.shown = this.viewOf(channel);
    this.events.emit('change', this.shown);
  }
}
