import type { GameKit, Knowledge, Refusal, Secrets, Witness } from '../parts/secrets.ts';
import { decode, encode } from '../schema/codec.ts';
import { bits, type Schema, struct } from '../schema/shapes.ts';
import { blank } from '../schema/values.ts';
import type { Seat } from '../subset/seats.ts';
import { type Claim, isAccepted } from '../subset/verdict.ts';
import type { Position, StepInput } from './position.ts';
import type { Entropy } from './random.ts';
import { chanceCommitment, claimOf, sealOf, stepKind } from './steps.ts';

/** What opens a commitment. It must be stored before the commitment is sent. */
export interface Secret {
  readonly commitment: bigint;
  readonly bytes: Uint8Array;
}

/** One seat at one position, with the secrets that `openCommitments` lists. */
export interface Standpoint {
  readonly kit: GameKit;
  readonly channel: bigint;
  readonly position: Position;
  readonly seat: Seat;
  readonly secrets: ReadonlyMap<bigint, Uint8Array>;
}

/** An input that is ready to send, once `claim` is proved. */
export interface Prepared {
  readonly input: StepInput;
  readonly claim: Claim;
  readonly witness?: Witness;
  readonly secrets: readonly Secret[];
}

interface Concealed {
  readonly input: unknown;
  readonly opening: unknown;
}

const WORD = bits(256);
const NO_OPENING = struct({});

function sealedSchema({ game, secrets }: GameKit): Schema<Concealed & { salt: bigint }> {
  return struct({ salt: WORD, input: game.input, opening: secrets?.opening ?? NO_OPENING });
}

const emptyCommitments = new WeakMap<Secrets, bigint>();

/** The commitment to the seat's hidden state; undefined while that is still the known `nothing`. */
export function hiddenCommitment(secrets: Secrets, state: unknown, seat: Seat): bigint | undefined {
  if (!emptyCommitments.has(secrets)) emptyCommitments.set(secrets, secrets.commit(secrets.nothing));
  const commitment = secrets.commitment(state, seat);
  return commitment === emptyCommitments.get(secrets) ? undefined : commitment;
}

/** The seat's commitments in this position whose secrets it may need for the next step. */
export function openCommitments({ game, secrets }: GameKit, position: Position, seat: Seat): bigint[] {
  const kind = stepKind(game, position);
  const hidden = secrets && hiddenCommitment(secrets, position.state, seat);
  const commitments = hidden === undefined ? [] : [hidden];
  if (kind === 'chance') commitments.push(position.commitments[seat]);
  if (kind === 'reveal') commitments.push(position.seals[seat]);
  return commitments;
}

function recall<T>({ secrets }: Standpoint, schema: Schema<T>, commitment: bigint): T {
  const bytes = secrets.get(commitment);
  if (!bytes)
    throw new Error(
      'A secret of this seat is missing from its store; open the game where it was last played.',
    );
  return decode(schema, bytes);
}

export function knowledgeOf(standpoint: Standpoint): Knowledge {
  const { kit, position, seat } = standpoint;
  const { state } = position;
  if (!kit.secrets) return { state, seat, opening: undefined };
  const commitment = hiddenCommitment(kit.secrets, state, seat);
  const { nothing, opening } = kit.secrets;
  return {
    state,
    seat,
    opening: commitment === undefined ? nothing : recall(standpoint, opening, commitment),
  };
}

function prepared(
  standpoint: Standpoint,
  fields: Partial<StepInput>,
  secrets: Secret[],
  next?: unknown,
): Prepared {
  const { kit, position, seat } = standpoint;
  const input = { ...blank(kit.game.stepInput), ...fields };
  const claim = claimOf(kit.game, position, seat, input);
  if (claim.circuit === '') return { input, claim, secrets };
  return { input, claim, secrets, witness: kit.secrets?.witness(knowledgeOf(standpoint), input.input, next) };
}

/** Turns a player's choice into an input, sealed if the step asks for that. */
export function prepareChoice(standpoint: Standpoint, choice: unknown, entropy: Entropy): Prepared | Refusal {
  const { kit, channel, position, seat } = standpoint;
  const { game, secrets } = kit;
  const concealed = secrets
    ? secrets.conceal(knowledgeOf(standpoint), choice, entropy)
    : { input: choice, opening: {} };
  if ('refused' in concealed) return concealed;
  const { input, opening } = concealed;
  // The range check comes first: rules are written for inputs within their schema.
  encode(game.input, input);
  const verdict = game.check(position.state, seat, input);
  if (!isAccepted(verdict)) return { refused: verdict };
  const kept = secrets
    ? [{ commitment: secrets.commit(opening), bytes: encode(secrets.opening, opening) }]
    : [];
  if (stepKind(game, position) !== 'seal') return prepared(standpoint, { input }, kept, opening);
  const salt = entropy();
  const commitment = sealOf(game, channel, seat, salt, input);
  kept.push({ commitment, bytes: encode(sealedSchema(kit), { salt, input, opening }) });
  return prepared(standpoint, { commitment }, kept);
}

/** The input for a step that needs no decision; undefined where the player must choose. */
export function prepareAutomatic(standpoint: Standpoint, entropy: Entropy): Prepared | undefined {
  const { kit, channel, position, seat } = standpoint;
  const kind = stepKind(kit.game, position);
  if (kind === 'commit' || kind === 'chance') {
    const next = entropy();
    const commitment = chanceCommitment(channel, seat, next);
    const secret = kind === 'chance' ? recall(standpoint, WORD, position.commitments[seat]) : 0n;
    return prepared(standpoint, { secret, commitment }, [{ commitment, bytes: encode(WORD, next) }]);
  }
  if (kind === 'reveal') {
    const { salt, input, opening } = recall(standpoint, sealedSchema(kit), position.seals[seat]);
    return prepared(standpoint, { secret: salt, input }, [], opening);
  }
  const choice = kit.secrets?.automatic?.(knowledgeOf(standpoint));
  if (choice === undefined) return undefined;
  const answer = prepareChoice(standpoint, choice, entropy);
  if ('refused' in answer)
    throw new Error(`${kit.game.name} refuses its own automatic answer: ${answer.refused}.`);
  return answer;
}
