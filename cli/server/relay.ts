import { randomInt, randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import {
  Allowance,
  decodeMailRequest,
  decodeRelayFrame,
  EVERYONE,
  encodeMail,
  encodeRelayFrame,
  type MailAnswer,
  RELAY_CLOSE,
  RELAY_HEADER_BYTES,
  RELAY_LIMITS,
  RELAY_VERSION,
  type Slot,
} from '../../channel/relay.ts';
import { type Caller, isLimited } from './caller.ts';
import { startHeartbeat } from './heartbeat.ts';
import { HttpError } from './json-exchange.ts';
import type { MailDesk, MailSession } from './mail-desk.ts';
import { limitEachClient } from './rate-limit.ts';

/** Passes opaque frames between the sockets of a room, and mail frames to the mail desk. */
export interface Relay {
  /** Throws a `HttpError` if there is no place for the socket. */
  accept(roomId: string, caller: Caller, request: IncomingMessage, stream: Duplex, head: Buffer): void;
  /** Whether the room is open, and one of this server's own pages or a program has been in it. */
  hasTable(roomId: string): boolean;
  count(): { rooms: number; sockets: number };
  /** Differs each time a relay starts. */
  instance: string;
  askToReconnect(): void;
  stop(): void;
}

interface Room {
  id: string;
  members: Member[];
  /** A foreign page can open any room it likes, so its presence alone earns no table token. */
  vouchedFor: boolean;
}

interface Member {
  peer: number;
  client: string;
  socket: WebSocket;
  room: Room;
  mail: MailSession;
}

const MAX_SOCKETS = 50_000;
const MAX_SOCKETS_PER_CLIENT = 512;
/** Unread bytes over all sockets. */
const MAX_TOTAL_BACKLOG = 128 * 1024 * 1024;
const CONNECTION_RATE = { perSecond: 50, burst: 1000 };
const FRAME_RATE = { perSecond: RELAY_LIMITS.framesPerSecond, burst: RELAY_LIMITS.frameBurst };
const BYTE_RATE = { perSecond: RELAY_LIMITS.bytesPerSecond, burst: RELAY_LIMITS.byteBurst };
const READY = mailFrame({ type: 'ready' });

export function startRelay(mailDesk: MailDesk, log: (line: string) => void): Relay {
  const server = new WebSocketServer({
    noServer: true,
    maxPayload: RELAY_HEADER_BYTES + RELAY_LIMITS.payloadBytes,
    skipUTF8Validation: true,
  });
  const heartbeat = startHeartbeat(RELAY_LIMITS.heartbeatMs);
  const rooms = new Map<string, Room>();
  const socketsOf = new Map<string, number>();
  const chargeConnection = limitEachClient(CONNECTION_RATE, 'Too many new connections from your address.');
  let totalBacklog = 0;

  function send({ socket }: Member, bytes: Uint8Array): void {
    const backlog = socket.bufferedAmount;
    if (backlog === 0) socket.send(bytes);
    else if (backlog > RELAY_LIMITS.backlogBytes || totalBacklog > MAX_TOTAL_BACKLOG) socket.terminate();
    else {
      totalBacklog += bytes.length;
      socket.send(bytes, () => {
        totalBacklog -= bytes.length;
      });
    }
  }

  function leave(member: Member): void {
    const { room } = member;
    if (!room.members.includes(member)) return;
    room.members = room.members.filter((other) => other !== member);
    if (room.members.length === 0) rooms.delete(room.id);
    const frame = encodeRelayFrame({ kind: 'left', peer: member.peer });
    for (const other of room.members) send(other, frame);
  }

  function dismiss(member: Member, cause: keyof typeof RELAY_CLOSE): void {
    log(`relay closed a socket of ${member.client}: ${cause}`);
    member.socket.close(RELAY_CLOSE[cause], cause);
    leave(member);
  }

  function announce(roomId: string, writer: WebSocket, slot: Slot): void {
    // By id, since the writer may have left, and the room been opened anew, while the slot was stored.
    const readers = rooms
      .get(roomId)
      ?.members.filter(({ socket, mail }) => socket !== writer && mail.wants(slot));
    if (!readers?.length) return;
    const frame = mailFrame({ type: 'slot', slot });
    for (const reader of readers) send(reader, frame);
  }

  function receiveMail(member: Member, payload: Uint8Array): void {
    const request = decodeMailRequest(payload);
    if (!request) dismiss(member, 'malformed');
    else if (!member.mail.ask(request)) dismiss(member, 'tooFast');
  }

  function receive(member: Member, bytes: Buffer): void {
    const frame = decodeRelayFrame(bytes);
    if (frame?.kind === 'ping') send(member, bytes);
    else if (frame?.kind === 'mail') receiveMail(member, frame.payload);
    else if (frame?.kind === 'data') {
      // Both ways share a header, so the sender's id replaces the receiver's and nothing is copied.
      bytes.writeUInt32BE(member.peer, 2);
      for (const other of member.room.members) {
        if (other !== member && (frame.peer === EVERYONE || frame.peer === other.peer)) send(other, bytes);
      }
    } else dismiss(member, bytes.length > 0 && bytes[0] !== RELAY_VERSION ? 'wrongVersion' : 'malformed');
  }

  function listenTo(member: Member): void {
    const { socket, client } = member;
    const frames = new Allowance(FRAME_RATE);
    const bytes = new Allowance(BYTE_RATE);
    const heard = heartbeat.watch(socket);
    const admit = (data: Buffer): boolean => {
      if (socket.readyState !== socket.OPEN) return false;
      heard();
      if (frames.take(1) && bytes.take(data.length)) return true;
      dismiss(member, 'tooFast');
      return false;
    };
    socketsOf.set(client, (socketsOf.get(client) ?? 0) + 1);
    socket.on('ping', admit).on('pong', admit);
    socket.on('message', (data: Buffer, isBinary) => {
      if (!admit(data)) return;
      if (isBinary) receive(member, data);
      else dismiss(member, 'malformed');
    });
    socket.on('error', () => leave(member));
    socket.on('close', () => {
      leave(member);
      const remaining = (socketsOf.get(client) ?? 1) - 1;
      if (remaining > 0) socketsOf.set(client, remaining);
      else socketsOf.delete(client);
    });
  }

  function join(roomId: string, caller: Caller, socket: WebSocket): void {
    const { client, foreign } = caller;
    const room = rooms.get(roomId) ?? { id: roomId, members: [], vouchedFor: false };
    const mail = mailDesk({
      roomId,
      caller,
      answer: (answer) => send(member, mailFrame(answer)),
      announce: (slot) => announce(roomId, socket, slot),
    });
    const member: Member = { peer: unusedPeer(room), client, socket, room, mail };
    listenTo(member);
    if (room.members.length >= RELAY_LIMITS.socketsPerRoom) {
      const displaced = greediest([...room.members, member]);
      dismiss(displaced, 'roomFull');
      if (displaced === member) return;
    }
    const { peer } = member;
    send(
      member,
      encodeRelayFrame({ kind: 'welcome', peer, others: room.members.map((other) => other.peer) }),
    );
    send(member, READY);
    for (const other of room.members) send(other, encodeRelayFrame({ kind: 'joined', peer }));
    room.members.push(member);
    room.vouchedFor ||= !foreign;
    rooms.set(roomId, room);
  }

  function askToReconnect(): void {
    for (const socket of server.clients) socket.close(RELAY_CLOSE.shuttingDown);
  }

  return {
    accept(roomId: string, caller: Caller, request: IncomingMessage, stream: Duplex, head: Buffer): void {
      const { client } = caller;
      if (server.clients.size >= MAX_SOCKETS) throw new HttpError(503, 'The relay is full. Try again later.');
      if (isLimited(caller)) {
        if ((socketsOf.get(client) ?? 0) >= MAX_SOCKETS_PER_CLIENT)
          throw new HttpError(
            429,
            'Too many connections from your address. Close some tables and try again.',
          );
        chargeConnection(client);
      }
      server.handleUpgrade(request, stream, head, (socket) => join(roomId, caller, socket));
    },
    hasTable: (roomId) => rooms.get(roomId)?.vouchedFor ?? false,
    count: () => ({ rooms: rooms.size, sockets: server.clients.size }),
    instance: randomUUID(),
    askToReconnect,
    stop(): void {
      heartbeat.stop();
      askToReconnect();
      for (const socket of server.clients) socket.terminate();
    },
  };
}

function mailFrame(answer: MailAnswer): Uint8Array {
  return encodeRelayFrame({ kind: 'mail', payload: encodeMail(answer) });
}

function unusedPeer(room: Room): number {
  const peer = randomInt(1, 2 ** 32);
  return room.members.some((member) => member.peer === peer) ? unusedPeer(room) : peer;
}

/** The newest socket of the client that holds the most, so that a stranger who fills a room keeps nobody out. */
function greediest(members: Member[]): Member {
  const held = ({ client }: Member): number => members.filter((member) => member.client === client).length;
  return members.reduce((worst, member) => (held(member) >= held(worst) ? member : worst));
}
