// The seat's side of private rules: it runs them as TypeScript, and keeps what opens its commitments.
import type { Entropy } from '../engine/random.ts';
import type { Rules } from '../engine/rules.ts';
import type { Knowledge, Secrets } from '../parts/secrets.ts';
import { freshSalt } from '../proving/salt.ts';
import { decode, encode } from '../schema/codec.ts';
import { randomValue } from '../schema/enumerate.ts';
import { wordCount, wordsOf } from '../schema/field-words.ts';
import { array, field, fieldsOf, int, type Schema, type Shape, struct } from '../schema/shapes.ts';
import { blank } from '../schema/values.ts';
import { draw } from '../subset/draw.ts';
import { keccak } from '../subset/hashes.ts';
import { listedChoices } from './choices.ts';
import { commitmentTo, diceOf, jointShares } from './commitments.ts';
import type { Fields, Hidden, ProvedRule } from './rules.ts';
import { type HidingPosition, ruleFor, TWO_RULES } from './steps.ts';

/** A seat's secret, with the engine's fields beside its own. */
interface Opening extends Fields {
  salt: bigint;
  masks?: number[];
  masksSalt?: bigint;
  /** Follows from the masks and the position, and is not stored. */
  dice?: number[];
}

type Known = Knowledge<unknown, Opening>;
type Concealed = ReturnType<Secrets<unknown, unknown, Opening>['conceal']>;

export const ENGINE_FIELDS = ['salt', 'masks', 'masksSalt', 'dice'];

/** A struct's own fields of a value that may have more. */
function fieldsIn(shape: Shape, value: object = {}): Fields {
  const own: Fields = {};
  for (const { name } of shape.kind === 'struct' ? shape.fields : [])
    if (name in value) own[name] = (value as Fields)[name];
  return own;
}

/** A value as a circuit reads it: a copy, with nothing that its schema leaves out. */
function asRead<T>(schema: Schema<T>, value: T): T {
  return decode(schema, encode(schema, value));
}

function runRule(
  hidden: Hidden,
  rule: ProvedRule,
  known: Known,
  choice: Fields,
  entropy: Entropy,
): Concealed {
  const { state, seat, opening } = known;
  const shapes = fieldsOf(rule.unseen);
  const random = randomValue(shapes.random, () => Number(entropy() >> 203n) / 2 ** 53);
  const given = asRead(rule.unseen, { choice: fieldsIn(shapes.choice, choice), random });
  const unseen = wordsOf(rule.unseen, given);
  const secret = asRead(hidden.secret, opening);
  const facts = asRead(rule.facts, rule.factsOf(state, seat));
  const result = rule.run(
    hidden.count > 0 ? { ...secret, dice: opening.dice?.slice() } : secret,
    facts,
    given.choice,
    given.random,
  );
  if (typeof result === 'string') return { refused: result };
  const told = Object.fromEntries(
    rule.told.map(({ name }) => [name, (result.told as Fields | undefined)?.[name]]),
  );
  const next = result.secret && {
    ...opening,
    ...fieldsIn(hidden.secret, result.secret),
    salt: freshSalt(entropy),
  };
  if (result.secret) encode(hidden.secret, result.secret as Fields);
  return { input: told, opening: next ?? opening, unseen };
}

function conceal(
  rules: Rules<unknown, unknown>,
  hidden: Hidden,
  known: Known,
  choice: unknown,
  entropy: Entropy,
): Concealed {
  const { state, seat, opening } = known;
  const rule = [...hidden.proved, ...hidden.showing].find(
    ({ name }) => name === (choice as Fields | null)?.kind,
  );
  let made: Concealed = { input: choice, opening };
  if (rule) {
    const shown = { secret: fieldsIn(hidden.secret, opening), dice: opening.dice };
    const own =
      'shows' in rule
        ? { input: { [rule.shows]: shown[rule.shows] }, opening }
        : runRule(hidden, rule, known, choice as Fields, entropy);
    if ('refused' in own) return own;
    const tag = rules.input.kind === 'tagged' && { kind: rule.name };
    const open = { ...(blank(rule.input) as Fields), ...fieldsIn(rule.input, choice as Fields) };
    made = { ...own, input: { ...tag, ...open, ...(own.input as Fields) } };
  }
  // The rules are written for inputs within their schema.
  encode(rules.input, made.input);
  const needed = ruleFor(hidden, state, seat, made.input);
  if (needed === (rule?.name ?? '')) return made;
  if (needed === TWO_RULES) return { refused: needed };
  // Without a proof the commitment stays, and so must all that it hides.
  const isKept = `${wordsOf(hidden.secret, made.opening)}` === `${wordsOf(hidden.secret, opening)}`;
  return needed === '' && isKept ? { input: made.input, opening } : { refused: 'wrong-phase' };
}

