import { ClientError } from '../../model/client-error.ts';
import type { Server } from '../../model/server-config.ts';
import { roomIdOf } from '../../model/share-link.ts';
import type { WebRtc } from '../../network/peer.ts';
import { RelayCarrier } from '../../network/relay-carrier.ts';
import { relayUrl } from '../../network/relay-protocol.ts';
import type { Platform } from '../platform.ts';

export const NEEDS_WEBRTC =
  'A game by copy and paste needs WebRTC, which is switched off here. Switch it on, or use another browser.';

export function relayCarrier(
  platform: Platform,
  server: Server | undefined,
  secret: Uint8Array,
): RelayCarrier {
  if (!server) throw new ClientError('usage', NEEDS_WEBRTC);
  return new RelayCarrier(platform.WebSocket, relayUrl(server.url, roomIdOf(secret)));
}

export function webRtcOf({ Peer, server: own }: Platform, server = own): WebRtc | undefined {
  return Peer && { Peer, iceServers: server?.config.iceServers ?? [] };
}
