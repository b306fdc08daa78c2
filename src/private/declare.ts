// How an author says what the seats hide, and what they may do with it.
import type { Hiding } from '../engine/rules.ts';
import { array, int, type Schema, struct } from '../schema/shapes.ts';
import type { Seat } from '../subset/seats.ts';
import type { Verdict } from '../subset/verdict.ts';
import { assemble, type Declaration, type PrivateParts } from './assemble.ts';
import type { Dice, Result } from './rules.ts';

type None = Record<never, never>;

interface RuleBasics<State, Input> {
  /** Which inputs fall under the rule. By default, those whose `kind` is the rule's name. */
  when?(state: State, seat: Seat, input: Input): boolean;
  /** When the seat's client follows the rule without asking the player. Off chain only. */
  isAutomatic?(state: State, seat: Seat): boolean;
}

export interface RuleDefinition<Known, Secret, State, Input, Facts, Choice, Random>
  extends RuleBasics<State, Input> {
  /** The public facts that the function needs, and how the state gives them. */
  readonly facts?: Schema<Facts>;
  factsOf?(state: State, seat: Seat): NoInfer<Facts>;
  /** A struct of what the player chooses, unseen. */
  readonly choice?: Schema<Choice>;
  /** A value that the seat's client draws, unseen. Nothing proves that it was drawn fairly. */
  readonly random?: Schema<Random>;
  /** The fields of the input that the function gives. By default, all but a tagged input's `kind`. */
  readonly tells?: readonly string[];
  run(
    known: Known,
    facts: NoInfer<Facts>,
    choice: NoInfer<Choice>,
    random: NoInfer<Random>,
  ): Result<Secret> | Verdict;
}

declare const types: unique symbol;

/** One entry of a game's `privately`. */
export interface PrivateRule<Known = unknown, Choice = unknown> {
  readonly declaration: Declaration;
  readonly definition: object;
  /** It travels with the rules, so that a game without any bundles no hashing. */
  assemble(...args: Parameters<typeof assemble>): PrivateParts & { hiding: Hiding };
  readonly [types]?: { known: Known; choice: Choice };
}

export interface Hideout<Known, Secret> {
  /** The schema of one seat's dice, for the input that shows them. */
  readonly dice: Schema<number[]>;
  /** A function of the secret, which the seat proves that it has followed. */
  rule<State, Input, Facts = None, Choice = None, Random = None>(
    definition: RuleDefinition<Known, Secret, State, Input, Facts, Choice, Random>,
  ): PrivateRule<Known, Choice> & Required<Pick<typeof definition, 'run' | 'factsOf'>>;
  /** An input that holds the whole secret or the dice, in a field of that name. It needs no proof. */
  show<State, Input>(
    what: 'secret' | 'dice',
    definition?: RuleBasics<State, Input>,
  ): PrivateRule<Known, None>;
}

/**
 * Declares what each seat hides: a `secret`, which is a struct and starts blank, and `dice`, which every roll of
 * the game throws anew.
 */
export function hide<Secret = None, Thrown extends Dice | undefined = undefined>(given: {
  readonly secret?: Schema<Secret>;
  readonly dice?: Thrown;
}): Hideout<Thrown extends Dice ? Secret & { dice: number[] } : Secret, Secret> {
  const { secret = struct({}), dice: { count, sides } = { count: 0, sides: 1 } } = given;
  const declaration = { secret, count, sides, dice: array(int(1, sides), count) };
  return {
    dice: declaration.dice,
    rule: (definition) => ({
      declaration,
      definition,
      assemble,
      run: definition.run,
      factsOf: definition.factsOf ?? (() => ({}) as never),
    }),
    show: (shows, definition) => ({ declaration, definition: { ...definition, shows }, assemble }),
  };
}
