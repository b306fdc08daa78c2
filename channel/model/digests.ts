// Everything that is hashed to be signed. `channel/contracts/Digests.sol` computes the same values.
import { numberToBytesBE } from '@noble/curves/utils.js';
import { keccak_256 } from '@noble/hashes/sha3.js';
import { concatBytes, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Seat } from '../../src/index.ts';
import { scratchBytes } from '../../src/schema/scratch-bytes.ts';
import type { Result, Resume } from './statements.ts';
import type { Terms } from './terms.ts';

const hash = (...parts: Uint8Array[]): Uint8Array => keccak_256(concatBytes(...parts));
export const hashText = (text: string): Uint8Array => keccak_256(utf8ToBytes(text));
const bytesOf = (hex: string): Uint8Array => hexToBytes(hex.slice(2));
const word = (value: number | bigint): Uint8Array => numberToBytesBE(value, 32);

const TERMS_TAG = hashText('Countersign terms 1');
const STATE_TAG = hashText('Countersign state 1');
const INPUT_TAG = hashText('Countersign input 1');

const DOMAIN = concatBytes(
  hashText('EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)'),
  hashText('Countersign'),
  hashText('1'),
);
const RESULT_TYPE = hashText('Result(bytes32 channel,uint32 epoch,uint128 shares,bytes32 stateHash)');
const RESUME_TYPE = hashText('Resume(bytes32 channel,uint32 epoch,uint32 turn,bytes32 stateHash)');
const LEAVE_TYPE = hashText('Leave(bytes32 channel,uint8 seat,uint32 turn)');

/** The hash of the terms that the chain never reads. JSON of sorted pairs is canonical for these values. */
export function labelOf({ version, game, options, nonce, seats, clock }: Terms): Uint8Array {
  const pairs = Object.entries(options).sort(([first], [second]) => (first < second ? -1 : 1));
  const label = [version, game, pairs, nonce.toLowerCase(), seats.map(({ name }) => name)];
  return hashText(JSON.stringify(clock ? [...label, [clock.base, clock.increment]] : label));
}

/** The terms that moving money needs, packed, with one hash in place of those that only a dispute needs. */
export function packTable(terms: Terms): Uint8Array {
  const rulesHash = hash(
    bytesOf(terms.referee),
    numberToBytesBE(terms.refuteWindow, 4),
    numberToBytesBE(terms.moveWindow, 4),
    labelOf(terms),
    ...terms.seats.map(({ key }) => bytesOf(key)),
    ...terms.keyHashes.map(bytesOf),
  );
  return concatBytes(
    rulesHash,
    numberToBytesBE(terms.stake, 16),
    numberToBytesBE(terms.fundingDeadline, 5),
    ...terms.seats.flatMap(({ account, payout }) => [bytesOf(account), bytesOf(payout)]),
  );
}

export function channelId(terms: Terms): Uint8Array {
  return hash(TERMS_TAG, word(terms.chainId), word(BigInt(terms.adjudicator)), packTable(terms));
}

/** The tag, the channel, the epoch and the turn, with room for `more` bytes after those 72. */
function atTurn(tag: Uint8Array, channel: Uint8Array, epoch: number, turn: number, more: number): Uint8Array {
  if (epoch >>> 0 !== epoch || turn >>> 0 !== turn) {
    throw new RangeError(`An epoch and a turn have 32 bits, unlike ${epoch} or ${turn}.`);
  }
  const bytes = scratchBytes(72 + more);
  bytes.set(tag);
  bytes.set(channel, 32);
  for (let index = 0; index < 4; index++) {
    bytes[67 - index] = epoch >>> (8 * index);
    bytes[71 - index] = turn >>> (8 * index);
  }
  return bytes;
}

/** `stateHash` is the keccak-256 of the packed state. */
export function stateDigest(
  channel: Uint8Array,
  epoch: number,
  turn: number,
  stateHash: Uint8Array,
): Uint8Array {
  const bytes = atTurn(STATE_TAG, channel, epoch, turn, 32);
  bytes.set(stateHash, 72);
  return keccak_256(bytes);
}

export function inputDigest(
  channel: Uint8Array,
  epoch: number,
  turn: number,
  seat: Seat,
  input: Uint8Array,
): Uint8Array {
  const bytes = atTurn(INPUT_TAG, channel, epoch, turn, 1 + input.length);
  bytes[72] = seat;
  bytes.set(input, 73);
  return keccak_256(bytes);
}

/** 32 bits a seat, seat 0 lowest, as a referee reports them. */
export function packShares(shares: readonly number[]): bigint {
  return shares.reduce((packed, share, seat) => {
    if (share >>> 0 !== share) throw new RangeError(`A share is a whole number of 32 bits, unlike ${share}.`);
    return packed | (BigInt(share) << BigInt(32 * seat));
  }, 0n);
}

function typedDigest({ chainId, adjudicator }: Terms, ...struct: Uint8Array[]): Uint8Array {
  return hash(
    Uint8Array.of(0x19, 0x01),
    hash(DOMAIN, word(chainId), word(BigInt(adjudicator))),
    hash(...struct),
  );
}

export function resultDigest(
  terms: Terms,
  channel: Uint8Array,
  { epoch, shares, stateHash }: Result,
): Uint8Array {
  return typedDigest(
    terms,
    RESULT_TYPE,
    channel,
    word(epoch),
    word(packShares(shares)),
    stateHash ?? word(0),
  );
}

export function resumeDigest(
  terms: Terms,
  channel: Uint8Array,
  { epoch, turn, stateHash }: Resume,
): Uint8Array {
  return typedDigest(terms, RESUME_TYPE, channel, word(epoch), word(turn), stateHash);
}

export function leaveDigest(terms: Terms, channel: Uint8Array, seat: Seat, turn: number): Uint8Array {
  return typedDigest(terms, LEAVE_TYPE, channel, word(seat), word(turn));
}
