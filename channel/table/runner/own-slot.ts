import { equalBytes } from '@noble/ciphers/utils.js';
import type { Envelope } from '../../network/envelopes.ts';
import { MAIL_LIMITS, type MailRefusal, type Shelf } from '../../network/mail-protocol.ts';
import type { Mailbox } from '../../network/mailbox.ts';

const RETRY_MS = 5000;
/** A slot that is still needed is written again long before the relay drops it. */
const RENEW_MS = (MAIL_LIMITS.daysKept / 10) * 86_400_000;

const areSame = (first: readonly Envelope[], second: readonly Envelope[]): boolean =>
  first.length === second.length &&
  first.every(
    ({ to, content }, index) => to === second[index].to && equalBytes(content, second[index].content),
  );

/** One of a client's own slots: what the relay holds there, and why it would not take more. */
export class OwnSlot {
  held?: { readonly envelopes: readonly Envelope[]; readonly writtenAt: number };
  refusal?: MailRefusal;
  readonly #shelf: Shelf;
  #refusedAt = 0;

  constructor(shelf: Shelf) {
    this.#shelf = shelf;
  }

  holds(envelopes: readonly Envelope[]): boolean {
    return this.held !== undefined && areSame(this.held.envelopes, envelopes);
  }

  /** Makes the relay hold these envelopes. Without any, nothing is due. */
  async keep(mailbox: Mailbox, envelopes?: readonly Envelope[]): Promise<void> {
    const now = Date.now();
    const { held } = this;
    if (!envelopes || (held && areSame(held.envelopes, envelopes) && now < held.writtenAt + RENEW_MS)) {
      this.refusal = undefined;
      return;
    }
    if (this.refusal && Math.abs(now - this.#refusedAt) < RETRY_MS) return;
    const refusal = await mailbox.put(this.#shelf, envelopes);
    if (!refusal) this.held = { envelopes, writtenAt: now };
    // A lost socket is no refusal: all is written again once the mail is read.
    this.refusal = mailbox.isRead ? refusal : undefined;
    this.#refusedAt = now;
  }
}
