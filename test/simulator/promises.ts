import { equalBytes } from '@noble/ciphers/utils.js';
import { usesChain } from '../../channel/protocol/absence.ts';
import { statusOf } from '../../channel/protocol/status.ts';
import { stepEntries } from '../../channel/transcript/history.ts';
import { awaitedSeats, checkInput, isOver, outSeats, stepKind } from '../../src/engine/steps.ts';
import { decode, encode, has, playStep, seatList, seatsWith, sharesOf } from '../../src/index.ts';

class BrokenPromise extends Error {}

const PROMISES = {
  1: 'only legal states with its own moves bind a seat',
  2: 'a co-signed move is never taken back',
  3: 'the game ends, and pays what the rules say',
  4: 'nobody predicts, picks or re-rolls a throw',
  5: 'what is hidden stays hidden',
  6: 'a crash costs nothing',
};

export function broken(promise, seat, how) {
  throw new BrokenPromise(`Promise ${promise} (${PROMISES[promise]}) is broken for seat ${seat}: ${how}.`);
}

/** Watches each honest seat from outside, and judges by the engine's rules, not by the protocol's own checks. */
export class Promises {
  /** How often any seat has stored something. */
  writes = 0;

  constructor(world) {
    this.world = world;
    this.game = world.match.game;
    this.seats = world.match.terms.seats.map(() => ({
      chosen: new Set(),
      signed: new Map(),
      disclosed: [],
      bound: undefined,
      isOut: false,
      wished: 0,
      /** Until when it has stood by a put-out that it signed and that lacked another's signature. */
      stoodByUntil: -Infinity,
      unreachedAt: new Set(),
    }));
  }

  /** Undefined for a seat that is owed nothing: one of the coalition, or one that is out. */
  watched(seat) {
    return has(this.world.coalition, seat) || this.seats[seat].isOut ? undefined : this.seats[seat];
  }

  chose({ seat }, turn, input) {
    this.seats[seat].chosen.add(`${turn} ${input}`);
  }

  stored({ seat }, { saved, entries }) {
    this.writes++;
    this.checkPutOut(seat, saved.putOut ?? saved.puttingOut, saved);
    for (const entry of entries) if (entry.type === 'step') this.bind(seat, entry);
    const own = this.watched(seat);
    if (!own || !saved.firm) return;
    if (saved.firm.turn !== own.bound?.turn || !equalBytes(saved.firm.state, own.bound.state))
      broken(2, seat, `it went back to turn ${saved.firm.turn}`);
    own.stoodByUntil = saved.puttingOut ? Infinity : Math.min(own.stoodByUntil, this.world.chain.view.now);
    own.resultTurn = saved.result ? (own.resultTurn ?? saved.firm.turn) : undefined;
  }

  checkPutOut(seat, putOut, { firm }) {
    const own = this.watched(seat);
    if (!own || !putOut) return;
    if (this.world.match.terms.stake > 0n) broken(3, seat, 'a seat is put out of a game with a stake');
    if (has(putOut.seats, seat)) own.isOut = true;
    else if (putOut.seats & ~own.wished & ~outSeats(this.game, decode(this.game.position, firm.state)))
      broken(1, seat, 'it never agreed to play on without those seats');
  }

  /** Seats that have not put each other out have played the same game, unless one that remained with them lied. */
  checkAgreement({ seat, disk, channel }) {
    const absent = ({ saved }) => (saved?.putOut?.seats ?? 0) | (saved?.puttingOut?.seats ?? 0);
    const own = stepEntries(disk.log);
    for (const other of this.world.clients) {
      const gone = absent(disk) | absent(other.disk);
      if (has(gone, seat) || has(gone, other.seat) || this.world.coalition) continue;
      const steps = stepEntries(other.disk.log);
      // A seat that has left defends no state, so the chain may time it out in place of its last step.
      const hasLeft = other.disk.saved?.leaves[other.seat];
      if (hasLeft && has(own[steps.length - 1]?.timedOut ?? 0, other.seat)) steps.pop();
      if (steps.some(({ state }, turn) => own[turn] && !equalBytes(state, own[turn].state)))
        broken(2, seat, `seat ${other.seat} has played another game`);
      const [shares, theirs] = [channel, other.channel].map((each) => statusOf(each).outcome?.shares);
      if (shares && theirs && `${shares}` !== `${theirs}`)
        broken(3, seat, `seat ${other.seat} has another result`);
    }
  }

  bind(seat, entry) {
    const own = this.watched(seat);
    if (!own) return;
    const { game } = this;
    const { turn, state, timedOut = 0 } = entry;
    if (turn !== (own.bound?.turn ?? -1) + 1) broken(2, seat, `turn ${turn} follows turn ${own.bound?.turn}`);
    if (own.bound) {
      const before = decode(game.position, own.bound.state);
      const inputs = entry.inputs.map((given) => given && decode(game.stepInput, given.input));
      const resigning = inputs.some((input) => input?.kind === 'resign');
      const isLegal = (other) =>
        inputs[other] && !checkInput(game, this.world.match.number, before, other, inputs[other], resigning);
      if (has(timedOut, seat) && !own.unreachedAt.has(turn))
        broken(6, seat, `it was online, and timed out at turn ${turn}`);
      if (!timedOut && !seatList(awaitedSeats(game, before)).every(isLegal))
        broken(1, seat, `turn ${turn} has an illegal input`);
      if (!equalBytes(encode(game.position, playStep(game, before, inputs, timedOut).after), state))
        broken(1, seat, `turn ${turn} breaks the rules`);
      const kind = inputs[seat]?.kind;
      if (kind === 'resign' && !own.resigned) broken(1, seat, 'it never resigned');
      if (kind === 'answer' && !own.chosen.has(`${turn - 1} ${entry.inputs[seat].input}`))
        broken(1, seat, `it did not make its move of turn ${turn}`);
    }
    own.bound = { turn, state };
    own.isOut = has(outSeats(game, decode(game.position, state)), seat);
  }

