import { bytesToHex, type Hex } from 'viem';
import { ClientError } from '../../model/client-error.ts';
import { type Envelope, LINK_HOLDERS } from '../../network/envelopes.ts';
import { type Delivered, Mailbox, type MailboxParts } from '../../network/mailbox.ts';
import type { Session } from '../../session/session.ts';
import { signingsOf } from '../life/delivery.ts';
import { holdersOf } from '../life/holders.ts';
import { keysMail } from '../life/keys-mail.ts';
import type { Life, MailState, TableEvent } from '../life/life.ts';
import { doorMail, interestOf } from '../life/mail.ts';
import { decodeLobbyMessage, encodeLobbyMessage } from '../life/messages.ts';
import { othersOf, recordOf } from '../life/phases.ts';
import { KeysSlot } from './keys-slot.ts';
import { contentOf, envelopeOf, type Letter } from './mail-content.ts';
import { MailWriter, signingsIn } from './mail-writer.ts';
import { OwnSlot } from './own-slot.ts';

/** How long a table that closes waits for its mail to be stored. */
const CLOSING_MS = 2000;
/** How long a seat that has come from a file waits to hear of other copies, before it plays without the relay. */
const FIRST_READ_MS = 5000;
/** A visitor who finds others in the room gives the host this long to answer for itself. */
const HOST_ANSWER_MS = 1500;
/** With everyone here, nothing is due in a hurry. */
const CALM_MS = 900;

const overtaken = (): ClientError =>
  new ClientError(
    'moved',
    'This game has gone on at another device since this copy of the seat was saved, so nothing is signed here. Play on there, or export the seat from there again.',
  );

/** A table's mail: it hands what has come to the table and its sessions, and keeps the table's own slots up to date. */
export class Postbox {
  readonly #mailbox: Mailbox;
  readonly #parts: MailboxParts;
  readonly #own: Hex;
  readonly #post: (event: TableEvent) => void;
  readonly #writer = new MailWriter();
  readonly #door = new OwnSlot('door');
  readonly #table = new OwnSlot('table');
  readonly #keys = new KeysSlot();
  /** By sender, for sessions that are not open yet. */
  readonly #letters = new Map<Hex, readonly Letter[]>();
  /** Each ends one wait for the mail to be read. */
  readonly #waits = new Set<() => void>();
  #sessions: readonly Session[] = [];
  #life: Life;
  /** The most that any copy of these seats is known to have signed. */
  #signings = 0;
  #reported: MailState;
  #writing?: Promise<void>;
  #writtenAt = 0;
  #isStale = false;
  #isClosing = false;

  constructor(parts: MailboxParts, life: Life, post: (event: TableEvent) => void) {
    this.#parts = parts;
    this.#own = bytesToHex(parts.signer.publicKey);
    this.#life = life;
    this.#reported = life.mail;
    this.#post = post;
    this.#mailbox = new Mailbox(parts, {
      fetching: () => {
        this.#door.held = undefined;
        this.#table.held = undefined;
        this.#keys.held = undefined;
      },
      delivered: (slot) => (slot.sender === this.#own ? this.#takeOwn(slot) : this.#take(slot)),
      change: () => {
        if (this.#mailbox.isRead) for (const end of this.#waits) end();
        this.#report();
        void this.#write();
      },
    });
  }

