import { equalBytes } from '@noble/curves/utils.js';
import type { Hex } from 'viem';
import type { Terms } from '../terms.ts';
import { afterEvent, viewOf } from './chain-view.ts';
import type { History } from './history.ts';
import type { ChainStep } from './port.ts';

export interface ChainState {
  readonly epoch: number;
  readonly turn: number;
  readonly state: Uint8Array;
  readonly transaction: Hex;
}

/** Whether this channel's history holds the step, or the state, in the transaction that it names. */
export function attests(terms: Terms, history: History, claim: ChainStep | ChainState): boolean {
  const isAtClaim = (
    epoch: number,
    { turn, transaction }: Pick<ChainStep, 'turn' | 'transaction'>,
  ): boolean =>
    epoch === claim.epoch && turn === claim.turn && transaction === claim.transaction.toLowerCase();
  if ('after' in claim) {
    return viewOf(terms, history).steps.some(
      (step) => isAtClaim(step.epoch, step) && isSameStep(terms, step, claim),
    );
  }
  let view = viewOf(terms, { ...history, events: [] });
  return history.events.some((event) => {
    view = afterEvent(terms, view, event);
    return view.dispute && isAtClaim(view.epoch, view.dispute) && equalBytes(view.dispute.state, claim.state);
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
