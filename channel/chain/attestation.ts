import { equalBytes } from '@noble/curves/utils.js';
import type { ChainState, ChainStep } from '../model/chain-port.ts';
import type { Terms } from '../model/terms.ts';
import { afterEvent, viewOf } from './chain-view.ts';
import type { History } from './history.ts';

/** Whether this channel's history holds the step, or the state, in the transaction that it names. */
export function attests(terms: Terms, history: History, named: ChainStep | ChainState): boolean {
  const isAtNamed = (
    epoch: number,
    { turn, transaction }: Pick<ChainStep, 'turn' | 'transaction'>,
  ): boolean =>
    epoch === named.epoch && turn === named.turn && transaction === named.transaction.toLowerCase();
  if ('after' in named) {
    return viewOf(terms, history).steps.some(
      (step) => isAtNamed(step.epoch, step) && isSameStep(terms, step, named),
    );
  }
  let view = viewOf(terms, { ...history, events: [] });
  return history.events.some((event) => {
    view = afterEvent(terms, view, event);
    return view.dispute && isAtNamed(view.epoch, view.dispute) && equalBytes(view.dispute.state, named.state);
  });
}

/** Proofs are malleable, and the chain has checked its own, so they are not compared. */
function isSameStep(terms: Terms, first: ChainStep, second: ChainStep): boolean {
  const inputOf = (step: ChainStep, seat: number): Uint8Array => step.inputs[seat]?.input ?? new Uint8Array();
  return (
    first.timedOut === second.timedOut &&
    equalBytes(first.before, second.before) &&
    equalBytes(first.after, second.after) &&
    terms.seats.every((_, seat) => equalBytes(inputOf(first, seat), inputOf(second, seat)))
  );
}
