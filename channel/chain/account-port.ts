import { type Address, formatEther, type Hex } from 'viem';
import { has } from '../../src/index.ts';
import { ChainError, hasCode } from '../model/chain-error.ts';
import type { Call, ChainPort, ChainView, Receipt } from '../model/chain-port.ts';
import type { Purse } from '../model/purse.ts';
import { createQueue } from '../model/queue.ts';
import type { Terms } from '../model/terms.ts';
import { encodeCall, type PlayDetails, THEN } from './calldata.ts';
import { viewOf } from './chain-view.ts';
import { RESERVE_GAS } from './gas-estimates.ts';
import { followHistory } from './history.ts';
import { revertOf } from './reverts.ts';
import type { Rpc } from './rpc.ts';
import { type Draft, marketFees, type Sender } from './sender.ts';

export interface AccountPort extends ChainPort {
  /** The gas that a call would take now. Rejects if it would revert. */
  estimate(call: Call): Promise<number>;
  /** Brings the account up to the reserve, and its stake if that is still due, in at most one transfer. */
  ensureReserve(): Promise<void>;
  /** Sends what the account holds to the payout address, and returns the wei. Rejects while a stake or dispute is open. */
  sweep(): Promise<bigint>;
  /** The same to any address, for a caller that knows that the account has nothing left to do. */
  empty(to: Address): Promise<bigint>;
}

export interface PortSetting {
  readonly terms: Terms;
  /** The game's verifying keys, as the manifest lists them. */
  readonly keys: readonly Hex[];
  readonly purse?: Purse;
}

/** A receiver can start to burn its allowance after the estimate, and its payout must then be recorded as owed. */
const GAS_PER_PAYOUT = 110_000n;
/** The most that a transaction may ask for (EIP-7825). */
const MAX_GAS = 2n ** 24n;

type Play = Extract<Call, { call: 'play' }>;

export async function reserveOf(rpc: Rpc): Promise<bigint> {
  return RESERVE_GAS * (await marketFees(rpc)).cap;
}

export function accountPort(rpc: Rpc, sender: Sender, { terms, keys, purse }: PortSetting): AccountPort {
  const ownSeat = terms.seats.findIndex(({ account }) => account.toLowerCase() === sender.address);
  const history = followHistory(rpc, terms);
  const funding = createQueue();
  const read = async (): Promise<ChainView> => viewOf(terms, await history());

  async function draftOf(call: Call, details?: PlayDetails): Promise<Draft> {
    const value = call.call === 'deposit' ? terms.stake : 0n;
    const transfer = { to: terms.adjudicator, data: encodeCall(terms, ownSeat, call, details), value };
    return { ...transfer, gas: await sender.estimate(transfer) };
  }

  /** The referee says which circuit a proof is for, so the right key is the one that the contract does not refuse. */
  async function draftPlay(call: Play, [key, ...others]: readonly Hex[]): Promise<Draft> {
    let alone: Draft;
    try {
      alone = await draftOf(call, { key });
    } catch (error) {
      if (hasCode(error, 'reverted') && error.reason === 'WrongKey' && others.length > 0)
        return draftPlay(call, others);
      throw error;
    }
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

  function draftAny(call: Call): Promise<Draft> {
    return call.call === 'play' ? draftPlay(call, call.proof ? keys : []) : draftOf(call);
  }

  /** Asks the purse only below half the reserve, so that a small rise in fees brings no second prompt. */
  async function topUp(due: bigint): Promise<void> {
    if (!purse) return;
    const [balance, reserve] = await Promise.all([sender.balance(), reserveOf(rpc)]);
    if (balance < due + reserve / 2n) await purse.send(sender.address, due + reserve - balance);
  }

  function ensureReserve(): Promise<void> {
    return funding(async () => {
      const { now, paid, closing } = await read();
      const isUnpaid = ownSeat >= 0 && !has(paid, ownSeat);
      if (closing || (isUnpaid && now >= terms.fundingDeadline)) return;
      await topUp(isUnpaid ? terms.stake : 0n);
    });
  }

  /** A deposit can't be estimated before the account holds the stake, so its refusals are foreseen here. */
  async function fundDeposit(seat: number): Promise<void> {
    const { now, paid } = await read();
    if (has(paid, seat)) throw revertOf('AlreadyPaid');
    if (now >= terms.fundingDeadline) throw revertOf('TooLate');
    await funding(() => topUp(terms.stake));
  }

  async function affordableDraft(call: Call, feeCap: bigint): Promise<Draft> {
    const draft = await draftAny(call);
    const payouts = terms.stake === 0n || call.call === 'deposit' ? 0n : BigInt(terms.seats.length);
    const wanted = (draft.gas * 5n) / 4n + payouts * GAS_PER_PAYOUT;
    const gas = wanted < MAX_GAS ? wanted : MAX_GAS;
    const cost = gas * feeCap + (draft.value ?? 0n);
    // Only a call that can't be paid for waits for the purse: a prompt must not make a seat miss its window.
    if ((await sender.balance()) < cost) {
      if (call.call === 'play' && call.last) return affordableDraft({ ...call, last: false }, feeCap);
      if (!purse)
        throw new ChainError(
          'funds',
          `Send ${formatEther(cost)} ETH to ${sender.address}, to pay for ${call.call}.`,
        );
      await funding(() => topUp(cost));
    }
    return { ...draft, gas };
  }

  async function send(call: Call): Promise<Receipt> {
    if (call.call === 'deposit') await fundDeposit(call.seat);
    // On another chain, or a wiped one, there may be no code to refuse the call. Reading tells.
    else await history();
    const mined = await sender.send((feeCap) => affordableDraft(call, feeCap));
    // A failure here shows when the account can't pay for a call.
    if (purse && (call.call === 'dispute' || call.call === 'play')) ensureReserve().catch(() => {});
    return { call: call.call, ...mined };
  }

  async function sweep(): Promise<bigint> {
    if (ownSeat < 0) return 0n;
    const { paid, dispute, closing } = await read();
    if (!closing && (dispute || (terms.stake > 0n && has(paid, ownSeat)))) {
      // Callers delete the account's key after a sweep, so a sweep that is put off must not pass for done.
      throw new ChainError(
        'funds',
        'The chain still holds this game, and its account needs its gas. Finish the game first.',
      );
    }
    return empty(terms.seats[ownSeat].payout);
  }

  async function empty(to: Address): Promise<bigint> {
    // A top-up under way lands first, so that nothing arrives afterwards.
    await funding(async () => {});
    if ((await sender.balance()) === 0n) return 0n;
    let value = 0n;
    try {
      const { succeeded } = await sender.send(async (feeCap) => {
        const gas = await sender.estimate({ to, value: 1n });
        value = (await sender.balance()) - gas * feeCap;
        if (value <= 0n) throw new ChainError('funds', 'What is left would not pay for its own transfer.');
        return { to, value, gas, exactFee: true };
      });
      return succeeded ? value : 0n;
    } catch (error) {
      if (hasCode(error, 'funds')) return 0n;
      throw error;
    }
  }

  return {
    read,
    send,
    ensureReserve,
    estimate: async (call) => Number((await draftAny(call)).gas),
    sweep,
    empty,
  };
}
