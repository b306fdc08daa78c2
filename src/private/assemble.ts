// Checks a game's private rules, and gives the engine what a game with hand-written circuits writes itself.
import type { Hiding, Rules } from '../engine/rules.ts';
import type { Secrets } from '../parts/secrets.ts';
import { wordCount } from '../schema/field-words.ts';
import { array, bits, field, fieldsOf, type Schema, type Shape, struct, uint } from '../schema/shapes.ts';
import { blank } from '../schema/values.ts';
import { commitmentTo } from './commitments.ts';
import type { Dice, Fields, Hidden, ProvedRule, ShowingRule } from './rules.ts';
import { ENGINE_FIELDS, secretsOf } from './secrets.ts';
import * as steps from './steps.ts';

export interface Declaration extends Dice {
  readonly secret: Shape;
  readonly dice: Shape;
}

export interface PrivateParts {
  readonly circuits: Record<string, string[]>;
  readonly secrets: Secrets;
}

type Definition = Partial<ProvedRule & ShowingRule & { choice: Shape; random: Shape; tells: string[] }>;

const NOTHING = struct({});

function isOfKind(_state: unknown, _seat: number, input: unknown, name: string): boolean {
  return (input as { kind: string }).kind === name;
}

function noFacts(): object {
  return {};
}

const isSameShape = (first: Shape, second?: Shape): boolean =>
  [first, second]
    .map((shape) => JSON.stringify(shape, (_, part) => (typeof part === 'bigint' ? `${part}` : part)))
    .every((text, _, [wanted]) => text === wanted);

function ruleOf(
  declaration: Declaration,
  whole: Shape,
  name: string,
  given: Definition,
): ProvedRule | ShowingRule {
  const refuse = (problem: string): never => {
    throw new RangeError(`The private rule ${name} ${problem}`);
  };
  const input =
    whole.kind === 'tagged' ? whole.variants.find((variant) => variant.name === name)?.shape : whole;
  if (input?.kind !== 'struct')
    return refuse(`needs an input that is a struct, or tagged with the kind ${name}.`);
  const shapeOf = (wanted: string): Shape | undefined =>
    input.fields.find((own) => own.name === wanted)?.shape;
  const kinds = shapeOf('kind');
  if (!given.when && whole.kind !== 'tagged' && !(kinds?.kind === 'enum' && kinds.names.includes(name)))
    refuse('is named after no kind of input. Give it `when`, to say which inputs it is for.');
  const { when = isOfKind, isAutomatic, shows, run, choice = NOTHING, random = NOTHING } = given;
  if (shows) {
    if (!isSameShape(declaration[shows], shapeOf(shows)))
      refuse(`shows the ${shows}, so its input needs a field \`${shows}\` with the same schema.`);
    return { name, when, isAutomatic, input, shows };
  }
  if (!run) return refuse('has no `run`.');
  if (!given.facts !== !given.factsOf) refuse('has only one of `facts` and `factsOf`; give both or neither.');
  if (choice.kind !== 'struct' || choice.fields.some((own) => own.name === 'kind'))
    refuse('has a `choice` that is no struct, or has a field named kind.');
  const { facts = NOTHING, factsOf = noFacts, tells = input.fields.map((own) => own.name) } = given;
  const told = [...new Set(tells)].map((own) => ({
    name: own,
    shape: shapeOf(own) ?? refuse(`tells ${own}, which the input lacks.`),
  }));
  const leaked = Object.keys(fieldsOf(choice)).find((own) => shapeOf(own) && !tells.includes(own));
  if (leaked) refuse(`has the choice ${leaked}, and so has its input, which would show it. Rename one.`);
  const unseen = struct({ choice, random }) as ProvedRule['unseen'];
  return { name, when, isAutomatic, input, facts, factsOf, unseen, told, run };
}

/** A circuit's public inputs after the binding, in order. */
export function signalNames(hidden: Hidden, { facts, told }: ProvedRule): string[] {
  const words = (name: string, shape: Shape): string[] =>
    Array.from({ length: wordCount(shape) }, (_, word) => `${name}[${word}]`);
  return [
    'commitment',
    'next',
    ...(hidden.count > 0 ? ['masksCommitment', ...words('joint', hidden.masks)] : []),
    ...words('facts', facts),
    ...told.flatMap(({ name, shape }) => words(`told.${name}`, shape)),
  ];
}

function hiddenOf(
  rules: Rules<unknown, unknown>,
  given: Record<string, { declaration: Declaration; definition: object }>,
): Hidden {
  const [{ declaration }, ...others] = Object.values(given);
  const { secret, count, sides } = declaration;
  if (others.some((other) => other.declaration !== declaration))
    throw new RangeError("A game's private rules must all come from one call of hide({…}).");
  if (secret.kind !== 'struct' || secret.fields.some(({ name }) => ENGINE_FIELDS.includes(name)))
    throw new RangeError(`A secret is a struct, and has no field named ${ENGINE_FIELDS.join(', ')}.`);
  if (count > 0 && !rules.hasChance)
    throw new RangeError('Dice are thrown at each roll, so the game needs isChance and roll.');
  const all = Object.entries(given).map(([name, { definition }]) =>
    ruleOf(declaration, rules.input, name, definition),
  );
  return {
    secret: secret as Schema<Fields>,
    count,
    sides,
    masks: array(uint(sides - 1), count),
    proved: all.filter((rule) => 'run' in rule),
    showing: all.filter((rule) => 'shows' in rule),
  };
}

export function assemble(...args: Parameters<typeof hiddenOf>): PrivateParts & { hiding: Hiding } {
  const [rules] = args;
  const hidden = hiddenOf(...args);
  const diceSeats = hidden.count > 0 ? rules.maxSeats : 0;
  const blanks = <T>(schema: Schema<T>, seats: number): bigint[] =>
    Array(seats).fill(seats > 0 ? commitmentTo(schema, blank(schema), 0n) : 0n);
  const hiding = {
    ...steps,
    hidden,
    positionFields: {
      hidden: array(field, rules.maxSeats),
      masks: array(bits(256), diceSeats),
      roll: bits(diceSeats > 0 ? 256 : 0),
    },
    inputFields: { hidden: field },
    opening: () => ({
      hidden: blanks(hidden.secret, rules.maxSeats),
      masks: blanks(hidden.masks, diceSeats),
    }),
  };
  return {
    hiding,
    circuits: Object.fromEntries(hidden.proved.map((rule) => [rule.name, signalNames(hidden, rule)])),
    secrets: secretsOf(rules, hidden),
  };
}
