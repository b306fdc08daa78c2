import { holdersOf } from '../../channel/table/life/holders.ts';

function admits({ record }, { key }) {
  return !record?.start || holdersOf(record).includes(key);
}

/** Where the tabs of one link meet. A tab whose terms are final lets in only the game's seats. */
export class Room {
  tabs = [];

  constructor(secret) {
    this.secret = secret;
  }

  /** Tells each tab who can be reached now. With `isFresh`, all of them have just connected again. */
  report(isFresh = false) {
    this.tabs = this.tabs.filter(({ isOpen }) => isOpen);
    const online = this.tabs.filter(({ device }) => !device.isOffline);
    // Of two tabs with one key, the later one is heard.
    const heard = online.filter((tab) => online.findLast(({ key }) => key === tab.key) === tab);
    for (const tab of this.tabs) {
      const others = heard.includes(tab) ? heard.filter((other) => other !== tab) : [];
      const peers = others.filter((other) => admits(tab, other) && admits(other, tab));
      const arrivals = peers.filter((peer) => isFresh || !tab.peers.includes(peer));
      const isConnected = online.includes(tab);
      if (arrivals.length > 0 || peers.length !== tab.peers.length || isConnected !== tab.life.isConnected)
        tab.meet(peers, arrivals, isConnected);
      const doorkeeper = !tab.record?.start && others.find((other) => !admits(other, tab));
      if (doorkeeper) tab.post({ type: 'turned-away', reason: 'full', from: doorkeeper.key });
    }
  }
}
