// What a player may pick in a game with private rules.
import type { Random } from '../engine/random.ts';
import type { Rules } from '../engine/rules.ts';
import type { Knowledge, Refusal, Secrets } from '../parts/secrets.ts';
import { allValues, countValues, MAX_LISTED, randomValue } from '../schema/enumerate.ts';
import { fieldsOf, type Shape, tagged } from '../schema/shapes.ts';
import { isAccepted } from '../subset/verdict.ts';
import type { Hidden } from './rules.ts';

/** A tagged input's variants, with a private rule's choice in place of what that rule tells. */
function choiceSchema(input: Shape, { proved, showing }: Hidden): Shape | undefined {
  if (input.kind !== 'tagged') return undefined;
  const variants = input.variants.flatMap(({ name, shape }) => {
    const [rule, shown] = [proved.find((own) => own.name === name), showing.find((own) => own.name === name)];
    const given = shown ? [shown.shows] : (rule?.told.map((told) => told.name) ?? []);
    const open = Object.entries(fieldsOf(shape)).filter(([field]) => !given.includes(field));
    const fields = { ...Object.fromEntries(open), ...(rule && fieldsOf(fieldsOf(rule.unseen).choice)) };
    return (rule ?? shown)?.isAutomatic ? [] : [[name, fields] as const];
  });
  return variants.length > 0 ? tagged(Object.fromEntries(variants)) : undefined;
}

/** Lists the legal choices where the schemas allow few, and otherwise samples them. */
export function listedChoices(
  { input, check }: Rules<unknown, unknown>,
  hidden: Hidden,
  { conceal }: Secrets,
): Pick<Secrets, 'choice' | 'choices' | 'sample'> {
  const choice = choiceSchema(input, hidden);
  if (!choice) return {};
  if (countValues(choice) > MAX_LISTED) return { choice, sample: (_, random) => randomValue(choice, random) };
  const isLegal = (known: Knowledge, one: unknown): boolean => {
    const made = conceal(known, one, () => 0n);
    return !('refused' in made) && isAccepted(check(known.state, known.seat, made.input));
  };
  return { choice, choices: (known) => allValues(choice).filter((one) => isLegal(known, one)) };
}

export interface OwnChoices<State, Opening, Choice, RuleChoice> {
  /** Turns what the player picks into an input, or into a private rule's name and choice. */
  interpret?(known: Knowledge<State, Opening>, choice: Choice): NoInfer<RuleChoice> | Refusal;
  /** Every legal choice, where they are few. They are proved ahead while the player thinks. */
  choices?(known: Knowledge<State, Opening>): Choice[];
  /** A random choice that is likely to be legal. */
  sample?(known: Knowledge<State, Opening>, random: Random): Choice;
}

/** For the `secrets.ts` of a game with private rules, where players pick other things than those rules take. */
export function defineChoices<State, Input, Opening, RuleChoice, Choice = RuleChoice>(
  { secrets }: { readonly secrets: Secrets<State, Input, Opening, RuleChoice> },
  { interpret, ...own }: OwnChoices<State, Opening, Choice, RuleChoice>,
): Secrets<State, Input, Opening, Choice> {
  const given = secrets as Secrets<State, Input, Opening, unknown>;
  const unlisted = { choices: undefined, sample: undefined };
  const merged = { ...given, ...((interpret || own.choices || own.sample) && unlisted), ...own };
  if (!interpret) return merged as Secrets<State, Input, Opening, Choice>;
  const conceal: typeof given.conceal = (known, choice, entropy) => {
    const meant = interpret(known, choice as Choice);
    return 'refused' in Object(meant) ? (meant as Refusal) : given.conceal(known, meant, entropy);
  };
  return { ...merged, choice: undefined, conceal } as Secrets<State, Input, Opening, Choice>;
}
