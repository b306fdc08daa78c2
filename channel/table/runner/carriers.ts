import { ClientError } from '../../model/client-error.ts';
import type { Server } from '../../model/server-config.ts';
import { roomIdOf } from '../../model/share-link.ts';
import type { WebRtc } from '../../network/peer.ts';
import { RelayCarrier } from '../../network/relay-carrier.ts';
import { relayUrl } from '../../network/relay-protocol.ts';
import type { Platform } from '../platform.ts';

export function relayCarrier(
  platform: Platform,
  server: Server | undefined,
  secret: Uint8Array,
): RelayCarrier {
  if (!server) throw new ClientError('usage', 'This game has no server, so it needs a browser with WebRTC.');
  return new RelayCarrier(platform.WebSocket, relayUrl(server.url, roomIdOf(secret)));
}

export function webRtcOf({ Peer, server: own }: Platform, server = own): WebRtc | undefined {
  return Peer && { Peer, iceServers: server?.config.iceServers ?? [] };
}
