/**
 * What a client and the relay say to each other over a WebSocket at `/relay/<room id>`.
 *
 * Every message is binary: version (1 byte), kind (1 byte), peer (4 bytes, big-endian), payload.
 * A peer id names one socket. The relay picks it at random, so a client that reconnects is a new peer.
 */

export const RELAY_VERSION = 1;
export const RELAY_HEADER_BYTES = 6;

/** As the peer of a client's `data` frame: every other socket in the room. */
export const EVERYONE = 0;

export const RELAY_LIMITS = {
  payloadBytes: 256 * 1024,
  socketsPerRoom: 32,
  /** A socket may send a whole burst at once; past the burst and the rate it is closed. */
  framesPerSecond: 1000,
  frameBurst: 10_000,
  bytesPerSecond: 2 * 1024 * 1024,
  byteBurst: 32 * 1024 * 1024,
  /** A socket that leaves this much unread is closed. */
  backlogBytes: 8 * 1024 * 1024,
  /** The relay pings a quiet socket this often, and drops one that misses two in a row. */
  heartbeatMs: 3000,
} as const;

/** The codes with which the relay closes a socket. */
export const RELAY_CLOSE = {
  shuttingDown: 1001,
  tooLarge: 1009,
  malformed: 4000,
  wrongVersion: 4001,
  roomFull: 4002,
  tooFast: 4003,
} as const;

export type RelayFrame =
  /** Opaque bytes. From a client, `peer` is the receiver or `EVERYONE`; from the relay, the sender. */
  | { kind: 'data'; peer: number; payload: Uint8Array }
  /** The relay's first frame: the socket's own id, and who is in the room already. */
  | { kind: 'welcome'; peer: number; others: number[] }
  | { kind: 'joined'; peer: number }
  | { kind: 'left'; peer: number }
  /** The relay sends this straight back, since a page can't see WebSocket pings. */
  | { kind: 'ping' }
  /** Between a client and the relay itself; see `mail-protocol.ts`. */
  | { kind: 'mail'; payload: Uint8Array };

const KINDS = ['data', 'welcome', 'joined', 'left', 'ping', 'mail'] as const;

/** A room id is 16 to 32 bytes in lower-case hex, without `0x`. */
export function isRoomId(text: string): boolean {
  return /^(?:[0-9a-f]{2}){16,32}$/.test(text);
}

/** The room is in the path so that a proxy can shard by it. `server` is an http(s) or ws(s) URL. */
export function relayUrl(server: string, room: string): string {
  return new URL(`relay/${room}`, server).href.replace(/^http/, 'ws');
}

export function encodeRelayFrame(frame: RelayFrame): Uint8Array<ArrayBuffer> {
  const others = frame.kind === 'welcome' ? frame.others : [];
  const payload = 'payload' in frame ? frame.payload : [];
  const bytes = new Uint8Array(RELAY_HEADER_BYTES + payload.length + 4 * others.length);
  const view = new DataView(bytes.buffer);
  bytes[0] = RELAY_VERSION;
  bytes[1] = KINDS.indexOf(frame.kind);
  view.setUint32(2, 'peer' in frame ? frame.peer : 0);
  bytes.set(payload, RELAY_HEADER_BYTES);
  for (const [index, peer] of others.entries()) view.setUint32(RELAY_HEADER_BYTES + 4 * index, peer);
  return bytes;
}

/** Returns `undefined` for anything but a frame of this version. A payload shares memory with `bytes`. */
export function decodeRelayFrame(bytes: Uint8Array): RelayFrame | undefined {
  const size = bytes.length - RELAY_HEADER_BYTES;
  if (size < 0 || size > RELAY_LIMITS.payloadBytes || bytes[0] !== RELAY_VERSION) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const kind = KINDS[bytes[1]];
  const peer = view.getUint32(2);
  switch (kind) {
    case 'data':
      return { kind, peer, payload: bytes.subarray(RELAY_HEADER_BYTES) };
    case 'welcome': {
      if (size % 4 !== 0 || size > 4 * RELAY_LIMITS.socketsPerRoom) return undefined;
      const peerAt = (_: unknown, index: number): number => view.getUint32(RELAY_HEADER_BYTES + 4 * index);
      return { kind, peer, others: Array.from({ length: size / 4 }, peerAt) };
    }
    case 'joined':
    case 'left':
      return size === 0 ? { kind, peer } : undefined;
    case 'ping':
      return size === 0 && peer === 0 ? { kind } : undefined;
    case 'mail':
      return peer === 0 ? { kind, payload: bytes.subarray(RELAY_HEADER_BYTES) } : undefined;
    default:
      return undefined;
  }
}
