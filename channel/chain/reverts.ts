import { type ContractErrorName, decodeErrorResult, type Hex, hexToString } from 'viem';
import { ChainError } from '../model/chain-error.ts';
import { ADJUDICATOR_ABI } from './abi.ts';

type Reason = ContractErrorName<typeof ADJUDICATOR_ABI>;

const EXPLANATIONS: Record<Reason, string> = {
  AlreadyClosed: 'the game is already paid out',
  AlreadyFunded: 'every stake is in, so none can be refunded',
  AlreadyPaid: 'that stake is already in',
  BadProof: 'the proof does not hold',
  BadShares: 'the shares are all zero, or name a seat that does not exist',
  MalformedTerms: 'the terms are malformed',
  NoConsent: 'a valid signature is missing for seat',
  NoSuchSeat: 'there is no such seat',
  NobodyLate: 'every awaited seat has answered',
  NotASeat: 'only a seat that is still in the game can open a dispute',
  NotAwaited: 'that seat owes no input',
  NotFunded: 'not every stake is in',
  NotInDispute: 'no dispute is open',
  NotYourSeat: "only the seat's own account may do that",
  NothingToCollect: 'nothing is owed to that seat',
  RefereeFailed: 'the referee fails on this state; the stakes can be returned once the dispute is abandoned',
  Refused: 'the rules refuse the input:',
  StaleTurn: 'the chain already holds that turn or a later one',
  StillAwaited: 'a seat has yet to answer',
  TooEarly: 'its window has not opened',
  TooLate: 'its window has closed',
  TooLittleGas: 'it was given too little gas',
  TransferFailed: 'the payout address does not accept ether',
  WrongEpoch: 'the game is in another epoch',
  WrongInputs: 'the inputs are not those that were played',
  WrongKey: 'the verifying key is not the one in the terms',
  WrongStake: 'the amount is not the stake',
  WrongState: 'the chain holds another state',
};

export function revertOf(reason: Reason, detail?: string): ChainError {
  const explanation = detail === undefined ? EXPLANATIONS[reason] : `${EXPLANATIONS[reason]} ${detail}`;
  return new ChainError('reverted', `The adjudicator refuses the call: ${explanation}.`, { reason });
}

/** Explains a call that failed, from its revert data if the node gave any. */
export function decodeRevert(data: Hex, cause: unknown): ChainError {
  try {
    const { errorName, args } = decodeErrorResult({ abi: ADJUDICATOR_ABI, data });
    if (errorName === 'Refused') return revertOf(errorName, hexToString(args[0], { size: 32 }));
    if (errorName in EXPLANATIONS) return revertOf(errorName, args?.[0]?.toString());
  } catch {
    // The error is a referee's own, or there is none.
  }
  return new ChainError('reverted', 'The call fails in the referee or the receiver, or runs out of gas.', {
    cause,
  });
}
