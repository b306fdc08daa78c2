import { bytesToHex, type Hex, hexToBytes } from 'viem';
import { roomIdOf } from '../model/share-link.ts';
import { type Ed25519, isSoundKey, type Signer } from '../model/signing/ed25519.ts';
import { type Envelope, Sealer } from './envelopes.ts';
import {
  decodeMailAnswer,
  encodeMail,
  MAIL_LIMITS,
  type MailAnswer,
  type MailRefusal,
  type MailRequest,
  type Shelf,
  type Slot,
  slotDigest,
} from './mail-protocol.ts';
import type { RelayCarrier } from './relay-carrier.ts';

const FETCH_AGAIN_MS = 5000;
/** Slots past this are dropped, so that a relay can't fill memory, and all is fetched again. */
const MAX_WAITING = 128;

/** Whose slots a client reads. At the door, `anyone` or only `senders`. */
export interface Interest {
  readonly senders: readonly Hex[];
  readonly door?: 'anyone' | 'senders';
  /** Set where the shelf of keys is read: whose slots, besides this client's own. */
  readonly keys?: readonly Hex[];
}

export interface Delivered {
  readonly shelf: Shelf;
  readonly sender: Hex;
  /** When it was written, by its sender's clock. */
  readonly serial: number;
  readonly envelopes: readonly Envelope[];
}

export interface MailboxParts {
  readonly carrier: RelayCarrier;
  readonly secret: Uint8Array;
  readonly ed25519: Ed25519;
  readonly signer: Signer;
  readonly secretKey: Uint8Array;
}

interface MailboxListener {
  /** All is about to be fetched afresh. */
  fetching(): void;
  /** A slot that its sender has signed, and that is not older than one seen before. This client's own come too. */
  delivered(slot: Delivered): Promise<void>;
  /** `isRead` has changed. */
  change(): void;
}

/** One client's slots in a room at the relay, and those that it reads. The relay is trusted for nothing. */
export class Mailbox {
  readonly #parts: MailboxParts;
  readonly #listener: MailboxListener;
  readonly #roomId: string;
  readonly #own: Hex;
  readonly #sealer: Sealer;
  /** The highest seen, by shelf and sender. */
  readonly #serials = new Map<string, number>();
  readonly #receipts = new Map<Shelf, (refusal?: MailRefusal) => void>();
  #interest?: Interest;
  #isReady = false;
  /** Those that are unanswered. */
  #fetches = 0;
  #isRead = false;
  #answers: Promise<void> = Promise.resolve();
  #waiting = 0;
  #hasDropped = false;
  #retry?: ReturnType<typeof setTimeout>;

  constructor(parts: MailboxParts, listener: MailboxListener) {
    this.#parts = parts;
    this.#listener = listener;
    this.#roomId = roomIdOf(parts.secret);
    this.#own = bytesToHex(parts.signer.publicKey);
    this.#sealer = new Sealer(parts.secret, this.#own, parts.secretKey);
    parts.carrier.onMail = (bytes) => this.#hear(bytes);
  }

  /** Whether all that the relay holds of interest has been handed over, and more will be as it comes. */
  get isRead(): boolean {
    return this.#isRead;
  }

