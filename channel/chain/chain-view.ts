import { hexToBytes } from 'viem';
import { everyone, NOBODY, only, union, without } from '../../src/index.ts';
import type { ChainView, Closing, Dispute } from '../model/chain-port.ts';
import { abandonDelay } from '../model/limits.ts';
import { splitPot } from '../model/payouts.ts';
import type { Terms } from '../model/terms.ts';
import type { AdjudicatorEvent } from './event-log.ts';
import type { History } from './history.ts';

const ENDINGS: readonly Closing['kind'][] = ['settled', 'adjudicated', 'abandoned'];

/** The channel as its events leave it. */
export function viewOf(terms: Terms, { now, isFinal, events }: History): ChainView {
  const untouched: ChainView = {
    now,
    isFinal,
    paid: terms.stake === 0n ? everyone(terms.seats.length) : NOBODY,
    epoch: 0,
    steps: [],
    owed: terms.seats.map(() => 0n),
  };
  return events.reduce((view, event) => afterEvent(terms, view, event), untouched);
}

export function afterEvent(terms: Terms, view: ChainView, event: AdjudicatorEvent): ChainView {
  const { eventName, args, transaction } = event;
  // The adjudicator emits the events that read this only in a dispute.
  const dispute = view.dispute as Dispute;
  const noInputs = terms.seats.map(() => undefined);
  const waitingUntil = (
    moveEnds: number,
  ): Pick<Dispute, 'transaction' | 'moveEnds' | 'abandonAt' | 'inputs' | 'lastMover'> => ({
    transaction,
    moveEnds,
    abandonAt: moveEnds + abandonDelay(terms),
    inputs: noInputs,
    lastMover: undefined,
  });
  switch (eventName) {
    case 'Deposited':
      return { ...view, paid: union(view.paid, only(args.seat)) };
    case 'Refunded':
      return { ...view, paid: without(view.paid, only(args.seat)) };
    case 'Disputed': {
      const { turn, state, refuteEnds, moveEnds } = args;
      return {
        ...view,
        dispute: { turn, state: hexToBytes(state), refuteEnds, moved: false, ...waitingUntil(moveEnds) },
      };
    }
    case 'Played': {
      const played = {
        input: hexToBytes(args.input),
        ...(args.proof !== '0x' && { proof: hexToBytes(args.proof) }),
      };
      return {
        ...view,
        dispute: { ...dispute, inputs: dispute.inputs.with(args.seat, played), lastMover: args.seat },
      };
    }
    case 'Stepped': {
      const { turn, state: before } = dispute;
      const { timedOut, moveEnds } = args;
      const after = hexToBytes(args.state);
      const inputs = timedOut === NOBODY ? dispute.inputs : [];
      return {
        ...view,
        dispute: { ...dispute, turn: turn + 1, state: after, moved: true, ...waitingUntil(moveEnds) },
        steps: [...view.steps, { epoch: view.epoch, turn, before, after, inputs, timedOut, transaction }],
      };
    }
    case 'Resumed': {
      const resumed = {
        turn: dispute.turn,
        state: dispute.state,
        transaction: dispute.transaction,
        out: args.out,
      };
      return { ...view, epoch: view.epoch + 1, resumed, dispute: undefined };
    }
    case 'Closed': {
      const kind = ENDINGS[args.ending];
      const shares = terms.seats.map((_, seat) =>
        Number(BigInt.asUintN(32, args.shares >> BigInt(32 * seat))),
      );
      const closing = { kind, shares, payouts: splitPot(terms.stake, shares), transaction };
      return { ...view, closing, dispute: kind === 'settled' ? undefined : dispute };
    }
    case 'Owed':
      return { ...view, owed: view.owed.with(args.seat, args.amount) };
    case 'Withdrawn':
      return { ...view, owed: view.owed.with(args.seat, 0n) };
  }
}