  follow(life: Life): void {
    const { phase, peers, now, connectedAt } = life;
    const before = this.#life;
    this.#life = life;
    if (phase.name === 'stopped') return;
    const record = recordOf(phase);
    const isHostDue =
      phase.name === 'searching' && this.#parts.carrier.hasCompany && now < connectedAt + HOST_ANSWER_MS;
    const isLooking = !record && phase.name !== 'searching' && peers.length > 0;
    if (life.isConnected && !isHostDue && !isLooking) this.#mailbox.watch(interestOf(life));
    const isCalm =
      record === recordOf(before.phase) &&
      !record?.moves &&
      record &&
      othersOf(record).every((key) => peers.includes(key));
    if (!isCalm || Math.abs(now - this.#writtenAt) >= CALM_MS) void this.#write();
  }

  /** Rejects if another copy of these seats has signed more than the stored one. */
  async requireLatest(stored: number): Promise<void> {
    if (recordOf(this.#life.phase)?.moves) await this.#whenRead(FIRST_READ_MS);
    if (this.#signings > stored) throw overtaken();
  }

  serve(sessions: readonly Session[]): void {
    this.#sessions = sessions;
    this.#stopIfOvertaken();
    for (const sender of this.#letters.keys()) void this.#hand(sender);
  }

  /** Writes what the others would lack if this client left now. */
  async close(): Promise<void> {
    this.#isClosing = true;
    const hasMail = (await this.#due().catch(() => [])).some(Boolean);
    if (!hasMail || this.#parts.carrier.isFailing) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const late = new Promise((resolve) => {
      timer = setTimeout(resolve, CLOSING_MS);
    });
    this.#mailbox.watch(interestOf(this.#life));
    await Promise.race([late, this.#whenRead(CLOSING_MS).then(() => this.#write())]);
    clearTimeout(timer);
  }

  #whenRead(mostMs: number): Promise<void> {
    if (this.#mailbox.isRead) return Promise.resolve();
    return new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        this.#waits.delete(end);
        resolve();
      };
      const timer = setTimeout(end, mostMs);
      this.#waits.add(end);
    });
  }

  get #isOvertaken(): boolean {
    return this.#sessions.length > 0 && this.#signings > signingsOf(this.#sessions.map(({ mail }) => mail));
  }

  #stopIfOvertaken(): void {
    if (this.#isOvertaken) this.#post({ type: 'fault', error: overtaken() });
  }

  async #takeOwn({ shelf, serial, envelopes }: Delivered): Promise<void> {
    const signings = signingsIn(envelopes, this.#own);
    const slot = { door: this.#door, table: this.#table, keys: this.#keys }[shelf];
    // Two copies that are level must not keep replacing each other's slot.
    if (!slot.held || signings !== signingsIn(slot.held.envelopes, this.#own))
      slot.held = { envelopes, writtenAt: serial };
    this.#signings = Math.max(this.#signings, signings);
    this.#stopIfOvertaken();
  }

  async #take({ shelf, sender, envelopes }: Delivered): Promise<void> {
    const { lobby, letters } = contentOf(envelopes[0]);
    for (const message of lobby.map(decodeLobbyMessage))
      if (message) this.#post({ type: 'message', message, from: sender });
    if (shelf !== 'table') return;
    this.#letters.set(sender, letters);
    await this.#hand(sender);
  }

  async #hand(sender: Hex): Promise<void> {
    const record = recordOf(this.#life.phase);
    if (!record?.start || this.#isOvertaken) return;
    const holders = holdersOf({ ...record, start: record.start });
    const letters = this.#letters.get(sender)?.filter(({ from }) => holders[from] === sender) ?? [];
    await Promise.all(
      letters.map(({ from, to, messages }) =>
        this.#sessions.find(({ record }) => record.seat === to)?.mail.receive(from, messages),
      ),
    );
  }

  /** What the door's slot, the table's and that of the keys must hold, where each is due. */
  async #due(): Promise<(readonly Envelope[] | undefined)[]> {
    const life = this.#life;
    const { phase, peers } = life;
    const record = recordOf(phase);
    // Whoever holds the seats now speaks for them.
    const isReplaced =
      phase.name === 'stopped' && (phase.error.code === 'elsewhere' || record?.away === 'overtaken');
    if (!record || isReplaced || this.#isOvertaken) return [];
    const isAway = (key: Hex): boolean => this.#isClosing || !peers.includes(key);
    const door = doorMail(life, isAway);
    const { start } = record;
    const writing = start && {
      record: { ...record, start },
      sessions: this.#sessions,
      before: this.#table.held?.envelopes ?? [],
      isAway,
    };
    return [
      door && (door.isNeeded || this.#door.held)
        ? [envelopeOf(door.to ?? LINK_HOLDERS, { lobby: door.messages.map(encodeLobbyMessage) })]
        : undefined,
      writing && this.#writer.isDue(writing) ? await this.#writer.write(writing) : undefined,
      this.#keys.due(keysMail(life, isAway)),
    ];
  }

  /** Resolves when the relay has answered for all that is due by now. */
  #write(): Promise<void> {
    this.#isStale = true;
    this.#writing ??= Promise.resolve().then(() => this.#writeWhileStale());
    return this.#writing;
  }

  async #writeWhileStale(): Promise<void> {
    try {
      while (this.#isStale && this.#mailbox.isRead) {
        this.#isStale = false;
        this.#writtenAt = this.#life.now;
        const [door, table, keys] = await this.#due();
        await Promise.all([
          this.#door.keep(this.#mailbox, door),
          this.#table.keep(this.#mailbox, table),
          this.#keys.keep(this.#mailbox, keys),
        ]);
        this.#report();
      }
    } catch {
      // The table goes on saying that its move has not left, and its next event tries again.
    }
    this.#writing = undefined;
  }

  #report(): void {
    const { isRead } = this.#mailbox;
    const held = isRead && {
      signings: this.#table.held && signingsIn(this.#table.held.envelopes, this.#own),
      isAtDoor: this.#door.held !== undefined,
      keys: this.#keys.heldChain,
    };
    const mail = {
      ...this.#reported,
      ...held,
      isRead,
      refusal: this.#table.refusal ?? this.#door.refusal ?? this.#keys.refusal,
    };
    if (JSON.stringify(mail) === JSON.stringify(this.#reported)) return;
    this.#reported = mail;
    this.#post({ type: 'mail', mail });
  }
}
