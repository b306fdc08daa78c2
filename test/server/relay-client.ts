import { randomBytes } from 'node:crypto';
import { on, once } from 'node:events';
import { type ClientOptions, WebSocket } from 'ws';
import { decodeMailAnswer } from '../../channel/network/mail-protocol.ts';
import {
  decodeRelayFrame,
  encodeRelayFrame,
  type RelayFrame,
  relayUrl,
} from '../../channel/network/relay-protocol.ts';

export const newRoom = () => randomBytes(16).toString('hex');

/** A bare socket in a room, whose frames a test reads one by one. */
export async function openSocket(server: string, room: string, options?: ClientOptions) {
  const socket = new WebSocket(relayUrl(server, room), options);
  const messages = on(socket, 'message');
  const closed = new Promise<number>((resolve) => socket.once('close', resolve));
  await once(socket, 'open');
  return {
    socket,
    closed,
    send: (frame: RelayFrame) => socket.send(encodeRelayFrame(frame)),
    next: async () => decodeRelayFrame(new Uint8Array((await messages.next()).value[0])) as RelayFrame,
  };
}

export async function enterRoom(server: string, room: string, options?: ClientOptions) {
  const client = await openSocket(server, room, options);
  const welcome = await client.next();
  if (welcome.kind !== 'welcome') throw new Error(`The first frame is ${welcome.kind}.`);
  const ready = await client.next();
  if (ready.kind !== 'mail' || decodeMailAnswer(ready.payload)?.type !== 'ready')
    throw new Error('The relay keeps no mail.');
  return { ...client, peer: welcome.peer, others: welcome.others };
}