/** A seat's masks for one roll, and their salt, all from one random word. */
function masksFrom({ count, sides }: Hidden, seed: bigint): { masks: number[]; masksSalt: bigint } {
  return {
    masks: Array.from({ length: count }, (_, die) => draw(seed, die + 1, sides)),
    masksSalt: freshSalt(() => keccak(seed, 0)),
  };
}

function withDice(hidden: Hidden, plain: Secrets<unknown, unknown, Opening>): typeof plain {
  const own = fieldsOf(hidden.secret);
  const opening = struct({ ...own, salt: field, masks: hidden.masks, masksSalt: field }) as Schema<Opening>;
  const commitMasks = ({ masks = [], masksSalt = 0n }: Partial<Opening>): bigint =>
    commitmentTo(hidden.masks, masks, masksSalt);
  return {
    ...plain,
    opening,
    nothing: blank(opening),
    visible: struct({ ...own, dice: array(int(1, hidden.sides), hidden.count) }),
    // One opening serves both of the seat's commitments, so it is kept under a hash of the two.
    commit: (opened) => keccak(plain.commit(opened), commitMasks(opened)),
    commitment: (state, seat, position) =>
      keccak(plain.commitment(state, seat, position), (position as HidingPosition).masks[seat]),
    dice: {
      secretOf: (seed) => commitMasks(masksFrom(hidden, seed)),
      rolled: (opened, seed) => ({ ...opened, ...masksFrom(hidden, seed) }),
      read: (opened, position, seat) => ({
        ...opened,
        dice: diceOf(
          opened.masks ?? [],
          jointShares(hidden, (position as HidingPosition).roll, seat),
          hidden.sides,
        ),
      }),
    },
  };
}

export function secretsOf(rules: Rules<unknown, unknown>, hidden: Hidden): Secrets {
  const opening = struct({ ...fieldsOf(hidden.secret), salt: field }) as Schema<Opening>;
  const commit = (opened: Opening): bigint => commitmentTo(hidden.secret, opened, opened.salt);
  const plain: Secrets<unknown, unknown, Opening> = {
    opening,
    nothing: blank(opening),
    visible: hidden.secret,
    unseenWords: Math.max(0, ...hidden.proved.map(({ unseen }) => wordCount(unseen))),
    commit,
    commitment: (_, seat, position) => (position as HidingPosition).hidden[seat],
    conceal: (known, choice, entropy) => conceal(rules, hidden, known, choice, entropy),
    hiddenField({ state, seat, opening: opened }, input, next) {
      const name = ruleFor(hidden, state, seat, input);
      const shows = hidden.showing.find((rule) => rule.name === name)?.shows;
      if (shows) return shows === 'dice' ? (opened.masksSalt as bigint) : opened.salt;
      return name === '' ? 0n : commit(next);
    },
    witness: ({ opening: opened }, _, next, unseen = []) => ({
      secret: wordsOf(hidden.secret, opened),
      salt: opened.salt,
      nextSalt: next.salt,
      unseen,
      masks: wordsOf(hidden.masks, opened.masks ?? []),
      masksSalt: opened.masksSalt ?? 0n,
    }),
    automatic({ state, seat }) {
      const due = [...hidden.proved, ...hidden.showing].find((rule) => rule.isAutomatic?.(state, seat));
      return due && { kind: due.name };
    },
  };
  const secrets = hidden.count > 0 ? withDice(hidden, plain) : plain;
  return { ...secrets, ...listedChoices(rules, hidden, secrets as Secrets) } as Secrets;
}
