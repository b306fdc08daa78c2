import { equalBytes } from '@noble/ciphers/utils.js';
import type { GameKit } from '../parts/kit.ts';
import type { Knowledge, Refusal, Secrets, Witness } from '../parts/secrets.ts';
import { decode, encode } from '../schema/codec.ts';
import { array, bits, type Schema, struct } from '../schema/shapes.ts';
import { blank } from '../schema/values.ts';
import type { Seat } from '../subset/seats.ts';
import { type Claim, isAccepted } from '../subset/verdict.ts';
import type { Position, StepInput } from './position.ts';
import type { Entropy } from './random.ts';
import { chanceCommitment, claimOf, saltOf, sealOf, stepKind } from './steps.ts';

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
  readonly unseen?: bigint[];
}

const WORD = bits(256);
const NO_OPENING = struct({});

function sealedSchema({ game, secrets }: GameKit): Schema<Concealed & { salt: bigint }> {
  const unseen = array(WORD, secrets?.unseenWords ?? 0);
  return struct({ salt: WORD, input: game.input, opening: secrets?.opening ?? NO_OPENING, unseen });
}

const emptyCommitments = new WeakMap<Secrets, bigint>();

/** The commitment to the seat's hidden state; undefined while that is still the known `nothing`. */
export function hiddenCommitment(secrets: Secrets, position: Position, seat: Seat): bigint | undefined {
  if (!emptyCommitments.has(secrets)) emptyCommitments.set(secrets, secrets.commit(secrets.nothing));
  const commitment = secrets.commitment(position.state, seat, position);
  return commitment === emptyCommitments.get(secrets) ? undefined : commitment;
}

/** The seat's commitments in this position whose secrets it may need for the next step. */
export function openCommitments({ game, secrets }: GameKit, position: Position, seat: Seat): bigint[] {
  const kind = stepKind(game, position);
  const hidden = secrets && hiddenCommitment(secrets, position, seat);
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

/** A seat's opening in a position, given how to find one by its commitment. */
export function openingIn(
  secrets: Secrets,
  position: Position,
  seat: Seat,
  find: (commitment: bigint) => unknown,
): unknown {
  const commitment = hiddenCommitment(secrets, position, seat);
  const stored = commitment === undefined ? secrets.nothing : find(commitment);
  return secrets.dice && stored ? secrets.dice.read(stored, position, seat) : stored;
}

export function knowledgeOf(standpoint: Standpoint): Knowledge {
  const { position, seat } = standpoint;
  const { secrets } = standpoint.kit;
  const opening =
    secrets && openingIn(secrets, position, seat, (kept) => recall(standpoint, secrets.opening, kept));
  return { state: position.state, seat, opening };
}

function keptOpening(secrets: Secrets, opening: unknown): Secret {
  return { commitment: secrets.commit(opening), bytes: encode(secrets.opening, opening) };
}

function stepInputOf(standpoint: Standpoint, fields: Partial<StepInput>, concealed?: Concealed): StepInput {
  const { game, secrets } = standpoint.kit;
  const hidden =
    concealed && secrets?.hiddenField?.(knowledgeOf(standpoint), concealed.input, concealed.opening);
  return {
    ...blank(game.stepInput),
    ...fields,
    ...(concealed && { input: concealed.input }),
    ...(hidden ? { hidden } : {}),
  };
}

function prepared(
  standpoint: Standpoint,
  fields: Partial<StepInput>,
  secrets: Secret[],
  concealed?: Concealed,
): Prepared {
  const { kit, position, seat } = standpoint;
  const input = stepInputOf(standpoint, fields, concealed);
  const claim = claimOf(kit.game, position, seat, input);
  if (claim.circuit === '') return { input, claim, secrets };
  const witness = kit.secrets?.witness(
    knowledgeOf(standpoint),
    input.input,
    concealed?.opening,
    concealed?.unseen,
  );
  return { input, claim, secrets, witness };
}

/** Turns a player's choice into an input, sealed if the step asks for that. */
export function prepareChoice(standpoint: Standpoint, choice: unknown, entropy: Entropy): Prepared | Refusal {
  const { kit, channel, position, seat } = standpoint;
  const { game, secrets } = kit;
  const known = knowledgeOf(standpoint);
  const held = secrets && encode(secrets.opening, known.opening);
  const concealed: Concealed | Refusal = secrets
    ? secrets.conceal(known, choice, entropy)
    : { input: choice, opening: {} };
  if ('refused' in concealed) return concealed;
  const { input, opening } = concealed;
  // The range check comes first: rules are written for inputs within their schema.
  encode(game.input, input);
  const verdict = game.check(position.state, seat, input);
  if (!isAccepted(verdict)) return { refused: verdict };
  // An opening that has not changed is stored already, and its commitment takes longer than the rest of a step.
  const kept =
    held && !equalBytes(held, encode(secrets.opening, opening)) ? [keptOpening(secrets, opening)] : [];
  if (stepKind(game, position) !== 'seal') return prepared(standpoint, {}, kept, concealed);
  const salt = entropy();
  const commitment = sealOf(
    game,
    channel,
    seat,
    saltOf(game, stepInputOf(standpoint, { secret: salt }, concealed)),
    input,
  );
  const unseen = Array.from(
    { length: secrets?.unseenWords ?? 0 },
    (_, word) => concealed.unseen?.[word] ?? 0n,
  );
  kept.push({ commitment, bytes: encode(sealedSchema(kit), { salt, input, opening, unseen }) });
  return prepared(standpoint, { commitment }, kept);
}

/** Commits to a secret for the next roll, and if a roll is due, gives the one committed to before. */
function prepareChance(standpoint: Standpoint, isDue: boolean, entropy: Entropy): Prepared {
  const {
    kit: { secrets },
    channel,
    position,
    seat,
  } = standpoint;
  const secretOf = (seed: bigint): bigint => secrets?.dice?.secretOf(seed) ?? seed;
  const next = entropy();
  const commitment = chanceCommitment(channel, seat, secretOf(next));
  const kept = [{ commitment, bytes: encode(WORD, next) }];
  if (!isDue) return prepared(standpoint, { commitment }, kept);
  const seed = recall(standpoint, WORD, position.commitments[seat]);
  if (secrets?.dice)
    kept.push(keptOpening(secrets, secrets.dice.rolled(knowledgeOf(standpoint).opening, seed)));
  return prepared(standpoint, { secret: secretOf(seed), commitment }, kept);
}

/** The input for a step that needs no decision; undefined where the player must choose. */
export function prepareAutomatic(standpoint: Standpoint, entropy: Entropy): Prepared | undefined {
  const { kit, position, seat } = standpoint;
  const kind = stepKind(kit.game, position);
  if (kind === 'commit' || kind === 'chance') return prepareChance(standpoint, kind === 'chance', entropy);
  if (kind === 'reveal') {
    const sealed = recall(standpoint, sealedSchema(kit), position.seals[seat]);
    return prepared(standpoint, { secret: sealed.salt }, [], sealed);
  }
  const choice = kit.secrets?.automatic?.(knowledgeOf(standpoint));
  if (choice === undefined) return undefined;
  const answer = prepareChoice(standpoint, choice, entropy);
  if ('refused' in answer)
    throw new Error(`${kit.game.name} refuses its own automatic answer: ${answer.refused}.`);
  return answer;
}
