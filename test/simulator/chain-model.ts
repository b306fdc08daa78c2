import { equalBytes } from '@noble/ciphers/utils.js';
import { keccak_256 } from '@noble/hashes/sha3.js';
import { leaveDigest, resultDigest, resumeDigest, stateDigest } from '../../channel/model/digests.ts';
import { abandonDelay } from '../../channel/model/limits.ts';
import { splitPot } from '../../channel/model/payouts.ts';
import { awaitedSeats, checkInput, outSeats } from '../../src/engine/steps.ts';
import {
  decode,
  encode,
  everyone,
  has,
  only,
  playStep,
  seatList,
  seatsWith,
  sharesOf,
} from '../../src/index.ts';

const transaction = `0x${'0'.repeat(64)}`;

/** The adjudicator, for speed. `on-anvil.test.ts` holds it to the real one. */
export class ChainModel {
  /** Every call that was tried, with its time and whether it was mined. */
  history = [];
  refunded = 0;

  constructor(match, keys, now) {
    Object.assign(this, { match, keys, terms: match.terms, game: match.game });
    this.all = everyone(match.terms.seats.length);
    const paid = match.terms.stake === 0n ? this.all : 0;
    this.view = { now, isFinal: true, paid, epoch: 0, steps: [], owed: match.terms.seats.map(() => 0n) };
  }

  pass(seconds) {
    this.view = { ...this.view, now: this.view.now + seconds };
  }

  submit(sender, call) {
    const { now, paid, closing } = this.view;
    const isLive =
      paid === this.all &&
      !closing &&
      (call.epoch ?? call.result?.epoch ?? this.view.epoch) === this.view.epoch;
    const changes =
      (isLive || call.call === 'deposit' || call.call === 'refund') && this[call.call](sender, call);
    if (changes) this.view = { ...this.view, ...changes };
    this.history.push({ sender, call, now, mined: Boolean(changes), view: this.view });
    if (changes) this.pass(1);
    return Boolean(changes);
  }

  deposit(_, { seat }) {
    const { now, paid } = this.view;
    return now < this.terms.fundingDeadline && !has(paid, seat) && { paid: paid | only(seat) };
  }

  refund(_, { seat }) {
    const { now, paid } = this.view;
    if (paid === this.all || now < this.terms.fundingDeadline || !has(paid, seat)) return false;
    this.refunded |= only(seat);
    return { paid: paid & ~only(seat) };
  }

  settle(sender, { result, signatures, leaves }) {
    const { dispute, now, resumed } = this.view;
    if (dispute && now >= dispute.refuteEnds) return false;
    const digest = resultDigest(this.terms, this.match.id, result);
    const consents = (seat) => {
      if (signatures[seat] && this.keys.verifyAccount(seat, digest, signatures[seat])) return true;
      const isOut =
        leaves[seat] && !signatures[seat]
          ? this.hasLeft(leaves[seat], Infinity)
          : has(resumed?.out ?? 0, seat);
      return isOut && result.shares[seat] === 0;
    };
    const isAgreed = seatList(this.all & ~only(sender)).every(consents) && result.shares.some(Boolean);
    return isAgreed && { ...this.close('settled', result.shares), dispute: undefined };
  }

  dispute(sender, { epoch, turn, state, signatures, leaves }) {
    const { dispute, now, resumed } = this.view;
    const out = resumed?.out ?? 0;
    if (dispute ? now >= dispute.refuteEnds || turn <= dispute.turn : has(out, sender)) return false;
    if (!dispute && resumed && turn <= resumed.turn) {
      if (turn < resumed.turn || !equalBytes(state, resumed.state)) return false;
    } else {
      const digest = stateDigest(this.match.id, epoch, turn, keccak_256(state));
      const consents = (seat) =>
        signatures[seat]
          ? this.keys.verify(seat, digest, signatures[seat])
          : leaves[seat] && this.hasLeft(leaves[seat], turn);
      if (!seatList(this.all & ~out & ~only(sender)).every(consents)) return false;
    }
    const refuteEnds = dispute?.refuteEnds ?? now + this.terms.refuteWindow;
    return this.hold({ turn, state, refuteEnds, moved: false }, refuteEnds);
  }

