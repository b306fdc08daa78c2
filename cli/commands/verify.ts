import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import type { Command } from 'commander';
import { nodeEd25519 } from '../../channel/node.ts';
import {
  attestTranscript,
  FILE_LIMITS,
  FileFormatError,
  LogVerifier,
  readTranscript,
  type Terms,
  type Transcript,
  TranscriptError,
} from '../../channel/transcript.ts';
import { type Game, seatList, seatsWith } from '../../src/index.ts';
import type { ProofVerifier } from '../../src/proving/node.ts';
import { readUserFile } from '../files/user-files.ts';
import { builtInGames, findGame, type GameFolder } from '../games/load-game.ts';
import { loadKit } from '../games/load-kit.ts';
import { InputError } from '../terminal/errors.ts';
import { createOutput, type Output } from '../terminal/output.ts';
import { httpUrl } from '../terminal/parse-option.ts';
import { describeWinners } from '../terminal/winners.ts';

interface VerifyOptions {
  game?: string;
  rpc?: string;
  json?: boolean;
}

const ENTRIES_A_BATCH = 512;

/** The name comes from the file, so it is never taken as a folder to load code from. */
function gameFor({ game }: Terms, given?: string): GameFolder {
  const folder = given ? findGame(given) : builtInGames().find(({ name }) => name === game);
  if (!folder) throw new InputError(`The transcript is of the game "${game}"; give its folder with --game.`);
  return folder;
}

async function loadVerifier(
  folder: GameFolder,
  { circuits }: Game,
  terms: Terms,
  output: Output,
): Promise<ProofVerifier | undefined> {
  const names = Object.keys(circuits);
  if (names.length === 0) return undefined;
  const [{ buildCircuits }, { createVerifier }] = await Promise.all([
    import('../build/circuits.ts'),
    import('../../src/proving/verifier.ts'),
  ]);
  const keys = (await buildCircuits(folder, circuits, output.note)).map((key) => hexToBytes(key.slice(2)));
  const hashes = keys.map((key) => `0x${bytesToHex(keccak_256(key))}`);
  if (terms.keyHashes.some((hash, index) => hash.toLowerCase() !== hashes[index])) {
    throw new InputError(
      "The game was played with other proving keys than this build's; verify it with the build that has them.",
    );
  }
  return createVerifier(Object.fromEntries(names.map((name, index) => [name, keys[index]])));
}

async function check(transcript: Transcript, options: VerifyOptions, output: Output): Promise<LogVerifier> {
  const { terms, entries } = transcript;
  const folder = gameFor(terms, options.game);
  const { game } = await loadKit(folder);
  if (game.name !== terms.game)
    throw new InputError(`The transcript is of "${terms.game}", not of ${game.name}; check --game.`);
  const proofs = await loadVerifier(folder, game, terms, output);
  const verifier = await LogVerifier.create({ game, terms, ed25519: nodeEd25519, proofs });
  for (let done = 0; done < entries.length; done += ENTRIES_A_BATCH) {
    output.progress('Verifying', done, entries.length);
    await verifier.add(entries.slice(done, done + ENTRIES_A_BATCH));
  }
  if (!verifier.last) throw new TranscriptError(0, 'the opening state is missing');
  if (options.rpc && terms.chainId !== 0) {
    const { connectChain } = await import('../../channel/chain.ts');
    await attestTranscript(connectChain({ rpcUrl: options.rpc }), transcript);
  }
  return verifier;
}

async function verify(file: string, options: VerifyOptions): Promise<void> {
  const output = createOutput(options);
  const bytes = await readUserFile(file, FILE_LIMITS.bytes);
  try {
    const { last, shares, onChain } = await check(readTranscript(bytes), options, output);
    const turns = last?.turn ?? 0;
    const winners = seatList(seatsWith(shares ?? []));
    const unattested = options.rpc ? 0 : onChain;
    const caveat = unattested
      ? `\n${unattested} steps on chain follow the rules, but nothing here shows that they happened; check them with --rpc.`
      : '';
    output.result(
      { valid: true, turns, winners, unattested },
      `Valid: ${turns} turns. ${describeWinners(winners)}.${caveat}`,
    );
  } catch (error) {
    const turn = error instanceof TranscriptError ? error.turn : undefined;
    if (
      output.json &&
      (turn !== undefined || error instanceof FileFormatError || error instanceof InputError)
    ) {
      output.result(
        {
          valid: false,
          turns: Math.max(0, (turn ?? 0) - 1),
          winners: [],
          unattested: 0,
          turn,
          error: (error as Error).message,
        },
        '',
      );
    }
    throw error;
  }
}

export function define(command: Command): void {
  command
    .argument('<file>', 'a transcript')
    .option('--rpc <url>', 'check the steps taken on chain against this chain', httpUrl)
    .option('--game <folder>', 'the game, if it is not built in')
    .action(verify);
}
