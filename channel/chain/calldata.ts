import {
  bytesToHex,
  concat,
  encodeFunctionData,
  type Hex,
  hexToBytes,
  keccak256,
  numberToHex,
  zeroHash,
} from 'viem';
import type { Call, Evidence, GivenInput } from '../model/chain-port.ts';
import { channelId, labelOf, packShares, packTable, stateDigest } from '../model/digests.ts';
import type { BySeat, Leave } from '../model/statements.ts';
import type { Terms } from '../model/terms.ts';
import { ADJUDICATOR_ABI as abi } from './abi.ts';
import { withEd25519Hint } from './ed25519-hint.ts';

/** What `play` does once the input is recorded, in the order of the contract's enum. */
export const THEN = { wait: 0, tryAdvance: 1, mustAdvance: 2 } as const;

/** What a `play` needs beyond the protocol's call. */
export interface PlayDetails {
  /** The verifying key of the proof. */
  readonly key?: Hex;
  readonly andThen?: (typeof THEN)[keyof typeof THEN];
  /** Every seat's input to the step, if it is to be taken. */
  readonly inputs?: BySeat<GivenInput>;
}

const hexOf = (bytes: Uint8Array | undefined): Hex => (bytes ? bytesToHex(bytes) : '0x');

function packLeave(leave: Leave | undefined): Hex {
  return leave ? concat([numberToHex(leave.turn, { size: 4 }), bytesToHex(leave.signature)]) : '0x';
}

/** A Leave that stands in goes before a signature, since it is far cheaper to check. */
function evidenceOf(terms: Terms, { epoch, turn, state, signatures, leaves }: Evidence, seat: number): Hex {
  const [signature, leave] = [signatures[seat], leaves[seat]];
  if (!signature || (leave && leave.turn < turn)) return packLeave(leave);
  const digest = stateDigest(channelId(terms), epoch, turn, keccak256(state, 'bytes'));
  return bytesToHex(withEd25519Hint(hexToBytes(terms.seats[seat].key), digest, signature));
}

/** The transaction's data for a call by the account of `sender`, which is -1 for an account that has no seat. */
export function encodeCall(terms: Terms, sender: number, call: Call, details: PlayDetails = {}): Hex {
  const { referee, refuteWindow, moveWindow, keyHashes, seats } = terms;
  const table = bytesToHex(packTable(terms));
  const keys = seats.map(({ key }) => key);
  const label = bytesToHex(labelOf(terms));
  const rules = { referee: referee.toLowerCase() as Hex, refuteWindow, moveWindow, label, keys, keyHashes };
  const fromOthers = (consent: (seat: number) => Hex): Hex[] =>
    seats.map((_, seat) => (seat === sender ? '0x' : consent(seat)));
  const inputsOf = (inputs: BySeat<GivenInput>): Hex[] => seats.map((_, seat) => hexOf(inputs[seat]?.input));

  switch (call.call) {
    case 'deposit':
    case 'refund':
      return encodeFunctionData({ abi, functionName: call.call, args: [table, call.seat] });
    case 'withdraw': {
      const to = seats[call.seat].payout.toLowerCase() as Hex;
      return encodeFunctionData({ abi, functionName: 'withdraw', args: [table, call.seat, to] });
    }
    case 'settle': {
      const { result, signatures, leaves } = call;
      const consents = fromOthers((seat) =>
        signatures[seat] ? hexOf(signatures[seat]) : packLeave(leaves[seat]),
      );
      const stateHash = result.stateHash ? bytesToHex(result.stateHash) : zeroHash;
      const args = [table, result.epoch, packShares(result.shares), stateHash, consents] as const;
      return encodeFunctionData({ abi, functionName: 'settle', args });
    }
    case 'abandon':
      return encodeFunctionData({ abi, functionName: 'abandon', args: [table, rules] });
  }

  const at = { epoch: call.epoch, turn: call.turn, state: bytesToHex(call.state) };
  switch (call.call) {
    case 'dispute': {
      const signatures = fromOthers((seat) => evidenceOf(terms, call, seat));
      return encodeFunctionData({ abi, functionName: 'dispute', args: [table, rules, at, signatures] });
    }
    case 'play': {
      const { key = '0x', andThen = THEN.wait, inputs } = details;
      const move = { seat: call.seat, input: hexOf(call.input), proof: hexOf(call.proof), key };
      const args = [table, rules, at, move, andThen, inputs ? inputsOf(inputs) : []] as const;
      return encodeFunctionData({ abi, functionName: 'play', args });
    }
    case 'advance':
      return encodeFunctionData({
        abi,
        functionName: 'advance',
        args: [table, rules, at, inputsOf(call.inputs)],
      });
    case 'timeout':
      return encodeFunctionData({ abi, functionName: 'timeout', args: [table, rules, at] });
    case 'resume': {
      const signatures = fromOthers((seat) => hexOf(call.signatures[seat]));
      return encodeFunctionData({ abi, functionName: 'resume', args: [table, at, signatures] });
    }
  }
}