  /** A seat's signature on a state has left it. */
  signed(seat, { epoch, turn, state }) {
    const own = this.watched(seat);
    const earlier = own?.signed.get(`${epoch} ${turn}`);
    if (earlier && !equalBytes(earlier, state) && this.world.coalition)
      broken(2, seat, `the others can choose between two states at turn ${turn}`);
    own?.signed.set(`${epoch} ${turn}`, state);
  }

  /** A seat's input has left it, in a message or a transaction. */
  disclosed(seat, turn, bytes) {
    const own = this.watched(seat);
    const input = decode(this.game.stepInput, bytes);
    if (own && input.kind === 'answer') own.disclosed.push({ turn, input });
  }

  intends({ seat, disk }, calls) {
    if (this.watched(seat) && disk.saved?.resigning && calls.some(({ call }) => call === 'timeout'))
      broken(3, seat, 'it would time out another seat after resigning');
  }

  mined(call, before) {
    const { view } = this.world.chain;
    for (const seat of this.seats.keys()) {
      const own = this.watched(seat);
      const isOutOnChain = (state) => has(outSeats(this.game, decode(this.game.position, state)), seat);
      if (!own || !usesChain(this.world.clients[seat].channel)) continue;
      // With no stake, the others may go on without a seat that they have not reached by the second half of a window.
      const halfway = before.dispute?.moveEnds - this.world.match.terms.moveWindow / 2;
      if (call.call === 'timeout' && own.stoodByUntil > halfway) own.unreachedAt.add(call.turn + 1);
      if (call.call === 'resume' && !before.dispute.moved && !isOutOnChain(call.state))
        broken(3, seat, 'a dispute ended with no move, so it can be stalled for ever');
      if (view.closing?.kind === 'abandoned') broken(3, seat, 'the game was abandoned');
    }
  }

  /** A secret may be spent only by the step that it was shown for, with no decision in between. */
  checkDisclosures(seat, own, log) {
    const positions = stepEntries(log).map(({ state }) => decode(this.game.position, state));
    for (const { turn, input } of own.disclosed) {
      const position = positions[turn];
      if (!position) broken(5, seat, `it gave an input at turn ${turn}, which never came`);
      const kind = stepKind(this.game, position);
      if (kind === 'seal' && input.input.amount !== 0)
        broken(5, seat, `its seal of turn ${turn} shows its bid`);
      if (kind !== 'chance' && kind !== 'reveal') continue;
      if (checkInput(this.game, this.world.match.number, position, seat, input, false))
        broken(5, seat, `its secret of turn ${turn} was for another state`);
      const field = kind === 'chance' ? 'commitments' : 'seals';
      const stillOpen = positions
        .slice(turn)
        .filter((later) => later[field][seat] === position[field][seat] && !isOver(this.game, later));
      if (stillOpen.some((later) => stepKind(this.game, later) !== kind))
        broken(kind === 'chance' ? 4 : 5, seat, `a seat could decide, knowing its secret of turn ${turn}`);
    }
  }

  checkPayout(seat, own, { shares }) {
    const position = decode(this.game.position, own.bound.state);
    if (isOver(this.game, position) && `${shares}` === `${sharesOf(this.game, position)}`) return;
    const playing = seatList(this.world.chain.all & ~outSeats(this.game, position));
    const paid = seatList(seatsWith(shares));
    const isLevel = `${paid}` === `${playing}` && paid.every((other) => shares[other] === 1);
    const consented =
      (isLevel && (own.offered || own.bound.turn === 0)) || (own.resigned && shares[seat] === 0);
    if (`${paid}` !== `${seat}` && !consented) broken(3, seat, `it never agreed to the shares ${shares}`);
    if (own.resultTurn < own.bound.turn)
      broken(2, seat, `an old Result undid the moves after turn ${own.resultTurn}`);
  }

  checkEnd() {
    const { chain, clients } = this.world;
    const { closing, paid } = chain.view;
    for (const { seat, disk, channel } of clients) {
      const own = this.watched(seat);
      if (!own) continue;
      if (channel.match.terms.stake === 0n) {
        // A game that never opened, and one that the seat has resigned, can simply be deleted.
        if (own.bound && !own.resigned && !statusOf(channel).outcome) broken(3, seat, 'its game never ends');
        this.checkAgreement({ seat, disk, channel });
        if (own.bound) this.checkDisclosures(seat, own, disk.log);
        continue;
      }
      if (paid !== chain.all) {
        if (has(paid, seat)) broken(3, seat, 'its stake was never refunded');
        if (own.bound?.turn > 0) broken(3, seat, 'it played for stakes that were never paid');
        continue;
      }
      // Without a co-signed opening it never deposited, so the others paid its stake for it.
      if (
        !own.bound &&
        !chain.history.some(({ sender, call, mined }) => sender === seat && call.call === 'deposit' && mined)
      ) {
        if (!disk.saved?.closing) broken(3, seat, 'it never learned that the game is off');
        continue;
      }
      // It has given its stake up, and the others can collect that whenever they like.
      if (!closing && disk.saved.resigning) continue;
      if (!closing || !own.bound) broken(3, seat, 'its stake is locked');
      this.checkPayout(seat, own, closing);
      this.checkDisclosures(seat, own, disk.log);
    }
  }
}
