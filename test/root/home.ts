import type { Host } from './host.ts';

/** A home router: it translates addresses, and lets in only answers. */
const FIREWALL = `table ip home {
  chain translate { type nat hook postrouting priority srcnat; oifname "wan" masquerade; }
  chain inward { type filter hook input priority filter; iifname "wan" drop; }
  chain through { type filter hook forward priority filter; iifname "wan" ct state new drop; }
  chain faults { type filter hook forward priority filter - 1; }
}`;

/** What a router can do to the packets that cross it, in both directions. */
const FAULTS = {
  'no UDP': 'meta l4proto udp counter drop',
  '10% loss': 'numgen random mod 10 0 counter drop',
  'no connection': 'counter drop',
};

/** A private network behind NAT. Its router knows no route but to the test's own networks. */
export class Home {
  readonly #router: Host;
  readonly #prefix: string;
  #devices = 1;

  constructor(router: Host, internet: Host, publicAddress: string, prefix: string) {
    this.#router = router;
    this.#prefix = prefix;
    router.plugInto(internet, 'wan', publicAddress);
    router.addBridge(`${prefix}.1`);
    router.run('echo 1 > /proc/sys/net/ipv4/ip_forward; nft -f -', FIREWALL);
  }

  connect(device: Host) {
    device.plugInto(this.#router, 'lan', `${this.#prefix}.${++this.#devices}`);
    device.run(`ip route add default via ${this.#prefix}.1`);
  }

  suffer(fault: keyof typeof FAULTS) {
    this.#router.run(`nft add rule ip home faults ${FAULTS[fault]}`);
  }

  /** Gives each new flow a random port, as carriers' NATs do, so that STUN finds no way through. */
  randomisePorts() {
    this.#router.run(
      'nft insert rule ip home translate oifname wan meta l4proto udp masquerade fully-random',
    );
  }

  droppedPackets() {
    return Number(/packets (\d+)/.exec(this.#router.run('nft list chain ip home faults'))?.[1]);
  }

  heal() {
    this.#router.run('nft -f -', `flush table ip home\n${FIREWALL}`);
  }
}
