import { basename } from 'node:path/posix';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { type Hex, isHex } from 'viem';
import { generatePrivateKey } from 'viem/accounts';
import { burnerPurse, ChainPoller, type ChainView, connectChain, refutes } from '../../channel/chain.ts';
import { FILE_LIMITS, readWatchFile, type WatchFile } from '../../channel/transcript.ts';
import { readUserFile } from '../files/user-files.ts';
import { describeError, InputError, UsageError } from '../terminal/errors.ts';
import { createOutput, type Output } from '../terminal/output.ts';
import { httpUrl } from '../terminal/parse-option.ts';

interface WatchOptions {
  rpc?: string;
  json?: boolean;
}

const KEY_VARIABLE = 'COUNTERSIGN_WATCH_KEY';
const POLL_MS = 1000;

async function load(path: string): Promise<WatchFile> {
  const bytes = await readUserFile(path, FILE_LIMITS.bytes);
  try {
    return readWatchFile(bytes);
  } catch (error) {
    throw new InputError(`${path}: ${describeError(error)}`);
  }
}

function ownKey(): Hex | undefined {
  const key = process.env[KEY_VARIABLE]?.trim();
  if (!key) return undefined;
  if (isHex(key) && key.length === 66) return key;
  throw new UsageError(`${KEY_VARIABLE} is not a private key; give 0x and 64 hex digits.`);
}

function describeView({ evidence }: WatchFile, view: ChainView): [event: string, text: string] {
  const { dispute, closing, epoch, now, isFinal } = view;
  if (closing && !isFinal) return ['watching', 'the game is paid. Watching until that is final.'];
  if (closing) return ['closed', `the game is over (${closing.kind}).`];
  if (epoch !== evidence.epoch)
    return ['outdated', 'the game has been through a dispute since this export; export it again.'];
  if (!dispute)
    return ['watching', `no dispute. Holding turn ${evidence.turn}; export again after later moves.`];
  if (refutes(evidence, view))
    return [
      'refuting',
      `a dispute names the stale turn ${dispute.turn}; refuting it with turn ${evidence.turn}.`,
    ];
  const deadline = new Date(Date.now() + 1000 * (dispute.moveEnds - now));
  return [
    'disputed',
    `a dispute stands at turn ${dispute.turn}. Open the game before ${deadline.toLocaleString()}: a watchtower can't move for you.`,
  ];
}

/** Play may resume from an earlier turn than a seat had signed, so the epoch comes first. */
export function isLater(next: WatchFile['evidence'], held: WatchFile['evidence']): boolean {
  return next.epoch === held.epoch ? next.turn > held.turn : next.epoch > held.epoch;
}

/** Resolves once the watchtower is ready, with the promise of the game's end. */
async function guard(
  path: string,
  first: WatchFile,
  { rpc }: WatchOptions,
  output: Output,
): Promise<{ ended: Promise<void> }> {
  let file = first;
  const say = (event: string, text: string): void =>
    output.result({ file: path, event, message: text }, `${path}: ${text}`);
  const chain = connectChain({ rpcUrl: rpc ?? file.rpc });
  // A server that has moved takes its faucet along.
  const faucetUrl = file.faucet && rpc ? new URL(basename(file.faucet), rpc).href : file.faucet;
  const account = ownKey();
  if (!account && !file.faucet)
    throw new UsageError(`${path}: this chain has no faucet; set ${KEY_VARIABLE} to a funded private key.`);
  const purse = account ? undefined : burnerPurse({ chain, privateKey: generatePrivateKey(), faucetUrl });
  const port = chain.port({ terms: file.terms, keys: [], account: account ?? generatePrivateKey(), purse });
  await port.ensureReserve();
  let [told, isClosed] = ['', false];
  const poller: ChainPoller = new ChainPoller(port, {
    async view(view: ChainView): Promise<void> {
      const [event, text] = describeView(file, view);
      const news = `${event} ${view.dispute?.turn} ${file.evidence.epoch} ${file.evidence.turn}`;
      if (news !== told) say(event, text);
      [told, isClosed] = [news, event === 'closed'];
      poller.want(refutes(file.evidence, view) ? [{ call: 'dispute', ...file.evidence }] : []);
    },
    receipt: ({ succeeded, hash }) =>
      succeeded && say('refuted', `refuted with turn ${file.evidence.turn} in ${hash}.`),
    troubleChanged: () => poller.trouble && say('trouble', `${describeError(poller.trouble)} Still trying.`),
  });
  async function keepWatch(): Promise<void> {
    for (await poller.refresh(); !isClosed; await poller.refresh()) {
      await sleep(POLL_MS);
      // A later export of the same game may have replaced the file.
      const later = await load(path).catch(() => file);
      if (later.terms.nonce === file.terms.nonce && isLater(later.evidence, file.evidence)) file = later;
    }
  }
  return { ended: keepWatch() };
}

async function watch(paths: string[], options: WatchOptions): Promise<void> {
  const output = createOutput(options);
  const files = await Promise.all(paths.map(load));
  output.note(
    "This watchtower refutes stale states, and pays its own gas. It holds none of your keys, so it can't make your moves.",
  );
  const guards = await Promise.all(files.map((file, index) => guard(paths[index], file, options, output)));
  await Promise.all(guards.map(({ ended }) => ended));
}

export function define(command: Command): void {
  command
    .argument('<file...>', 'games exported for a watchtower')
    .option('--rpc <url>', 'reach the chain here, not where the file says', httpUrl)
    .addHelpText('after', `\nGas comes from the devnet's faucet, or from the private key in ${KEY_VARIABLE}.`)
    .action(watch);
}
