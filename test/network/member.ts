import { bytesToHex } from 'viem';
import { roomIdOf } from '../../channel/model/share-link.ts';
import { createIdentity } from '../../channel/model/signing/identity.ts';
import { RelayCarrier } from '../../channel/network/relay-carrier.ts';
import { relayUrl } from '../../channel/network/relay-protocol.ts';
import { Room } from '../../channel/network/room.ts';

/** A bare member of a room, which notes what happens to it. */
export async function enterRoom({
  ed25519,
  WebSocket,
  url,
  secret,
  identity = createIdentity(),
  rtc,
  signer,
  on,
}) {
  signer ??= await ed25519.signer(identity.key);
  const carrier = new RelayCarrier(WebSocket, relayUrl(url, roomIdOf(secret)));
  const member = {
    key: bytesToHex(signer.publicKey),
    identity,
    carrier,
    received: [],
    arrivals: [],
    refusals: [],
  };
  const room = new Room(
    { secret, carrier, ed25519, signer, rtc },
    {
      message: (bytes, from) =>
        on?.message ? on.message(bytes, from) : member.received.push({ bytes, from }),
      arrived: (key) => {
        member.arrivals.push(key);
        on?.arrived?.(key);
      },
      change() {},
      refused: (reason) => member.refusals.push(reason),
    },
  );
  room.open();
  return { ...member, room };
}
