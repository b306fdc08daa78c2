import type { Hex } from 'viem';
import type { Seat } from '../../src/index.ts';
import type { Call, ChainView } from '../model/chain-port.ts';
import type { Terms } from '../model/terms.ts';
import { encodeCall, type PlayDetails, THEN } from './calldata.ts';
import type { Draft, Sender } from './sender.ts';

/** The transaction that makes a call. Both reject if it would revert. */
interface CallDrafts {
  /** With the gas that it would take now. */
  exact(call: Call): Promise<Draft>;
  /** With the gas that it may take by the time that it is mined. */
  withRoom(call: Call): Promise<Draft>;
}

interface Caller {
  readonly terms: Terms;
  readonly keys: readonly Hex[];
  /** -1 for a watchtower. */
  readonly ownSeat: Seat;
  readonly estimate: Sender['estimate'];
  read(): Promise<ChainView>;
}

/** A receiver can start to burn its allowance after the estimate, and its payout must then be recorded as owed. */
const GAS_PER_PAYOUT = 110_000n;
/** The most that a transaction may ask for (EIP-7825). */
const MAX_GAS = 2n ** 24n;

export function callDrafts({ terms, keys, ownSeat, estimate, read }: Caller): CallDrafts {
  async function draftOf(call: Call, details?: PlayDetails): Promise<Draft> {
    const value = call.call === 'deposit' ? terms.stake : 0n;
    const transfer = { to: terms.adjudicator, data: encodeCall(terms, ownSeat, call, details), value };
    return { ...transfer, gas: await estimate(transfer) };
  }

  async function draftPlay(call: Extract<Call, { call: 'play' }>): Promise<Draft> {
    const key = call.circuit === undefined ? undefined : keys[call.circuit];
    const alone = await draftOf(call, { key });
    if (!call.last) return alone;
    try {
      const inputs = (await read()).dispute?.inputs.map((played, seat) =>
        seat === call.seat ? call : played,
      );
      const { gas } = await draftOf(call, { key, inputs, andThen: THEN.mustAdvance });
      return {
        ...alone,
        gas,
        data: encodeCall(terms, ownSeat, call, { key, inputs, andThen: THEN.tryAdvance }),
      };
    } catch {
      // Whatever keeps the step from being taken, the input must still go in.
      return alone;
    }
  }

  function exact(call: Call): Promise<Draft> {
    return call.call === 'play' ? draftPlay(call) : draftOf(call);
  }

  async function withRoom(call: Call): Promise<Draft> {
    const draft = await exact(call);
    const payouts = terms.stake === 0n || call.call === 'deposit' ? 0n : BigInt(terms.seats.length);
    const wanted = (draft.gas * 5n) / 4n + payouts * GAS_PER_PAYOUT;
    return { ...draft, gas: wanted < MAX_GAS ? wanted : MAX_GAS };
  }

  return { exact, withRoom };
}
