import type { Command } from 'commander';
import { FILE_LIMITS, FileFormatError, readTranscript, TranscriptError } from '../../channel/transcript.ts';
import { NOBODY, seatList } from '../../src/index.ts';
import { type VerifySettings, verifyTranscript } from '../editions/verify-transcript.ts';
import { readUserFile } from '../files/user-files.ts';
import { describeError, InputError } from '../terminal/errors.ts';
import { createOutput } from '../terminal/output.ts';
import { httpUrl } from '../terminal/parse-option.ts';
import { describeCause, describeWinners, winnersOf } from '../terminal/winners.ts';

function putOutNote(seats: readonly number[]): string {
  if (seats.length === 0) return '';
  return `\nThe game went on without seat ${seats.join(' and ')} on the others' word alone; nothing shows that anyone was away.`;
}

function invalidRecord(error: unknown): object {
  const turn = error instanceof TranscriptError ? error.turn : undefined;
  const turns = Math.max(0, (turn ?? 0) - 1);
  return { valid: false, turns, winners: [], unattested: 0, turn, error: describeError(error) };
}

async function verify(file: string, options: VerifySettings & { json?: boolean }): Promise<void> {
  const output = createOutput(options);
  const bytes = await readUserFile(file, FILE_LIMITS.bytes);
  try {
    const transcript = readTranscript(bytes);
    const { standing, onChain } = await verifyTranscript(transcript, options, output);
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
    const isInvalid = [TranscriptError, FileFormatError, InputError].some((kind) => error instanceof kind);
    if (output.json && isInvalid) output.result(invalidRecord(error), '');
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
