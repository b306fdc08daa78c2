import { hexToBytes } from '@noble/hashes/utils.js';
import type { Hex } from 'viem';
import { nodeEd25519 } from '../../channel/node.ts';
import {
  attestTranscript,
  isNamedBy,
  LogVerifier,
  mayHaveKeys,
  type Standing,
  standingOfLog,
  type Terms,
  type Transcript,
  TranscriptError,
  underFirstThatFits,
} from '../../channel/transcript.ts';
import type { Game } from '../../src/index.ts';
import type { ProofVerifier } from '../../src/proving/node.ts';
import { buildCircuits } from '../build/circuits.ts';
import { builtInGames, findGame, type GameFolder, type GameSource } from '../games/load-game.ts';
import { loadKit } from '../games/load-kit.ts';
import { InputError } from '../terminal/errors.ts';
import type { Output } from '../terminal/output.ts';
import { keptEditions } from './kept.ts';

export interface VerifySettings {
  /** The folder of a game that is not built in. */
  readonly game?: string;
  /** The chain to check the steps against that were taken there. */
  readonly rpc?: string;
}

interface Candidate {
  readonly source: GameSource;
  readonly keys: readonly Hex[];
}

export interface Verified {
  readonly standing: Standing;
  /** How many of the steps were taken on chain. */
  readonly onChain: number;
}

const ENTRIES_A_BATCH = 512;

/** The name comes from the file, so it is never taken as a folder to load code from. */
function gameFor({ game }: Terms, given?: string): GameFolder {
  const folder = given ? findGame(given) : builtInGames().find(({ name }) => name === game);
  if (!folder) throw new InputError(`The transcript is of the game "${game}"; give its folder with --game.`);
  return folder;
}

async function loadVerifier({ circuits }: Game, keys: readonly Hex[]): Promise<ProofVerifier | undefined> {
  if (keys.length === 0) return undefined;
  const { createVerifier } = await import('../../src/proving/verifier.ts');
  const byName = Object.keys(circuits).map((name, index) => [name, hexToBytes(keys[index].slice(2))]);
  return createVerifier(Object.fromEntries(byName));
}

/** The kept edition that the terms name, or else each whose keys fit, from today's back. */
async function candidatesFor(terms: Terms, folder: GameFolder, output: Output): Promise<Candidate[]> {
  const kept = keptEditions(folder).map((edition) => ({ source: edition, keys: edition.keys }));
  const named = kept.find(({ source }) => isNamedBy(source, terms));
  if (named) return [named];
  const keys = await buildCircuits(folder, (await loadKit(folder)).game, output.note);
  return [{ source: folder, keys }, ...kept].filter((candidate) => mayHaveKeys(candidate, terms));
}

async function checkUnder(
  { source, keys }: Candidate,
  transcript: Transcript,
  output: Output,
): Promise<Verified> {
  const { terms, entries } = transcript;
  const { game } = await loadKit(source);
  if (game.name !== terms.game)
    throw new InputError(`The transcript is of "${terms.game}", not of ${game.name}; check --game.`);
  const proofs = await loadVerifier(game, keys);
  const verifier = await LogVerifier.create({ game, terms, ed25519: nodeEd25519, proofs });
  for (let done = 0; done < entries.length; done += ENTRIES_A_BATCH) {
    output.progress('Verifying', done, entries.length);
    await verifier.add(entries.slice(done, done + ENTRIES_A_BATCH));
  }
  if (!verifier.last) throw new TranscriptError(0, 'the opening state is missing');
  return { standing: standingOfLog(game, transcript), onChain: verifier.onChain };
}

/** Checks a transcript under the edition that it was played with, and throws at its first fault. */
export async function verifyTranscript(
  transcript: Transcript,
  options: VerifySettings,
  output: Output,
): Promise<Verified> {
  const { terms } = transcript;
  const candidates = await candidatesFor(terms, gameFor(terms, options.game), output);
  if (candidates.length === 0) {
    throw new InputError(
      'The game was played with proving keys that no edition here has, perhaps newer ones. Update the game.',
    );
  }
  const verified = await underFirstThatFits(candidates, (candidate) =>
    checkUnder(candidate, transcript, output),
  );
  if (options.rpc && terms.chainId !== 0) {
    const { connectChain } = await import('../../channel/chain.ts');
    await attestTranscript(connectChain({ rpcUrl: options.rpc }), transcript);
  }
  return verified;
}
