import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, vi } from 'vitest';
import { PACKAGE_ROOT } from '../../cli/files/package-paths.ts';
import { chromiumPath, launchChromium } from '../support/chromium.ts';
import { startCommand } from '../support/command.ts';
import { Player, type TableChoices } from '../support/page.ts';
import { Home } from './home.ts';
import { Host } from './host.ts';

export const SERVER_ADDRESS = '203.0.113.1';
export const STUN = ['--stun', `stun:${SERVER_ADDRESS}`];
export const TURN = ['--turn', `turn:player:secret@${SERVER_ADDRESS}`];

export interface Computer {
  host: Host;
  home: Home;
  browser: Browser;
}

/**
 * A small internet for one test file: a server with coturn, and two homes behind NAT, each with a computer that
 * runs Chromium. After each test the players leave, the servers stop and the routers heal.
 */
export function useInternet() {
  const hosts: Host[] = [];
  const browsers: Browser[] = [];
  const players: Player[] = [];
  const servers: ReturnType<typeof startCommand>[] = [];

  async function newHost() {
    const host = await Host.start();
    hosts.push(host);
    return host;
  }

  const net = {
    server: undefined as unknown as Host,
    computers: [] as Computer[],

    async newComputer(home: Home): Promise<Computer> {
      const host = await newHost();
      home.connect(host);
      // With a real network, Chromium hides its addresses behind mDNS names, as it does for players.
      const browser = await launchChromium(
        { executablePath: host.launcherOf(chromiumPath()) },
        { isNetworked: true },
      );
      browsers.push(browser);
      return { host, home, browser };
    },

    /** Runs the built command, as `npm start` does. The devnet lasts from one start to the next. */
    async serve(args: string[], host: Host = net.server) {
      const program = host.command(process.execPath, join(PACKAGE_ROOT, 'dist/cli/main.js'));
      const running = startCommand(['serve', '--json', '--data', host.path('data'), ...args], {
        program: ['setpriv', '--pdeathsig', 'KILL', ...program],
        timeoutMs: 900_000,
      });
      servers.push(running);
      const { url, networkUrls } = await running.nextRecord();
      return { url: (networkUrls[0] ?? url) as string, kill: () => running.stop('SIGKILL') };
    },

    wipeDevnet() {
      rmSync(net.server.path('data'), { recursive: true });
    },

    /** Asks the server's chain, from the server's own machine. */
    balance(address: string) {
      const call = { jsonrpc: '2.0', id: 1, method: 'eth_getBalance', params: [address, 'latest'] };
      const script = `fetch("http://127.0.0.1:8080/rpc", { method: "POST", body: fs.readFileSync(0), headers: { "content-type": "application/json" } })
        .then((response) => response.json()).then(({ result }) => console.log(result))`;
      return BigInt(net.server.run(`'${process.execPath}' -e '${script}'`, JSON.stringify(call)));
    },

    async player(name: string, url: string, { browser }: Computer) {
      const player = await Player.arrive(browser, url, name);
      players.push(player);
      return player;
    },

    /** Ann in the first home, and Ben in the second. */
    players(url: string) {
      return Promise.all(['Ann', 'Ben'].map((name, index) => net.player(name, url, net.computers[index])));
    },

    async pair(url: string, choices?: TableChoices) {
      const [ann, ben] = await net.players(url);
      await ben.join(await ann.host(choices));
      await Promise.all([ann.reaches('playing'), ben.reaches('playing')]);
      return [ann, ben];
    },
  };

  async function startCoturn() {
    const options = `-n --no-cli --no-tls --no-dtls --lt-cred-mech --realm=test --user=player:secret
      --listening-ip=${SERVER_ADDRESS} --relay-ip=${SERVER_ADDRESS} --relay-threads=1 --log-file=stdout`;
    const files = [`--pidfile=${net.server.path('coturn.pid')}`, `--db=${net.server.path('coturn.db')}`];
    net.server.spawn('turnserver', ...options.split(/\s+/), ...files).stdout.resume();
    await vi.waitFor(() => expect(net.server.run('ss -Hlun')).toContain(':3478'), 30_000);
  }

  async function buildHome(number: number) {
    const home = new Home(await newHost(), net.server, `203.0.113.${10 * number}`, `10.0.${number}`);
    net.computers[number - 1] = await net.newComputer(home);
  }

  beforeAll(async () => {
    net.server = await newHost();
    net.server.addBridge(SERVER_ADDRESS);
    await Promise.all([startCoturn(), buildHome(1), buildHome(2)]);
  });
  afterEach(async () => {
    const left = players.splice(0);
    for (const { home } of net.computers) home.heal();
    await Promise.allSettled(left.map((player) => player.leave()));
    await Promise.all(servers.splice(0).map((server) => server.stop()));
    expect(left.flatMap((player) => player.errors)).toEqual([]);
  });
  afterAll(async () => {
    await Promise.allSettled(browsers.map((browser) => browser.close()));
    for (const host of hosts) host.stop();
  });
  return net;
}

/** Waits until each player's list shows this route to the other. */
export async function expectRoute(players: Pick<Player, 'page'>[], route: string, timeout = 60_000) {
  for (const { page } of players) {
    const notes = () => page.evaluate(() => document.querySelector('.players')?.textContent);
    await expect.poll(notes, { timeout, interval: 50 }).toContain(route);
  }
}
