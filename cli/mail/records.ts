/** How mail is laid out in a store. A room id is a token, so it is stored only as a hash, and so is an address. */
import { createHash } from 'node:crypto';
import type { Shelf, Slot } from '../../channel/relay.ts';

/** What the rules need to know of a slot. It starts the slot's record, and differs with each write. */
export interface Head {
  serial: number;
  writtenAt: number;
  bodyBytes: number;
  /** The hash of the address that wrote the slot first, and whose quota it counts against. */
  owner: string;
}

export interface Place {
  /** The hash of the room's id, which is also the key of its door's list and the name of its count of slots. */
  room: string;
  shelf: Shelf;
  /** In hex. */
  sender: string;
}

export const HEAD_BYTES = 26;
const SIGNATURE_BYTES = 64;
const SENDER_BYTES = 32;
const ROOM_DIGITS = 32;
const SHELF_TAGS = { door: '00', table: '01', keys: '02' };

export const TOTAL_BYTES = '00';
export const slotsOf = (owner: string): string => `01${owner}`;
export const bytesOf = (owner: string): string => `02${owner}`;

const hash = (text: string): string => createHash('sha256').update(`Countersign mail ${text}`).digest('hex');
export const hashRoom = (roomId: string): string => hash(`room ${roomId}`).slice(0, ROOM_DIGITS);
export const hashClient = (client: string): string => hash(`client ${client}`).slice(0, 16);

export function keyOf({ room, shelf, sender }: Place): string {
  return `${room}${SHELF_TAGS[shelf]}${sender}`;
}

export function placeOf(key: string): Place {
  const shelf =
    (['door', 'keys'] as const).find((name) => key.startsWith(SHELF_TAGS[name], ROOM_DIGITS)) ?? 'table';
  return { room: key.slice(0, ROOM_DIGITS), shelf, sender: key.slice(-2 * SENDER_BYTES) };
}

export function encodeHead({ serial, writtenAt, bodyBytes, owner }: Head): Buffer {
  const bytes = Buffer.alloc(HEAD_BYTES);
  bytes.writeBigUInt64BE(BigInt(serial));
  bytes.writeUIntBE(writtenAt, 8, 6);
  bytes.writeUInt32BE(bodyBytes, 14);
  bytes.write(owner, 18, 'hex');
  return bytes;
}

export function decodeHead(record: Buffer): Head {
  return {
    serial: Number(record.readBigUInt64BE()),
    writtenAt: record.readUIntBE(8, 6),
    bodyBytes: record.readUInt32BE(14),
    owner: record.toString('hex', 18, HEAD_BYTES),
  };
}

export function encodeSlot(head: Head, { signature, body }: Slot): Buffer {
  return Buffer.concat([encodeHead(head), signature, body]);
}

export function decodeSlot({ shelf, sender }: Place, record: Buffer): Slot {
  return {
    shelf,
    sender: Buffer.from(sender, 'hex'),
    serial: decodeHead(record).serial,
    signature: record.subarray(HEAD_BYTES, HEAD_BYTES + SIGNATURE_BYTES),
    body: record.subarray(HEAD_BYTES + SIGNATURE_BYTES),
  };
}

/** The count comes first, so that no list is the start of a longer one. An empty list has no record. */
export function encodeDoor(senders: string[]): Buffer | undefined {
  if (senders.length === 0) return undefined;
  return Buffer.concat([Uint8Array.of(senders.length), Buffer.from(senders.join(''), 'hex')]);
}

export function decodeDoor(record: Buffer | undefined): string[] {
  return record?.toString('hex', 1).match(/.{64}/g) ?? [];
}
