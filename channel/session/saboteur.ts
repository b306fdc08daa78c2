import { decode, encode, type Game, type Position, type Seat, type StepInput } from '../../src/index.ts';
import { blank } from '../../src/schema/values.ts';
import type { ChainPort } from '../model/chain-port.ts';
import { inputDigest } from '../model/digests.ts';
import type { Transport, TransportListener } from '../model/transport.ts';
import { checkGiven } from '../protocol/inputs.ts';
import { matchOf } from '../protocol/match.ts';
import { decodeMessage, encodeMessage, type Message, type MessageOf } from '../protocol/messages.ts';
import { evidenceIn } from '../transcript/format.ts';
import type { SessionParts } from './session.ts';

export const FAULT_KINDS = ['vanish', 'withhold', 'stale', 'illegal', 'forge-proof'] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

/** The turn of the firm state from which a seat sends this message. */
function turnOf(message: Message, latest: number): number | undefined {
  if (message.type === 'input' || message.type === 'resume') return message.turn;
  // The opening is always signed: before it there is no game to disturb.
  if (message.type === 'signature') return message.turn > 0 ? message.turn - 1 : undefined;
  return message.type === 'result' || message.type === 'leave' ? latest : undefined;
}

/** An input that the rules refuse: a blank move where that is illegal, else an abstention from nothing. */
function illegalInput(parts: SessionParts, position: Position): Uint8Array {
  const { game } = parts.kit;
  const { terms, seat } = parts.store.record;
  const inputOf = (kind: StepInput['kind']): Uint8Array =>
    encode(game.stepInput, { ...blank(game.stepInput), kind });
  const checked = checkGiven(matchOf(game, terms), position, seat, { input: inputOf('answer') }, []);
  return inputOf(typeof checked === 'string' ? 'answer' : 'abstain');
}

/**
 * Makes an honest session misbehave, by standing between it and the world. It is for trying disputes:
 * open the session with `parts`, then `arm` a fault.
 */
export class Saboteur {
  readonly parts: SessionParts;
  /** The fault, once it has begun. */
  started?: FaultKind;
  /** Resolves when the fault's own message or transaction is out. */
  done: Promise<void> = Promise.resolve();
  private readonly honest: SessionParts;
  private armed?: { readonly kind: FaultKind; readonly turn: number };
  private firm?: { readonly turn: number; readonly state: Uint8Array };
  private stopListening?: () => void;

  constructor(honest: SessionParts) {
    const { store, chain } = honest;
    this.honest = honest;
    this.firm = store.saved?.firm;
    const transport: Transport = {
      send: (bytes, to) => this.send(bytes, to),
      listen: (listener) => this.listen(listener),
    };
    const port: ChainPort | undefined = chain && {
      read: () => chain.read(),
      send: (call) => {
        if (call.call === 'play' && this.isDue(call.turn) && this.armed?.kind !== 'forge-proof')
          this.started ??= this.armed?.kind;
        return this.isSilent ? Promise.reject(new Error('This seat is misbehaving.')) : chain.send(call);
      },
    };
    this.parts = {
      ...honest,
      transport,
      chain: port,
      store: {
        record: store.record,
        saved: store.saved,
        secret: (commitment) => store.secret(commitment),
        secrets: () => store.secrets(),
        log: (count) => store.log(count),
        commit: (write) => {
          this.firm = write.saved.firm;
          return store.commit(write);
        },
      },
    };
  }

  get isSilent(): boolean {
    return this.started !== undefined && this.started !== 'withhold';
  }

  /** The fault begins at the seat's first chance on or after `turn`. */
  arm(kind: FaultKind, turn = 0): void {
    this.armed ??= { kind, turn };
  }

  private isDue(turn: number | undefined): boolean {
    return this.armed !== undefined && turn !== undefined && turn >= this.armed.turn;
  }

  private listen(listener: TransportListener): () => void {
    this.stopListening = this.honest.transport.listen(listener);
    return () => this.leave();
  }

  private leave(): void {
    this.stopListening?.();
    this.stopListening = undefined;
  }

  private send(bytes: Uint8Array, to?: Seat): void {
    if (this.started) return;
    const message = this.armed && decodeMessage(bytes);
    const isOwn =
      typeof message === 'object' && 'seat' in message && message.seat === this.honest.store.record.seat;
    const fault =
      isOwn && this.isDue(turnOf(message, this.firm?.turn ?? 0)) ? this.begin(message) : undefined;
    if (!fault) return void this.honest.transport.send(bytes, to);
    this.started = this.armed?.kind;
    this.done = fault.finally(() => this.isSilent && this.leave()).catch(() => {});
  }

  /** Starts the armed fault in place of this message, if the message is a chance for it. */
  private begin(message: Message): Promise<void> | undefined {
    const turn = turnOf(message, this.firm?.turn ?? 0) ?? 0;
    switch (this.armed?.kind) {
      case 'stale':
        return turn > 0 ? this.disputeWithOldState(Math.floor(turn / 2)) : undefined;
      case 'illegal':
        return message.type === 'input' && turn === this.firm?.turn
          ? this.sendIllegal(this.honest.kit.game, message)
          : undefined;
      case 'forge-proof':
        return message.type === 'input' && message.proof
          ? this.sendForged(message, message.proof)
          : undefined;
      default:
        return Promise.resolve();
    }
  }

  private async disputeWithOldState(turn: number): Promise<void> {
    const evidence = evidenceIn(await this.honest.store.log(), turn);
    if (evidence) await this.honest.chain?.send({ call: 'dispute', ...evidence });
  }

  private async sendIllegal(game: Game, { epoch, turn, seat }: MessageOf<'input'>): Promise<void> {
    const { store, ed25519, transport } = this.honest;
    if (!this.firm) return;
    const input = illegalInput(this.honest, decode(game.position, this.firm.state));
    const signer = await ed25519.signer(store.record.identity.key);
    const signature = await signer.sign(
      inputDigest(matchOf(game, store.record.terms).id, epoch, turn, seat, input),
    );
    transport.send(encodeMessage({ type: 'input', epoch, turn, seat, input, signature }));
  }

  /** Swaps the proof's A and C: all its points stay on their curves, and its equation fails. */
  private async sendForged(message: MessageOf<'input'>, honest: Uint8Array): Promise<void> {
    const proof = Uint8Array.of(
      ...honest.subarray(192),
      ...honest.subarray(64, 192),
      ...honest.subarray(0, 64),
    );
    this.honest.transport.send(encodeMessage({ ...message, proof }));
  }
}
