import { TranscriptError } from './verifier.ts';

/**
 * Checks a transcript under each edition in turn, as one that names no referee needs. If none fits, the fault
 * that comes latest is the likeliest to be the transcript's own.
 */
export async function underFirstThatFits<Edition, Verdict>(
  editions: readonly Edition[],
  check: (edition: Edition) => Promise<Verdict>,
): Promise<Verdict> {
  const turnOf = (fault: unknown): number => (fault instanceof TranscriptError ? fault.turn : -1);
  const faults: unknown[] = [];
  for (const edition of editions) {
    try {
      return await check(edition);
    } catch (fault) {
      faults.push(fault);
    }
  }
  throw faults.sort((first, second) => turnOf(second) - turnOf(first))[0];
}