  watch(interest: Interest): void {
    if (JSON.stringify(interest) === JSON.stringify(this.#interest)) return;
    this.#interest = interest;
    this.#fetch();
  }

  /** Replaces this client's slot. Resolves with why the relay does not hold it, if so. One at a time for a shelf. */
  async put(shelf: Shelf, envelopes: readonly Envelope[]): Promise<MailRefusal | undefined> {
    const { signer } = this.#parts;
    const place = `${shelf} ${this.#own}`;
    // By the clock, so that it rises even if the relay has forgotten the last one.
    const serial = Math.max(Date.now(), (this.#serials.get(place) ?? 0) + 1);
    const unsigned = { shelf, sender: signer.publicKey, serial, body: this.#sealer.seal(envelopes) };
    if (unsigned.body.length > MAIL_LIMITS.bodyBytes[shelf]) return 'too-large';
    this.#serials.set(place, serial);
    const signature = await signer.sign(slotDigest(this.#roomId, unsigned));
    if (!this.#isReady) return 'unavailable';
    this.#request({ type: 'put', slot: { ...unsigned, signature } });
    return new Promise((resolve) => this.#receipts.set(shelf, resolve));
  }

  #request(request: MailRequest): void {
    this.#parts.carrier.sendMail(encodeMail(request));
  }

  #fetch(): void {
    clearTimeout(this.#retry);
    if (!this.#isReady || !this.#interest) return;
    const { senders, door, keys } = this.#interest;
    const withOwn = (others: readonly Hex[]): Uint8Array[] =>
      [this.#own, ...others].map((key) => hexToBytes(key));
    if (this.#fetches++ === 0) this.#listener.fetching();
    this.#hasDropped = false;
    this.#setRead(false);
    this.#request({
      type: 'fetch',
      door: door !== undefined,
      senders: withOwn(senders),
      ...(keys && { keys: withOwn(keys) }),
    });
  }

  #setRead(isRead: boolean): void {
    if (isRead === this.#isRead) return;
    this.#isRead = isRead;
    this.#listener.change();
  }

  /** Without `bytes`, the socket is gone. Answers are handled in order, so `fetched` comes after its slots. */
  #hear(bytes?: Uint8Array): void {
    if (!bytes) {
      this.#isReady = false;
      clearTimeout(this.#retry);
      for (const resolve of this.#receipts.values()) resolve('unavailable');
      this.#setRead(false);
      return;
    }
    const answer = decodeMailAnswer(bytes);
    if (answer?.type === 'receipt') return void this.#receipts.get(answer.shelf)?.(answer.refusal);
    if (!answer || (answer.type === 'slot' && !this.#isWanted(answer.slot))) return;
    if (this.#waiting >= MAX_WAITING) return void this.#drop();
    this.#waiting++;
    this.#answers = this.#answers
      .then(() => this.#handle(answer))
      .catch(() => {})
      .then(() => void this.#waiting--);
  }

  async #handle(answer: MailAnswer): Promise<void> {
    if (answer.type === 'slot') await this.#take(answer.slot);
    else if (answer.type === 'ready') {
      this.#isReady = true;
      this.#fetches = 0;
      this.#fetch();
    } else if (answer.type === 'fetched' && this.#isReady && --this.#fetches === 0) {
      if (answer.isWhole && !this.#hasDropped) this.#setRead(true);
      else this.#drop();
    }
  }

  #drop(): void {
    if (this.#hasDropped) return;
    this.#hasDropped = true;
    this.#setRead(false);
    this.#retry = setTimeout(() => {
      this.#fetches = 0;
      this.#fetch();
    }, FETCH_AGAIN_MS);
  }

  #isWanted({ shelf, sender }: Slot): boolean {
    const key = bytesToHex(sender);
    const { senders = [], door, keys = [] } = this.#interest ?? {};
    const named = shelf === 'keys' ? keys : senders;
    return key === this.#own || named.includes(key) || (shelf === 'door' && door === 'anyone');
  }

  async #take(slot: Slot): Promise<void> {
    const { shelf, serial, body, signature } = slot;
    const sender = bytesToHex(slot.sender);
    const place = `${shelf} ${sender}`;
    // An old slot of this client's own is news too: it must be written again.
    const isOld = sender !== this.#own && serial < (this.#serials.get(place) ?? 0);
    if (isOld || !isSoundKey(slot.sender)) return;
    const verify = await this.#parts.ed25519.verifier(slot.sender);
    if (!(await verify(slotDigest(this.#roomId, slot), signature))) return;
    this.#serials.set(place, Math.max(serial, this.#serials.get(place) ?? 0));
    await this.#listener.delivered({ shelf, sender, serial, envelopes: this.#sealer.open(body, sender) });
  }
}
