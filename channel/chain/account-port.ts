import { type Address, formatEther, type Hex } from 'viem';
import { has } from '../../src/index.ts';
import { ChainError } from '../model/chain-error.ts';
import type { Call, ChainPort, ChainView, Receipt } from '../model/chain-port.ts';
import type { Purse } from '../model/purse.ts';
import { createQueue } from '../model/queue.ts';
import type { Terms } from '../model/terms.ts';
import { callDrafts } from './call-drafts.ts';
import { viewOf } from './chain-view.ts';
import { emptyAccount } from './empty-account.ts';
import { followHistory } from './history.ts';
import { revertOf } from './reverts.ts';
import type { Rpc } from './rpc.ts';
import type { Draft, Sender } from './sender.ts';
import { needOf, topUp } from './top-up.ts';

export interface AccountPort extends ChainPort {
  /** The gas that a call would take now. Rejects if it would revert. */
  estimate(call: Call): Promise<number>;
  /** Brings the account up to its stake, if that is still due, and as near the reserve as the purse can, in one transfer. */
  ensureReserve(): Promise<void>;
  /** Sends what the account holds to the payout address, and returns the wei. Rejects while a stake or dispute is open. */
  sweep(): Promise<bigint>;
  /** The same to any address, for an account that has nothing left to do. Rejects while it holds more than dust. */
  empty(to: Address): Promise<bigint>;
}

export interface PortSetting {
  readonly terms: Terms;
  /** The game's verifying keys, as the manifest lists them. */
  readonly keys: readonly Hex[];
  readonly purse?: Purse;
}

/** No stake goes in without this part of the reserve, which pays for claiming it from a seat that has left. */
const LEAST_PART_OF_RESERVE = 6n;

export function accountPort(
  rpc: Rpc,
  sender: Sender,
  reserve: () => Promise<bigint>,
  { terms, keys, purse }: PortSetting,
): AccountPort {
  const ownSeat = terms.seats.findIndex(({ account }) => account.toLowerCase() === sender.address);
  const history = followHistory(rpc, terms);
  const funding = createQueue();
  const read = async (): Promise<ChainView> => viewOf(terms, await history());
  const drafts = callDrafts({ terms, keys, ownSeat, read, estimate: sender.estimate });

  /** `due` gives the wei that the account is about to spend, or nothing if it has no use for money. */
  async function fund(due: () => Promise<bigint | undefined>, leastPart?: bigint): Promise<void> {
    if (!purse) return;
    const reserving = reserve();
    // It is awaited only where money is due.
    reserving.catch(() => {});
    await funding(() =>
      topUp(sender, purse, async () => {
        const wei = await due();
        return wei === undefined ? needOf(0n, 0n) : needOf(wei, await reserving, leastPart);
      }),
    );
  }

  function ensureReserve(): Promise<void> {
    return fund(async () => {
      const { now, paid, closing } = await read();
      const isUnpaid = ownSeat >= 0 && !has(paid, ownSeat);
      if (closing || (isUnpaid && now >= terms.fundingDeadline)) return undefined;
      return isUnpaid ? terms.stake : 0n;
    }, LEAST_PART_OF_RESERVE);
  }

  /**
   * Reads the chain, and gives the wei that the call must carry. A deposit can't be estimated before the account
   * holds the stake, so its refusals are foreseen here.
   */
  async function checkedValue(call: Call): Promise<bigint> {
    // Every call needs the reading: on another chain, or a wiped one, there may be no code to refuse it.
    const { now, paid } = await read();
    if (call.call !== 'deposit') return 0n;
    if (has(paid, call.seat)) throw revertOf('AlreadyPaid');
    if (now >= terms.fundingDeadline) throw revertOf('TooLate');
    return terms.stake;
  }

  async function affordableDraft(call: Call, feeCap: bigint): Promise<Draft> {
    const [draft, balance] = await Promise.all([drafts.withRoom(call), sender.balance()]);
    const fee = await sender.feeOf(draft, feeCap);
    const cost = fee + (draft.value ?? 0n);
    // Only a call that can't be paid for waits for the purse: a prompt must not make a seat miss its window.
    if (balance >= cost) return draft;
    if (call.call === 'play' && call.last) return affordableDraft({ ...call, last: false }, feeCap);
    if (!purse)
      throw new ChainError(
        'funds',
        `Send ${formatEther(cost)} ETH to ${sender.address}, to pay for ${call.call}.`,
      );
    await fund(async () => fee + (await checkedValue(call)));
    return draft;
  }

  /** A wallet's prompt can take minutes, in which the sender would hold up other calls, and its fees grow stale. */
  async function fundAhead(call: Call): Promise<void> {
    if (!purse || call.call !== 'deposit' || terms.stake === 0n) return;
    const [balance, held] = await Promise.all([sender.balance(), reserve()]);
    if (balance < needOf(terms.stake, held).enough)
      await fund(() => checkedValue(call), LEAST_PART_OF_RESERVE);
  }

  async function send(call: Call): Promise<Receipt> {
    const checked = checkedValue(call);
    const draft = (feeCap: bigint): Promise<Draft> => checked.then(() => affordableDraft(call, feeCap));
    // The sender reads the fees and its nonce meanwhile, and signs nothing unless the check succeeds.
    const [, mined] = await Promise.all([checked, fundAhead(call).then(() => sender.send(draft))]);
    // A failure here shows when the account can't pay for a call.
    if (call.call === 'dispute' || call.call === 'play') ensureReserve().catch(() => {});
    return { call: call.call, ...mined };
  }

  async function sweep(): Promise<bigint> {
    if (ownSeat < 0) return 0n;
    const { paid, dispute, closing, isFinal } = await read();
    if (closing ? !isFinal : dispute || (terms.stake > 0n && has(paid, ownSeat))) {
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
    return emptyAccount(sender, to);
  }

  return {
    read,
    send,
    ensureReserve,
    estimate: async (call) => Number((await drafts.exact(call)).gas),
    sweep,
    empty,
  };
}
