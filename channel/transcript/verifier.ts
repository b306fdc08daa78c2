import { equalBytes } from '@noble/ciphers/utils.js';
import { keccak_256 } from '@noble/hashes/sha3.js';
import { hexToBytes } from '@noble/hashes/utils.js';
import { awaitedSeats, isOver, outSeats } from '../../src/engine/steps.ts';
import {
  countSeats,
  encode,
  everyone,
  type Game,
  has,
  NOBODY,
  openingPosition,
  type Played,
  type Position,
  playStep,
  type Seat,
  type StepInput,
  seatList,
  seatsWith,
  sharesOf,
  union,
  without,
} from '../../src/index.ts';
import type { ProofVerifier, ProvedClaim } from '../../src/proving/prover.ts';
import type { Closing } from '../model/chain-port.ts';
import { inputDigest, leaveDigest, resultDigest, stateDigest } from '../model/digests.ts';
import { isAccountSignature } from '../model/signing/account-signature.ts';
import { type Ed25519, isSoundKey, type SignatureCheck, signatureChecks } from '../model/signing/ed25519.ts';
import type { BySeat, Leave, PutOut } from '../model/statements.ts';
import type { Terms } from '../model/terms.ts';
import { withSeat } from '../protocol/draft.ts';
import { resultSigners, stateSigners } from '../protocol/facts.ts';
import { checkGiven } from '../protocol/inputs.ts';
import type { LogEntry, StepEntry } from '../protocol/log.ts';
import { type Match, matchOf } from '../protocol/match.ts';
import { noteDigest, putOutDigest } from '../protocol/note-digests.ts';
import type { SignedResult } from '../protocol/saved.ts';

/** A transcript that is well formed, and wrong at `turn`. */
export class TranscriptError extends Error {
  override name = 'TranscriptError';
  readonly turn: number;

  constructor(turn: number, problem: string) {
    super(`Turn ${turn} is wrong: ${problem}.`);
    this.turn = turn;
  }
}

export interface VerifierParts {
  readonly game: Game;
  readonly terms: Terms;
  readonly ed25519: Ed25519;
  /** Needed if the game has circuits. */
  readonly proofs?: ProofVerifier;
}

/** The edition's verifier, with the table's own keys where its terms name any. */
async function proofsUnder({ terms, proofs }: VerifierParts): Promise<ProofVerifier | undefined> {
  const { deltas, keyHashes } = terms;
  if (!deltas || !proofs) return proofs;
  if (!proofs.withKeys)
    throw new TypeError('This game has keys of its own; give a verifier with `withKeys`.');
  return proofs.withKeys({ deltas, keyHashes }).catch(() => {
    throw new TranscriptError(0, "its keys are not sound keys for the game's circuits");
  });
}

/** Checks a log entry by entry, trusting nothing but the terms. After an error it must not be used again. */
export class LogVerifier {
  position: Position;
  /** The last step's entry. */
  last?: StepEntry;
  /** The result, once the rules, a signed Result or the chain's word gives one. */
  shares?: readonly number[];
  /** Steps that only a transaction vouches for. */
  onChain = 0;
  /** The latest put-out. What follows it rests on the word of the seats that signed it. */
  putOut?: PutOut;
  private readonly match: Match;
  private readonly keys: readonly SignatureCheck[];
  private readonly proofs?: ProofVerifier;
  private readonly absences = { leaves: [] as BySeat<Leave>, excused: NOBODY };
  private unverified: (ProvedClaim & { turn: number; seat: Seat })[] = [];
  private isAgreed = false;

  private constructor({ game, terms, proofs }: VerifierParts, keys: SignatureCheck[]) {
    this.match = matchOf(game, terms);
    this.position = openingPosition(game, terms.options, terms.seats.length);
    this.keys = keys;
    this.proofs = proofs;
  }

  static async create(parts: VerifierParts): Promise<LogVerifier> {
    const unsound = parts.terms.seats.findIndex(({ key }) => !isSoundKey(hexToBytes(key.slice(2))));
    if (unsound >= 0) throw new TranscriptError(0, `the key of seat ${unsound} is not a sound ed25519 key`);
    const keys = await signatureChecks(parts.ed25519, parts.terms);
    const proofs = await proofsUnder(parts);
    try {
      return new LogVerifier({ ...parts, proofs }, keys);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      throw new TranscriptError(0, `its terms don't fit the game (${error.message})`);
    }
  }

