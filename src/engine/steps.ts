// Chance, sealed inputs and resignation, around any game. This file is in the rules subset, and is
// compiled into every referee with `rules` as a constant.

import { blank, isBlank } from '../schema/values.ts';
import { digest, keccak } from '../subset/hashes.ts';
import { everyone, has, NOBODY, only, type Seat, type SeatSet, union, without } from '../subset/seats.ts';
import { accept, type Claim, isAccepted, noProof, refuse, type Verdict } from '../subset/verdict.ts';
import type { Position, StepInput } from './position.ts';
import type { Rules } from './rules.ts';

export type StepKind = 'play' | 'commit' | 'chance' | 'seal' | 'reveal';

export function chanceCommitment(channel: bigint, seat: Seat, secret: bigint): bigint {
  return keccak(channel, seat, secret);
}

export function sealOf<S, I>(
  rules: Rules<S, I>,
  channel: bigint,
  seat: Seat,
  salt: bigint,
  input: I,
): bigint {
  return keccak(channel, seat, salt, digest(rules.input, input));
}

/** What an input is sealed with. */
export function saltOf<S, I>(rules: Rules<S, I>, given: StepInput<I>): bigint {
  return rules.hiding ? rules.hiding.sealSalt(given) : given.secret;
}

export function isOver<S, I>(rules: Rules<S, I>, position: Position<S>): boolean {
  if (position.forfeited !== NOBODY) return true;
  if (rules.hasChance && rules.isChance(position.state)) return false;
  return rules.awaited(position.state) === NOBODY;
}

/** What the next step of a game that is not over is for. */
export function stepKind<S, I>(rules: Rules<S, I>, position: Position<S>): StepKind {
  if (rules.hasChance) {
    if (position.phase === 'commit') return 'commit';
    if (position.phase === 'repeat' || rules.isChance(position.state)) return 'chance';
  }
  if (rules.hasSeals) {
    if (position.phase === 'reveal') return 'reveal';
    if (rules.isSealed(position.state)) return 'seal';
  }
  return 'play';
}

export function outSeats<S, I>(rules: Rules<S, I>, position: Position<S>): SeatSet {
  return rules.out(position.state);
}

export function awaitedSeats<S, I>(rules: Rules<S, I>, position: Position<S>): SeatSet {
  if (position.forfeited !== NOBODY) return NOBODY;
  if (rules.hasChance && !isOver(rules, position)) {
    const kind = stepKind(rules, position);
    if (kind === 'commit' || kind === 'chance')
      return without(everyone(position.seats), outSeats(rules, position));
  }
  return rules.awaited(position.state);
}

/** A seat's share of the pot in a game that is over. */
export function shareOf<S, I>(rules: Rules<S, I>, position: Position<S>, seat: Seat): number {
  if (position.forfeited === NOBODY) return rules.outcome(position.state)[seat];
  const playing = without(everyone(position.seats), outSeats(rules, position));
  const stayed = without(playing, position.forfeited);
  return has(stayed === NOBODY ? playing : stayed, seat) ? 1 : 0;
}

/** Whether every field that the step doesn't read is blank, so that an input has one encoding. */
function isCanonical<S, I>(rules: Rules<S, I>, kind: StepKind, given: StepInput<I>): boolean {
  const answers = given.kind === 'answer';
  if (rules.hasChance || rules.hasSeals) {
    if (given.secret !== 0n && !(answers && (kind === 'chance' || kind === 'reveal'))) return false;
    if (given.commitment !== 0n && !(answers && kind !== 'play' && kind !== 'reveal')) return false;
  }
  if (answers && (kind === 'play' || kind === 'reveal')) return true;
  if (rules.hiding && !rules.hiding.isBare(given)) return false;
  return isBlank(rules.input, given.input);
}

/** `resigning` says whether another seat has resigned in this step. */
export function checkInput<S, I>(
  rules: Rules<S, I>,
  channel: bigint,
  position: Position<S>,
  seat: Seat,
  given: StepInput<I>,
  resigning: boolean,
): Verdict {
  const awaited = awaitedSeats(rules, position);
  if (awaited === NOBODY) return refuse('game-over');
  if (!has(awaited, seat)) return refuse('not-your-turn');
  const kind = stepKind(rules, position);
  if (!isCanonical(rules, kind, given)) return refuse('unused-field');
  if (given.kind === 'resign') return accept();
  if (given.kind === 'abstain') return resigning ? accept() : refuse('nobody-resigned');
  if (rules.hasChance) {
    if (kind === 'commit') return accept();
    if (kind === 'chance') {
      return chanceCommitment(channel, seat, given.secret) === position.commitments[seat]
        ? accept()
        : refuse('wrong-secret');
    }
  }
  if (rules.hasSeals) {
    if (kind === 'seal') return accept();
    if (
      kind === 'reveal' &&
      sealOf(rules, channel, seat, saltOf(rules, given), given.input) !== position.seals[seat]
    ) {
      return refuse('broken-seal');
    }
  }
  if (!rules.hiding) return rules.check(position.state, seat, given.input);
  const verdict = rules.check(position.state, seat, given.input);
  return isAccepted(verdict) ? rules.hiding.check(rules.hiding.hidden, position, seat, given) : verdict;
}

