import { keccak_256 } from '@noble/hashes/sha3.js';
import { kindOfInput } from '../../src/engine/position.ts';
import { checkInput, claimOf } from '../../src/engine/steps.ts';
import {
  blank,
  type Claim,
  decode,
  encode,
  type Game,
  isAccepted,
  type Played,
  type Position,
  playStep,
  SchemaError,
  type Seat,
  type SeatSet,
  type StepInput,
} from '../../src/index.ts';
import { bindClaim } from '../../src/proving/prover.ts';
import type { GivenInput } from '../model/chain-port.ts';
import type { BySeat } from '../model/statements.ts';
import type { Match } from './match.ts';
import type { SignedState } from './saved.ts';

/** An input that the rules accept. If `claim` is set, its proof is still to be verified. */
export interface CheckedInput {
  readonly input: StepInput;
  readonly claim?: Claim;
}

export function isResignation(given: GivenInput | undefined): boolean {
  return given !== undefined && kindOfInput(given.input) === 'resign';
}

export function bareInput(game: Game, kind: 'resign' | 'abstain'): GivenInput {
  return { input: encode(game.stepInput, { ...blank(game.stepInput), kind }) };
}

/** Checks one seat's input beside the others of its step, and gives the reason if it is refused. */
export function checkGiven(
  match: Match,
  position: Position,
  seat: Seat,
  given: GivenInput,
  others: BySeat<GivenInput>,
): CheckedInput | string {
  const { game, number } = match;
  let input: StepInput;
  try {
    input = decode(game.stepInput, given.input);
  } catch (error) {
    if (error instanceof SchemaError) return 'malformed-input';
    throw error;
  }
  const resigning = input.kind === 'abstain' && others.some(isResignation);
  const verdict = checkInput(game, number, position, seat, input, resigning);
  if (!isAccepted(verdict)) return `${game.name}/${verdict}`;
  const claim = claimOf(game, position, seat, input);
  if (claim.circuit === '') return given.proof ? 'needless-proof' : { input };
  return given.proof ? { input, claim: bindClaim(claim, number, seat) } : 'missing-proof';
}

/** The place among the game's circuits of the one that this input's proof is for. */
export function circuitOf(
  { game }: Match,
  position: Position,
  seat: Seat,
  given: GivenInput,
): number | undefined {
  if (!given.proof) return undefined;
  const { circuit } = claimOf(game, position, seat, decode(game.stepInput, given.input));
  return Object.keys(game.circuits).indexOf(circuit);
}

/** Takes a step on inputs that have been checked. */
export function playInputs(
  game: Game,
  position: Position,
  inputs: BySeat<GivenInput>,
  timedOut?: SeatSet,
): Played {
  return playStep(
    game,
    position,
    inputs.map((given) => given && decode(game.stepInput, given.input)),
    timedOut,
  );
}

export function unsignedState(epoch: number, turn: number, state: Uint8Array): SignedState {
  return { epoch, turn, state, hash: keccak_256(state), signatures: [] };
}