  /** Checks the entries that come next, with their proofs in one batch, and returns their steps. */
  async add(entries: readonly LogEntry[]): Promise<Played[]> {
    const steps: Played[] = [];
    try {
      for (const entry of entries) {
        if (entry.type !== 'step') await this.checkAside(entry);
        else {
          const played = await this.checkStep(entry);
          if (played) steps.push(played);
        }
      }
    } finally {
      // Also after an error, since a false proof may lie before it.
      await this.checkProofs();
    }
    return steps;
  }

  private async checkProofs(): Promise<void> {
    const batch = this.unverified;
    this.unverified = [];
    if (batch.length === 0) return;
    const wrong = batch[this.proofs ? await this.proofs.verifyBatch(batch) : 0];
    if (wrong) throw new TranscriptError(wrong.turn, `the proof of seat ${wrong.seat} is false`);
  }

  private async replay(entry: StepEntry, fail: (problem: string) => never): Promise<Played> {
    const { match, position } = this;
    const { epoch, turn, inputs, timedOut = NOBODY, transaction } = entry;
    const awaited = awaitedSeats(match.game, position);
    if (awaited === NOBODY || this.shares) fail('the game was already over');
    if (!transaction && timedOut !== (awaited & (this.putOut?.seats ?? NOBODY)))
      fail(timedOut ? 'its timeout is not possible' : 'a seat that was put out plays on');
    if (timedOut !== NOBODY) {
      if (without(timedOut, awaited) !== NOBODY || seatsWith(inputs) !== NOBODY)
        fail('its timeout is not possible');
      return playStep(match.game, position, [], timedOut);
    }
    if (seatsWith(inputs) !== awaited) fail('its inputs are not from the awaited seats');
    const checkedInputs: StepInput[] = [];
    for (const [seat, given] of inputs.entries()) {
      if (!given) continue;
      const checked = checkGiven(match, position, seat, given, inputs);
      if (typeof checked === 'string') fail(`the input of seat ${seat} is refused (${checked})`);
      if (checked.claim && given.proof)
        this.unverified.push({ claim: checked.claim, proof: given.proof, turn, seat });
      const isSigned = given.signature
        ? await this.keys[seat](inputDigest(match.id, epoch, turn - 1, seat, given.input), given.signature)
        : transaction !== undefined || countSeats(awaited) === 1;
      if (!isSigned) fail(`seat ${seat} did not sign its input`);
      checkedInputs[seat] = checked.input;
    }
    return playStep(match.game, position, checkedInputs);
  }

  /** A new epoch starts only from a state that the chain holds, and excuses those who are out in it. */
  private enterEpoch(epoch: number, fail: (problem: string) => never): void {
    const { last, putOut } = this;
    if (epoch === (putOut ? putOut.epoch + 1 : (last?.epoch ?? 0))) return;
    if (putOut || !last?.transaction || epoch !== last.epoch + 1)
      fail(`epoch ${epoch} does not follow from a move on chain`);
    this.absences.excused = outSeats(this.match.game, this.position);
  }

  private async checkStep(entry: StepEntry): Promise<Played | undefined> {
    const { match, last } = this;
    const { epoch, signatures, transaction } = entry;
    const turn = last ? last.turn + 1 : 0;
    const fail: (problem: string) => never = (problem) => {
      throw new TranscriptError(turn, problem);
    };
    if (entry.turn !== turn) fail(`turn ${entry.turn} stands in its place`);
    // A Result that was signed may have lapsed in a dispute, after which the game went on.
    if (transaction && this.isAgreed) [this.shares, this.isAgreed] = [undefined, false];
    this.enterEpoch(epoch, fail);
    if (!last && (entry.inputs.length > 0 || entry.timedOut)) fail('the opening has inputs');
    const played = last && (await this.replay(entry, fail));
    const position = played?.after ?? this.position;
    if (!equalBytes(encode(match.game.position, position), entry.state))
      fail('its state does not follow from the rules');
    if (transaction) {
      if (match.terms.chainId === 0 || this.putOut || signatures.length > 0)
        fail('it names a transaction that it cannot have');
      this.onChain++;
    } else {
      if (last?.transaction && last.epoch === epoch) fail('it is off chain during a dispute');
      const [absent] = seatList(without(stateSigners(match, this.absences, turn), seatsWith(signatures)));
      if (absent !== undefined) fail(`seat ${absent} did not sign it`);
      const digest = stateDigest(match.id, epoch, turn, keccak_256(entry.state));
      for (const [seat, signature] of signatures.entries()) {
        if (signature && !(await this.keys[seat]?.(digest, signature)))
          fail(`the signature of seat ${seat} is false`);
      }
    }
    this.position = position;
    this.last = entry;
    if (isOver(match.game, position)) this.shares = sharesOf(match.game, position);
    return played;
  }