/** The proof that must come with an accepted input. */
export function claimOf<S, I>(
  rules: Rules<S, I>,
  position: Position<S>,
  seat: Seat,
  given: StepInput<I>,
): Claim {
  const kind = stepKind(rules, position);
  if (given.kind !== 'answer' || (kind !== 'play' && kind !== 'reveal')) return noProof();
  if (rules.hiding) return rules.hiding.claim(rules.hiding.hidden, position, seat, given);
  return rules.proof(position.state, seat, given.input);
}

/** The keccak of the four seats' secrets, with zero for a seat that is out or absent. */
export function rollOf<S, I>(rules: Rules<S, I>, inputs: StepInput<I>[]): bigint {
  const secrets = [0n, 0n, 0n, 0n];
  for (let seat = 0; seat < rules.maxSeats; seat++) secrets[seat] = inputs[seat].secret;
  return keccak(secrets[0], secrets[1], secrets[2], secrets[3]);
}

export function resigningSeats<S, I>(rules: Rules<S, I>, inputs: StepInput<I>[]): SeatSet {
  let seats = NOBODY;
  for (let seat = 0; seat < rules.maxSeats; seat++) {
    if (inputs[seat].kind === 'resign') seats = union(seats, only(seat));
  }
  return seats;
}

function clearSeals<S, I>(rules: Rules<S, I>, position: Position<S>): void {
  for (let seat = 0; seat < rules.maxSeats; seat++) position.seals[seat] = 0n;
  position.phase = 'play';
}

/** Whether the game still asks for sealed inputs, and only from seats that have sealed one. */
function sealsStand<S, I>(rules: Rules<S, I>, position: Position<S>, sealed: SeatSet): boolean {
  if (isOver(rules, position) || stepKind(rules, position) !== 'reveal') return false;
  return rules.isSealed(position.state) && without(rules.awaited(position.state), sealed) === NOBODY;
}

/** Changes `position` to the one after these seats have resigned or timed out. */
export function applyForfeit<S, I>(rules: Rules<S, I>, position: Position<S>, seats: SeatSet): void {
  if (!rules.hasForfeit) {
    position.forfeited = seats;
    return;
  }
  const kind = stepKind(rules, position);
  const awaited = awaitedSeats(rules, position);
  position.state = rules.forfeit(position.state, seats);
  // Secrets may have been shown, so they are spent before anyone decides anything.
  if (rules.hasChance && kind === 'chance') position.phase = 'repeat';
  // Sealed inputs may have been shown too, so those who stay are held to theirs.
  if (rules.hasSeals && kind === 'reveal' && !sealsStand(rules, position, awaited))
    clearSeals(rules, position);
}

/** Changes `position` to the next one. `inputs` is by seat: checked where awaited, otherwise blank. */
export function applyStep<S, I>(rules: Rules<S, I>, position: Position<S>, inputs: StepInput<I>[]): void {
  const resigning = resigningSeats(rules, inputs);
  if (resigning !== NOBODY) {
    applyForfeit(rules, position, resigning);
    return;
  }
  const kind = stepKind(rules, position);
  if (rules.hasChance && (kind === 'commit' || kind === 'chance')) {
    for (let seat = 0; seat < rules.maxSeats; seat++) position.commitments[seat] = inputs[seat].commitment;
    position.phase = 'play';
    if (kind === 'chance' && rules.isChance(position.state)) {
      if (rules.hiding)
        rules.hiding.roll(
          rules.hiding.hidden,
          position,
          inputs,
          awaitedSeats(rules, position),
          rollOf(rules, inputs),
        );
      position.state = rules.roll(position.state, rollOf(rules, inputs));
    }
    return;
  }
  if (rules.hasSeals && kind === 'seal') {
    for (let seat = 0; seat < rules.maxSeats; seat++) position.seals[seat] = inputs[seat].commitment;
    position.phase = 'reveal';
    return;
  }
  if (rules.hasSeals && kind === 'reveal') clearSeals(rules, position);
  if (rules.hiding) {
    for (let seat = 0; seat < rules.maxSeats; seat++)
      rules.hiding.keep(rules.hiding.hidden, position, seat, inputs[seat]);
  }
  const given = blank(rules.inputs);
  for (let seat = 0; seat < rules.maxSeats; seat++) given[seat] = inputs[seat].input;
  position.state = rules.step(position.state, given);
}
