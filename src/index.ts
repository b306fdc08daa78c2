export type { Bot, BotLevel, Random } from './bot.ts';
export { type Played, playStep, sharesOf } from './engine/played.ts';
export { openingPosition, type Position, type StepInput } from './engine/position.ts';
export { defineGame, type Game } from './game.ts';
export { generalBot } from './general/bot.ts';
export { legalChoices } from './general/choices.ts';
export { defineGuide } from './general/guide.ts';
export { playScript, type Script, type ScriptStep } from './general/script.ts';
export type { Guide } from './guide.ts';
export { type Notation, NotationError, type Replayed, type ReplayedStep } from './notation.ts';
export { type Options, resolveOptions } from './options.ts';
export { commitTo, EMPTY_COMMITMENT, freshSalt } from './proving/commitment.ts';
export { pick, secureEntropy, seededEntropy, seededRandom } from './random.ts';
export { decode, encode, SchemaError } from './schema/codec.ts';
export { bySeat, NO_OWNER, owner, seatNumber, seatSet } from './schema/roles.ts';
export {
  array,
  bits,
  bool,
  field,
  type Infer,
  int,
  oneOf,
  type Schema,
  struct,
  uint,
} from './schema/shapes.ts';
export { blank, copy, isBlank } from './schema/values.ts';
export { readScripts, type ScriptValue } from './script-lines.ts';
export { seatList, seatsWith } from './seat-list.ts';
export {
  defineSecrets,
  type Entropy,
  type GameKit,
  type Knowledge,
  type Refusal,
  type Secrets,
  type Witness,
} from './secrets.ts';
export { draw, drawBigint } from './subset/draw.ts';
export { FIELD_MODULUS } from './subset/field.ts';
export { digest, keccak } from './subset/hashes.ts';
export { div, filled } from './subset/integers.ts';
export { poseidon3 } from './subset/poseidon.ts';
export {
  countSeats,
  everyone,
  has,
  NOBODY,
  only,
  type Seat,
  type SeatSet,
  union,
  without,
} from './subset/seats.ts';
export { accept, type Claim, isAccepted, noProof, prove, refuse, type Verdict } from './subset/verdict.ts';