  play(sender, call) {
    const { dispute, now } = this.view;
    const position = this.forcedAt(call);
    if (!position || now >= dispute.moveEnds || sender !== call.seat || dispute.inputs[sender]) return false;
    const resigning = this.played().some((input) => input?.kind === 'resign');
    if (
      checkInput(
        this.game,
        this.match.number,
        position,
        sender,
        decode(this.game.stepInput, call.input),
        resigning,
      )
    )
      return false;
    return {
      dispute: { ...dispute, inputs: dispute.inputs.with(sender, { input: call.input }), lastMover: sender },
    };
  }

  advance(_, call) {
    const position = this.forcedAt(call);
    return (
      position && awaitedSeats(this.game, position) && this.late(position) === 0 && this.step(position, 0)
    );
  }

  timeout(_, call) {
    const position = this.forcedAt(call);
    return (
      position &&
      this.view.now >= this.view.dispute.moveEnds &&
      this.late(position) !== 0 &&
      this.step(position, this.late(position))
    );
  }

  resume(sender, call) {
    const { dispute, now, epoch } = this.view;
    const position = this.forcedAt(call);
    if (!position || now >= dispute.moveEnds) return false;
    const { turn, state } = dispute;
    const out = outSeats(this.game, position);
    const digest = resumeDigest(this.terms, this.match.id, { epoch, turn, stateHash: keccak_256(state) });
    const consents = (seat) =>
      call.signatures[seat] && this.keys.verifyAccount(seat, digest, call.signatures[seat]);
    return (
      seatList(this.all & ~out & ~only(sender)).every(consents) && {
        epoch: epoch + 1,
        resumed: { turn, state, transaction, out },
        dispute: undefined,
      }
    );
  }

  abandon() {
    const { dispute, now } = this.view;
    return (
      dispute &&
      now >= dispute.abandonAt &&
      this.close(
        'abandoned',
        this.terms.seats.map(() => 1),
      )
    );
  }

  hasLeft({ seat, turn, signature }, before) {
    return (
      turn < before &&
      this.keys.verifyAccount(seat, leaveDigest(this.terms, this.match.id, seat, turn), signature)
    );
  }

  forcedAt({ turn, state }) {
    const { dispute, now } = this.view;
    return (
      dispute &&
      now >= dispute.refuteEnds &&
      turn === dispute.turn &&
      equalBytes(state, dispute.state) &&
      decode(this.game.position, state)
    );
  }

  played() {
    return this.view.dispute.inputs.map((given) => given && decode(this.game.stepInput, given.input));
  }

  late(position) {
    return awaitedSeats(this.game, position) & ~seatsWith(this.view.dispute.inputs);
  }

  step(position, timedOut) {
    const { dispute, epoch, steps, now } = this.view;
    const after = encode(this.game.position, playStep(this.game, position, this.played(), timedOut).after);
    const step = {
      epoch,
      turn: dispute.turn,
      before: dispute.state,
      after,
      inputs: timedOut ? [] : dispute.inputs,
      timedOut,
      transaction,
    };
    return {
      steps: [...steps, step],
      ...this.hold({ ...dispute, turn: dispute.turn + 1, state: after, moved: true }, now),
    };
  }

  hold(held, windowOpens) {
    const moveEnds = windowOpens + this.terms.moveWindow;
    const inputs = this.terms.seats.map(() => undefined);
    const dispute = {
      ...held,
      transaction,
      moveEnds,
      abandonAt: moveEnds + abandonDelay(this.terms),
      inputs,
      lastMover: undefined,
    };
    const position = decode(this.game.position, held.state);
    const shares = awaitedSeats(this.game, position) ? [] : sharesOf(this.game, position);
    return shares.some(Boolean) ? { dispute, ...this.close('adjudicated', shares) } : { dispute };
  }

  close(kind, shares) {
    return { closing: { kind, shares, payouts: splitPot(this.terms.stake, shares), transaction } };
  }
}
