import type { Chain } from '../chain/connect.ts';
import { createIdentity } from '../keys/identity.ts';
import type { Transcript } from './format.ts';
import { stepEntries } from './history.ts';
import { TranscriptError } from './verifier.ts';

/** Checks against the chain all that a verified transcript says happened there. Throws a `TranscriptError`. */
export async function attestTranscript(chain: Chain, { terms, entries }: Transcript): Promise<void> {
  const steps = stepEntries(entries);
  const view = await chain.port({ terms, keys: [], account: createIdentity().account }).read();
  for (const [index, { epoch, turn, state, inputs, timedOut = 0, transaction }] of steps.entries()) {
    if (!transaction) continue;
    const before = steps[index - 1]?.state;
    const following = steps[index + 1];
    const isAttested =
      (before &&
        (await chain.attests(terms, {
          epoch,
          turn: turn - 1,
          before,
          after: state,
          inputs,
          timedOut,
          transaction,
        }))) ||
      // Signed off chain, and completed by another seat in a dispute: the chain then holds only the state.
      (timedOut === 0 &&
        (following?.transaction === transaction ||
          (await chain.attests(terms, { epoch, turn, state, transaction }))));
    if (!isAttested) throw new TranscriptError(turn, `the transaction ${transaction} does not hold it`);
  }
  const closing = entries.findLast((entry) => entry.type === 'closing');
  const summary = (given: typeof view.closing): string =>
    `${given?.kind} ${given?.transaction} ${given?.shares} ${given?.payouts}`;
  if (closing && summary(closing) !== summary(view.closing))
    throw new TranscriptError(steps.at(-1)?.turn ?? 0, 'the chain did not pay out as it says');
}
