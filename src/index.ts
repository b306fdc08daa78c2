export { hasEnded, type Played, playStep, sharesOf } from './engine/played.ts';
export { openingPosition, type Position, type StepInput } from './engine/position.ts';
export {
  hiddenCommitment,
  knowledgeOf,
  type Prepared,
  prepareAutomatic,
  prepareChoice,
  type Standpoint,
} from './engine/prepare.ts';
export type { Random } from './engine/random.ts';
export { type Entropy, pick, secureEntropy, seededEntropy, seededRandom } from './engine/random.ts';
export { seatList, seatsWith } from './engine/seat-list.ts';
export {
  awaitedSeats,
  checkInput,
  claimOf,
  isOver,
  outSeats,
  rollOf,
  type StepKind,
  stepKind,
} from './engine/steps.ts';
export { generalBot } from './general/bot.ts';
export { canChoose, legalChoices, randomChoice, samplingRemedy } from './general/choices.ts';
export { defineGuide } from './general/guide.ts';
export { generalNotation, isGeneralScript } from './general/notation.ts';
export { readScripts } from './general/read-scripts.ts';
export {
  playScript,
  type Script,
  type ScriptStep,
  scriptRecord,
  scriptStepOf,
  toJson,
} from './general/script.ts';
export type { ScriptValue } from './general/script-value.ts';
export type { Appraisal, Bot, BotLevel } from './parts/bot.ts';
export { type Circuits, defineGame, type Game } from './parts/game.ts';
export type { Guide, Hints, SeatLook, Workload } from './parts/guide.ts';
export { type GameKit, kitOf } from './parts/kit.ts';
export { type Line, linesOf } from './parts/lines.ts';
export { type Notation, NotationError, type Replayed, type ReplayedStep } from './parts/notation.ts';
export { type Options, type OptionValue, resolveOptions } from './parts/options.ts';
export {
  defineSecrets,
  type Knowledge,
  type OpeningsIn,
  type Refusal,
  type Secrets,
  type Witness,
} from './parts/secrets.ts';
export { defineChoices } from './private/choices.ts';
export { hide } from './private/declare.ts';
export { commitTo, EMPTY_COMMITMENT } from './proving/commitment.ts';
export { freshSalt } from './proving/salt.ts';
export { decode, encode, SchemaError } from './schema/codec.ts';
export { randomValue } from './schema/enumerate.ts';
export { bySeat, NO_OWNER, owner, seatNumber, seatSet } from './schema/roles.ts';
export {
  array,
  bits,
  bool,
  field,
  type Infer,
  int,
  list,
  nullable,
  oneOf,
  type Schema,
  struct,
  tagged,
  uint,
} from './schema/shapes.ts';
export { blank, copy, isBlank } from './schema/values.ts';
export { draw, drawBigint } from './subset/draw.ts';
export { FIELD_MODULUS } from './subset/field.ts';
export { digest, keccak } from './subset/hashes.ts';
export { div, filled } from './subset/integers.ts';
export { poseidon3 } from './subset/poseidon.ts';
export {
  countSeats,
  everyone,
  has,
  MAX_SEATS,
  NOBODY,
  only,
  type Seat,
  type SeatSet,
  union,
  without,
} from './subset/seats.ts';
export { accept, type Claim, isAccepted, noProof, prove, refuse, type Verdict } from './subset/verdict.ts';
