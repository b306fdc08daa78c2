import type { Player } from '../../test/support/page.ts';
import { type Mesh, startBareSite } from './bare-site.ts';
import { pause } from './in-page.ts';

declare const connecting: Promise<Mesh>;
declare const timeExchanges: () => Promise<number>;

/**
 * Runs in a bare page. In an exchange each seat signs, writes, sends, and verifies what all others sent. A seat
 * that did not start the series joins in once it has verified the first message.
 */
async function prepareExchanges(exchanges: number): Promise<void> {
  const { peers } = await connecting;
  const { privateKey, publicKey } = (await crypto.subtle.generateKey('Ed25519', true, [
    'sign',
    'verify',
  ])) as CryptoKeyPair;
  const opening = indexedDB.open(`floor of ${peers.length}`);
  opening.onupgradeneeded = () => opening.result.createObjectStore('data');
  await new Promise((resolve) => opening.addEventListener('success', resolve));
  const verified = new Map<number, number>();
  let next = 0;
  let isRunning = false;
  let wake = (): void => {};

  async function run(): Promise<number> {
    const start = performance.now();
    isRunning = true;
    for (const end = next + exchanges; next < end; next++) {
      const digest = crypto.getRandomValues(new Uint8Array(32));
      new DataView(digest.buffer).setUint32(0, next);
      const signature = await crypto.subtle.sign('Ed25519', privateKey, digest);
      const message = new Uint8Array([...digest, ...new Uint8Array(signature)]);
      const transaction = opening.result.transaction('data', 'readwrite', { durability: 'strict' });
      transaction.objectStore('data').put(message, 'latest');
      transaction.commit();
      await new Promise((resolve) => transaction.addEventListener('complete', resolve));
      for (const peer of peers) peer.send(message);
      while (verified.get(next) !== peers.length) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    }
    isRunning = false;
    return performance.now() - start;
  }

  for (const peer of peers) {
    let key: CryptoKey | undefined;
    peer.on('data', async (data: Uint8Array) => {
      const bytes = new Uint8Array(data);
      if (!key) {
        key = await crypto.subtle.importKey('raw', bytes, 'Ed25519', false, ['verify']);
        return;
      }
      if (!(await crypto.subtle.verify('Ed25519', key, bytes.subarray(32), bytes.subarray(0, 32))))
        throw new Error('A signature failed.');
      const exchange = new DataView(bytes.buffer).getUint32(0);
      verified.set(exchange, (verified.get(exchange) ?? 0) + 1);
      if (isRunning) wake();
      else void run();
    });
  }
  const rawKey = new Uint8Array(await crypto.subtle.exportKey('raw', publicKey));
  const sendKey = (): void => {
    for (const peer of peers) peer.send(rawKey);
  };
  Object.assign(globalThis, { timeExchanges: run, sendKey });
}

/**
 * Opens a bare tab beside each player's. The function that it gives waits `pauseMs`, then times a series. One exchange
 * between two seats is one round trip, two strict writes, two signs and two verifies.
 */
export async function openExchangeFloor(
  players: Player[],
  exchanges: number,
): Promise<(pauseMs: number) => Promise<number>> {
  const site = await startBareSite();
  const tabs = await Promise.all(players.map(({ page }) => page.context().newPage()));
  await site.connect(tabs).finally(site.stop);
  await Promise.all(tabs.map((tab) => tab.evaluate(prepareExchanges, exchanges)));
  await Promise.all(tabs.map((tab) => tab.evaluate('sendKey()')));
  return (pauseMs) => tabs[0].evaluate((ms) => pause(ms).then(timeExchanges), pauseMs);
}
