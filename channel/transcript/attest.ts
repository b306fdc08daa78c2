import type { ChainRecord } from '../model/chain-port.ts';
import type { Transcript } from './format.ts';
import { stepEntries } from './history.ts';
import { TranscriptError } from './verifier.ts';

/** Checks against the chain all that a verified transcript says happened there. Throws a `TranscriptError`. */
export async function attestTranscript(chain: ChainRecord, { terms, entries }: Transcript): Promise<void> {
  const steps = stepEntries(entries);
  const view = await chain.read(terms);
  async function holdsStep(index: number): Promise<boolean> {
    const { epoch, turn, state: after, inputs, timedOut = 0, transaction } = steps[index];
    if (index === 0 || !transaction) return false;
    return chain.attests(terms, {
      epoch,
      turn: turn - 1,
      before: steps[index - 1].state,
      after,
      inputs,
      timedOut,
      transaction,
    });
  }
  for (const [index, { epoch, turn, state, timedOut, transaction }] of steps.entries()) {
    if (!transaction || (await holdsStep(index))) continue;
    // One step can have been signed off chain and completed by another seat's dispute. The chain holds only its state.
    const opensDispute = !timedOut && !(steps[index - 1]?.transaction && steps[index - 1].epoch === epoch);
    const isHeld =
      (steps[index + 1]?.transaction === transaction && (await holdsStep(index + 1))) ||
      (await chain.attests(terms, { epoch, turn, state, transaction }));
    if (!opensDispute || !isHeld)
      throw new TranscriptError(turn, `the transaction ${transaction} does not hold it`);
  }
  const closing = entries.findLast((entry) => entry.type === 'closing');
  const summary = (given: typeof view.closing): string =>
    `${given?.kind} ${given?.transaction} ${given?.shares} ${given?.payouts}`;
  if (closing && summary(closing) !== summary(view.closing))
    throw new TranscriptError(steps.at(-1)?.turn ?? 0, 'the chain did not pay out as it says');
}
