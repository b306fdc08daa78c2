import { createPublicKey, verify } from 'node:crypto';
import { MAIL_LIMITS, type MailRefusal, type Slot, slotDigest } from '../../channel/relay.ts';
import { type Change, type MailStore, type RecordChange, StoreFull } from './mail-store.ts';
import { chargedBytes, checkQuotas, QUOTAS, type Quotas, SMALL_BODY_BYTES } from './quotas.ts';
import * as records from './records.ts';
import { type Head, keyOf, type Place } from './records.ts';

export interface Writer {
  client: string;
  hasQuota: boolean;
}

export interface Wanted {
  door: boolean;
  senders: Uint8Array[];
  keys?: Uint8Array[];
}

/** The slots that a fetch will read, so that it can be charged first. */
export interface Listing {
  places: Place[];
  bodyBytes: number;
}

const KEPT_MS = MAIL_LIMITS.daysKept * 24 * 60 * 60 * 1000;
const SWEPT_AT_ONCE = 200;
/** A write loses a race only to one that succeeds, so this outlasts a rush that fills a door. */
const ATTEMPTS = 2 * MAIL_LIMITS.doorSlots;

const hex = (bytes: Uint8Array): string => Buffer.from(bytes).toString('hex');

/** The rules of mail, for every kind of store. Its methods throw when the store fails. */
export class Mailroom {
  readonly #store: MailStore;
  readonly #quotas: Quotas;

  constructor(store: MailStore, quotas: Partial<Quotas> = {}) {
    this.#store = store;
    this.#quotas = { ...QUOTAS, ...quotas };
  }

  async hasMail(roomId: string): Promise<boolean> {
    const [slots] = await this.#store.counts([records.hashRoom(roomId)]);
    return slots > 0;
  }

  async list(roomId: string, { door, senders, keys = [] }: Wanted): Promise<Listing> {
    const room = records.hashRoom(roomId);
    const places = [
      ...(door ? await this.#door(room) : []).map((sender): Place => ({ room, shelf: 'door', sender })),
      // A guest needs the keys before the terms that name them.
      ...[...new Set(keys.map(hex))].map((sender): Place => ({ room, shelf: 'keys', sender })),
      ...[...new Set(senders.map(hex))].map((sender): Place => ({ room, shelf: 'table', sender })),
    ];
    const heads = await this.#heads(places);
    return {
      places: places.filter((_, index) => heads[index]),
      bodyBytes: heads.reduce((sum, head) => sum + (head?.bodyBytes ?? 0), 0),
    };
  }

  async read({ places }: Listing): Promise<Slot[]> {
    const found = await this.#store.read(places.map(keyOf));
    return found.flatMap((record, index) => (record ? records.decodeSlot(places[index], record) : []));
  }

  async put(roomId: string, slot: Slot, writer: Writer): Promise<MailRefusal | undefined> {
    if (slot.body.length > MAIL_LIMITS.bodyBytes[slot.shelf]) return 'too-large';
    return isSigned(roomId, slot) ? this.keep(roomId, slot, writer) : 'forged';
  }

  /** Stores a slot whose size and signature need no check. */
  async keep(roomId: string, slot: Slot, writer: Writer): Promise<MailRefusal | undefined> {
    const place = { room: records.hashRoom(roomId), shelf: slot.shelf, sender: hex(slot.sender) };
    try {
      for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
        const plan = await this.#planWrite(place, slot, writer);
        if (typeof plan === 'string') return plan;
        if (await this.#store.apply(plan)) return undefined;
      }
      return 'unavailable';
    } catch (error) {
      if (error instanceof StoreFull) return 'full';
      throw error;
    }
  }

  /** Deletes some of the slots that have expired, oldest first, and returns how many. */
  async sweep(now: number = Date.now()): Promise<number> {
    const places = (await this.#store.datedBefore(now - KEPT_MS, SWEPT_AT_ONCE)).map(records.placeOf);
    const heads = await this.#heads(places);
    const deleted = await Promise.all(
      places.map(async (place, index) => {
        const head = heads[index];
        if (!head || head.writtenAt >= now - KEPT_MS) return false;
        const change = slotChange(place, head);
        if (place.shelf === 'door') {
          const senders = await this.#door(place.room);
          const others = senders.filter((sender) => sender !== place.sender);
          change.records.push(doorChange(place.room, senders, others));
        }
        return this.#store.apply(change);
      }),
    );
    return deleted.filter(Boolean).length;
  }

  async #planWrite(place: Place, slot: Slot, writer: Writer): Promise<Change | MailRefusal> {
    const [old] = await this.#heads([place]);
    if (old && old.serial >= slot.serial) return 'stale';
    const owner = old?.owner ?? records.hashClient(writer.client);
    const head = { serial: slot.serial, writtenAt: Date.now(), bodyBytes: slot.body.length, owner };
    const change = slotChange(place, old, { head, slot });
    if (old && old.bodyBytes >= head.bodyBytes) return change;

    if (!old && place.shelf === 'door') {
      const senders = await this.#door(place.room);
      const others = senders.filter((sender) => sender !== place.sender);
      if (others.length >= MAIL_LIMITS.doorSlots) return 'crowded';
      change.records.push(doorChange(place.room, senders, [...others, place.sender]));
    }
    // Counters are not part of what a change expects, or every write would race with every other. So writes
    // that are under way together can pass a quota by their own size.
    const before = await this.#store.counts(change.counts.map(([name]) => name));
    const [inRoom, slots, bytes, totalBytes] = change.counts.map(([, more], index) => before[index] + more);
    const client = writer.hasQuota ? { slots, bytes } : undefined;
    const isSmall = slot.body.length <= SMALL_BODY_BYTES;
    const growth = old && isSmall ? 'bytes' : old || inRoom > 1 ? 'slot' : 'room';
    return checkQuotas(growth, { client, totalBytes, disk: this.#store.disk?.() }, this.#quotas) ?? change;
  }

  async #heads(places: Place[]): Promise<(Head | undefined)[]> {
    const starts = await this.#store.read(places.map(keyOf), records.HEAD_BYTES);
    return starts.map((start) => start && records.decodeHead(start));
  }

  async #door(room: string): Promise<string[]> {
    const [record] = await this.#store.read([room]);
    return records.decodeDoor(record);
  }
}

/** Makes, replaces or deletes a slot, along with its date and all that counts it. */
function slotChange(place: Place, old: Head | undefined, next?: { head: Head; slot: Slot }): Change {
  const key = keyOf(place);
  const owner = (next?.head ?? old)?.owner ?? '';
  const size = (head?: Head): number => (head ? chargedBytes(head.bodyBytes) : 0);
  const slots = (next ? 1 : 0) - (old ? 1 : 0);
  const bytes = size(next?.head) - size(old);
  return {
    records: [
      {
        key,
        expected: old && records.encodeHead(old),
        value: next && records.encodeSlot(next.head, next.slot),
      },
    ],
    counts: [
      [place.room, slots],
      [records.slotsOf(owner), slots],
      [records.bytesOf(owner), bytes],
      [records.TOTAL_BYTES, bytes],
    ],
    date: { key, from: old?.writtenAt, to: next?.head.writtenAt },
  };
}

function doorChange(room: string, before: string[], after: string[]): RecordChange {
  return { key: room, expected: records.encodeDoor(before), value: records.encodeDoor(after) };
}

function isSigned(roomId: string, slot: Slot): boolean {
  const x = Buffer.from(slot.sender).toString('base64url');
  const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
  return verify(null, slotDigest(roomId, slot), key, slot.signature);
}