  private checkResult({ result, signatures }: SignedResult, fail: (problem: string) => never): void {
    const { match, last } = this;
    const { terms } = match;
    this.enterEpoch(result.epoch, fail);
    if (!last || result.shares.length !== terms.seats.length || seatsWith(result.shares) === NOBODY)
      fail('its result has no shares');
    const isFinal = result.stateHash && equalBytes(result.stateHash, keccak_256(last.state));
    if (result.stateHash && !(isFinal && result.shares.join() === this.shares?.join()))
      fail('its result is not the outcome of its state');
    const digest = resultDigest(terms, match.id, result);
    const [absent] = seatList(without(resultSigners(match, this.absences, result), seatsWith(signatures)));
    if (absent !== undefined) fail(`seat ${absent} did not sign the result`);
    for (const [seat, signature] of signatures.entries()) {
      if (signature && !this.isByAccount(seat, digest, signature))
        fail(`the signature of seat ${seat} on the result is false`);
    }
    this.shares = result.shares;
    this.isAgreed = !result.stateHash;
  }

  private async checkPutOut(putOut: PutOut, fail: (problem: string) => never): Promise<void> {
    const { terms, id } = this.match;
    if (terms.stake > 0n) fail('a seat is put out of a game with a stake');
    this.enterEpoch(putOut.epoch, fail);
    const remaining = without(everyone(terms.seats.length), putOut.seats);
    const isBack = (remaining & (this.putOut?.seats ?? NOBODY)) !== NOBODY;
    if (putOut.turn !== this.last?.turn || this.shares || remaining === NOBODY || isBack)
      fail('its put-out is not possible');
    for (const seat of seatList(remaining)) {
      const signature = putOut.signatures[seat];
      if (!signature || !(await this.keys[seat](putOutDigest(id, putOut), signature)))
        fail(`seat ${seat} did not sign the put-out`);
    }
    this.putOut = putOut;
    this.absences.excused = union(this.absences.excused, putOut.seats);
  }

  private checkClosing({ kind, shares }: Closing, fail: (problem: string) => never): void {
    if (this.match.terms.chainId === 0 || this.putOut) fail('a game with no chain is closed on chain');
    if (kind === 'adjudicated' && this.last && isOver(this.match.game, this.position))
      this.shares = sharesOf(this.match.game, this.position);
    if (kind !== 'abandoned' && this.shares && this.shares.join() !== shares.join())
      fail('its payout is not its result');
    if (!this.shares) this.onChain++;
    this.shares = shares;
  }

  private isByAccount(seat: Seat, digest: Uint8Array, signature: Uint8Array): boolean {
    const account = this.match.terms.seats[seat]?.account;
    return account !== undefined && isAccountSignature(account, digest, signature);
  }

  private async checkAside(entry: Exclude<LogEntry, StepEntry>): Promise<void> {
    const { match } = this;
    const fail: (problem: string) => never = (problem) => {
      throw new TranscriptError(this.last?.turn ?? 0, problem);
    };
    if (entry.type === 'result') return this.checkResult(entry, fail);
    if (entry.type === 'put-out') return this.checkPutOut(entry, fail);
    if (entry.type === 'closing') return this.checkClosing(entry, fail);
    const { seat, signature } = entry;
    if (entry.type === 'note') {
      if (!(await this.keys[seat]?.(noteDigest(match.id, entry), signature)))
        fail(`a note of seat ${seat} is not signed by it`);
      return;
    }
    const isOut = has(outSeats(match.game, this.position), seat);
    if (!isOut || !this.isByAccount(seat, leaveDigest(match.terms, match.id, seat, entry.turn), signature))
      fail(`the Leave of seat ${seat} is false`);
    this.absences.leaves = withSeat(this.absences.leaves, seat, entry);
  }
}
