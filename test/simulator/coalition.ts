import { keccak_256 } from '@noble/hashes/sha3.js';
import {
  inputDigest,
  leaveDigest,
  resultDigest,
  resumeDigest,
  stateDigest,
} from '../../channel/model/digests.ts';
import { holdingsOf } from '../../channel/protocol/catch-up.ts';
import { offerDigest, putOutDigest } from '../../channel/protocol/note-digests.ts';
import { awaitedSeats } from '../../src/engine/steps.ts';
import { blank, countSeats, decode, encode, has, playStep, seatList } from '../../src/index.ts';

const nth = (items, index) => items[index % items.length];

/** The dishonest seats. They hear every message, also those that are lost, and sign anything with their own keys. */
export class Coalition {
  heard = [];
  /** What the other seats have signed, with the signatures heard so far. */
  states = new Map();
  results = new Map();
  resumes = new Map();
  leaves = [];

  constructor(world) {
    Object.assign(this, { world, keys: world.keys, match: world.match, game: world.match.game });
    this.members = seatList(world.coalition);
  }

  collect(statements, key, statement, { seat, signature }) {
    if (!statements.has(key)) statements.set(key, { ...statement, signatures: [] });
    statements.get(key).signatures[seat] = signature;
  }

  hear(message, signedState) {
    if (message.type !== 'status') this.heard.push(message);
    if (message.type === 'leave') this.leaves[message.seat] = message;
    if (message.type === 'result')
      this.collect(this.results, JSON.stringify(message.result), message, message);
    if (message.type === 'resume')
      this.collect(this.resumes, `${message.epoch} ${message.turn}`, {}, message);
    if (signedState)
      this.collect(
        this.states,
        `${signedState.epoch} ${signedState.turn} ${signedState.state}`,
        signedState,
        message,
      );
  }

  /** The signatures that were heard, completed with the coalition's own. */
  complete(signatures, sign, digest) {
    return this.match.terms.seats.map((_, seat) =>
      has(this.world.coalition, seat) ? sign(seat, digest) : signatures?.[seat],
    );
  }

  /** A fair input, or one that is illegal, a resignation or an abstention. */
  craftInput(seat, position, variant) {
    const bare = blank(this.game.stepInput);
    if (variant % 10 >= 7) return { ...bare, kind: ['answer', 'resign', 'abstain'][(variant % 10) - 7] };
    const client = this.world.clients[seat];
    try {
      const { input, secrets } = client.prepare(position, 1 + (variant % 10));
      for (const { commitment, bytes } of secrets) client.disk.secrets.set(commitment, bytes);
      return input;
    } catch {
      // It has committed to something that it can't open.
      return bare;
    }
  }

  inputFor({ saved: { firm }, position }, seat, variant) {
    if (!firm) return undefined;
    const { epoch, turn } = firm;
    const given = this.craftInput(seat, position, variant);
    const input = encode(this.game.stepInput, given);
    let digest = inputDigest(this.match.id, epoch, turn, seat, input);
    const awaited = awaitedSeats(this.game, position);
    if (countSeats(awaited) === 1 && has(awaited, seat)) {
      const { after } = playStep(this.game, position, Object.assign([], { [seat]: given }));
      digest = stateDigest(this.match.id, epoch, turn + 1, keccak_256(encode(this.game.position, after)));
    }
    return { type: 'input', epoch, turn, seat, input, signature: this.keys.sign(seat, digest) };
  }

  sharesFor(variant) {
    return this.match.terms.seats.map((_, seat) => (variant >> seat) & 1);
  }

  /** A message made for one victim, which the other seats don't get. */
  forge(kind, victim, seat, variant) {
    const { match, keys } = this;
    const { firm, next } = victim.saved;
    const epoch = firm?.epoch ?? 0;
    if (kind === 'input') return this.inputFor(victim, seat, variant);
    if (kind === 'replay') return nth(this.heard, variant);
    if (kind === 'status') return { ...holdingsOf(victim), declines: true };
    if (kind === 'signature' || kind === 'junk') {
      const digest =
        next && (kind === 'junk' ? next.hash : stateDigest(match.id, epoch, next.turn, next.hash));
      return next && { type: 'signature', epoch, turn: next.turn, seat, signature: keys.sign(seat, digest) };
    }
    if (kind === 'offer') {
      const [{ round }, agrees] = [victim.saved.offer, variant % 4 > 0];
      return {
        type: 'offer',
        seat,
        round,
        agrees,
        signature: keys.sign(seat, offerDigest(match.id, seat, round, agrees)),
      };
    }
    if (kind === 'result') {
      const result = { epoch, shares: this.sharesFor(variant) };
      return {
        type: 'result',
        seat,
        result,
        signature: keys.signAccount(seat, resultDigest(match.terms, match.id, result)),
      };
    }
    if (!firm) return undefined;
    const { turn, hash: stateHash } = firm;
    if (kind === 'put-out') {
      // Either all honest seats, which needs no signature but the coalition's, or those that the victim has named.
      const seats = (variant % 2 && victim.saved.wish?.seats) || this.world.chain.all & ~this.world.coalition;
      const putOut = { epoch, turn: turn + (variant % 5 === 4), seats };
      const signatures = this.complete([], keys.sign, putOutDigest(match.id, putOut));
      return {
        type: kind,
        ...putOut,
        signatures: signatures.map((given, signer) => (has(seats, signer) ? undefined : given)),
      };
    }
    const digest =
      kind === 'leave'
        ? leaveDigest(match.terms, match.id, seat, turn)
        : resumeDigest(match.terms, match.id, { epoch, turn, stateHash });
    return { type: kind, epoch, turn, seat, signature: keys.signAccount(seat, digest) };
  }

  /** A transaction, from all that the coalition holds. */
  call(kind, seat, variant) {
    const { match, keys, leaves } = this;
    const { epoch, dispute, resumed } = this.world.chain.view;
    if (kind === 'deposit' || kind === 'refund') return { call: kind, seat };
    if (kind === 'abandon') return { call: kind };
    if (kind === 'dispute') {
      const held = nth(
        [...this.states.values(), ...(resumed ? [{ ...resumed, epoch }] : [])].reverse(),
        variant >> (variant & 7),
      );
      if (!held) return undefined;
      const digest = stateDigest(match.id, held.epoch, held.turn, keccak_256(held.state));
      return {
        call: kind,
        epoch: held.epoch,
        turn: held.turn,
        state: held.state,
        signatures: this.complete(held.signatures, keys.sign, digest),
        leaves: [...leaves],
      };
    }
    if (kind === 'settle') {
      const { result, signatures } = nth([...this.results.values()], variant) ?? {
        result: { epoch, shares: this.sharesFor(variant) },
      };
      return {
        call: kind,
        result,
        signatures: this.complete(signatures, keys.signAccount, resultDigest(match.terms, match.id, result)),
        leaves: [...leaves],
      };
    }
    if (!dispute) return undefined;
    const { turn, state, inputs } = dispute;
    if (kind === 'play') {
      const input = encode(
        this.game.stepInput,
        this.craftInput(seat, decode(this.game.position, state), variant),
      );
      return { call: kind, epoch, turn, state, seat, input, last: false };
    }
    const digest = resumeDigest(match.terms, match.id, { epoch, turn, stateHash: keccak_256(state) });
    const signatures = this.complete(
      this.resumes.get(`${epoch} ${turn}`)?.signatures,
      keys.signAccount,
      digest,
    );
    return { call: kind, epoch, turn, state, inputs, signatures };
  }
}
