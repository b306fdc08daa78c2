import Peer from 'simple-peer/simplepeer.min.js';
import { createClient, openBrowserStore, webEd25519 } from '../../../channel/index.ts';
import { DICE } from '../../client/dice-game.ts';
import * as stores from '../../store/exercise.ts';
import { enterRoom } from '../member.ts';

/** Every link that was made, so that a test can cut one. */
const links = [];
class CuttablePeer extends Peer {
  constructor(options) {
    super(options);
    links.push(this);
    if (window.isWebRtcBlocked) this.signal = () => {};
  }
}

Object.assign(window, {
  ...stores,
  links,
  openBrowserStore,
  async enter(url, secret) {
    const rtc = { Peer: CuttablePeer, iceServers: [] };
    window.member = await enterRoom({
      ed25519: await webEd25519(),
      WebSocket,
      url,
      secret: Uint8Array.from(secret),
      rtc,
    });
    return window.member.key;
  },
  async startClient(manifest, server) {
    const platform = { store: await openBrowserStore(), ed25519: await webEd25519(), WebSocket, Peer };
    window.client = createClient({ ...DICE, ...platform, manifest, server });
  },
});
