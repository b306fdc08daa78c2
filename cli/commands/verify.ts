import { hexToBytes } from '@noble/hashes/utils.js';
import type { Command } from 'commander';
import type { Hex } from 'viem';
import { nodeEd25519 } from '../../channel/node.ts';
import {
  attestTranscript,
  FILE_LIMITS,
  FileFormatError,
  isNamedBy,
  LogVerifier,
  mayHaveKeys,
  readTranscript,
  type Standing,
  standingOfLog,
  type Terms,
  type Transcript,
  TranscriptError,
  underFirstThatFits,
} from '../../channel/transcript.ts';
import type { Game } from '../../src/index.ts';
import { NOBODY, seatList } from '../../src/index.ts';
import type { ProofVerifier } from '../../src/proving/node.ts';
import { buildCircuits } from '../build/circuits.ts';
import { keptEditions } from '../editions/kept.ts';
import { readUserFile } from '../files/user-files.ts';
import { builtInGames, findGame, type GameFolder, type GameSource } from '../games/load-game.ts';
import { loadKit } from '../games/load-kit.ts';
import { describeError, InputError } from '../terminal/errors.ts';
import { createOutput, type Output } from '../terminal/output.ts';
import { httpUrl } from '../terminal/parse-option.ts';
import { describeCause, describeWinners, winnersOf } from '../terminal/winners.ts';

interface VerifyOptions {
  game?: string;
  rpc?: string;
  json?: boolean;
}

interface Candidate {
  readonly source: GameSource;
  readonly keys: readonly Hex[];
}

type Verdict = [standing: Standing, onChain: number];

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
): Promise<Verdict> {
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
  return [standingOfLog(game, transcript), verifier.onChain];
}

async function check(transcript: Transcript, options: VerifyOptions, output: Output): Promise<Verdict> {
  const { terms } = transcript;
  const candidates = await candidatesFor(terms, gameFor(terms, options.game), output);
  if (candidates.length === 0) {
    throw new InputError(
      'The game was played with proving keys that no edition here has, perhaps newer ones. Update the game.',
    );
  }
  const verdict = await underFirstThatFits(candidates, (candidate) =>
    checkUnder(candidate, transcript, output),
  );
  if (options.rpc && terms.chainId !== 0) {
    const { connectChain } = await import('../../channel/chain.ts');
    await attestTranscript(connectChain({ rpcUrl: options.rpc }), transcript);
  }
  return verdict;
}

function putOutNote(seats: readonly number[]): string {
  if (seats.length === 0) return '';
  return `\nThe game went on without seat ${seats.join(' and ')} on the others' word alone; nothing shows that anyone was away.`;
}

async function verify(file: string, options: VerifyOptions): Promise<void> {
  const output = createOutput(options);
  const bytes = await readUserFile(file, FILE_LIMITS.bytes);
  try {
    const transcript = readTranscript(bytes);
    const [standing, onChain] = await check(transcript, options, output);
    const putOut = seatList(
      transcript.entries.findLast((entry) => entry.type === 'put-out')?.seats ?? NOBODY,
    );
    const turns = standing.turn;
    const winners = winnersOf(standing);
    const unattested = options.rpc ? 0 : onChain;
    const caveat = unattested
      ? `\n${unattested} steps on chain follow the rules, but nothing here shows that they happened; check them with --rpc.`
      : '';
    output.result(
      { valid: true, turns, winners, unattested, ...(putOut.length > 0 && { putOut }) },
      `Valid: ${turns} turns. ${describeWinners(standing)}. ${describeCause(standing)}`.trim() +
        caveat +
        putOutNote(putOut),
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
          error: describeError(error),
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
