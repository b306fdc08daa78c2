import { type Played, playStep, sharesOf } from '../engine/played.ts';
import { asDecoded, openingPosition, type Position } from '../engine/position.ts';
import { seatList, seatsWith } from '../engine/seat-list.ts';
import { isOver } from '../engine/steps.ts';
import type { Game } from '../parts/game.ts';
import type { Replayed, ReplayedStep } from '../parts/notation.ts';
import { type Options, resolveOptions } from '../parts/options.ts';
import { encode } from '../schema/codec.ts';
import { blank, copy } from '../schema/values.ts';
import { everyone, NOBODY, only, type Seat, union, without } from '../subset/seats.ts';
import { isAccepted } from '../subset/verdict.ts';

export const SCRIPT_VERSION = 1;

/** `input` is for a step with one awaited seat. `inputs` is by seat, with null for a seat that is not awaited. */
export type ScriptStep<Input = unknown> =
  | { readonly input: Input }
  | { readonly inputs: readonly (Input | null)[] }
  | { readonly roll: bigint }
  | { readonly forfeit: readonly Seat[] };

/** A game by its own rules alone: with its rolls given, and with no seals, signatures or proofs. */
export interface Script<Input = unknown> {
  /** Default: the least that the game takes. */
  readonly seats?: number;
  readonly options?: Options;
  readonly steps: readonly ScriptStep<Input>[];
}

export interface ScriptResult<State, Input>
  extends Pick<Replayed<State, Input>, 'options' | 'seats' | 'steps'> {
  /** After the last step, or before the refused one. */
  readonly state: State;
  /** The seats with a share; empty while the game goes on. */
  readonly winners: readonly Seat[];
  /** By seat, as weights; empty while the game goes on. */
  readonly shares: readonly number[];
  /** `at` counts steps from 0. */
  readonly refused?: { at: number; reason: string };
}

type Taken<State, Input> = Pick<Played<State, Input>, 'after' | 'inputs' | 'roll' | 'forfeited'>;

/** Takes one step, or returns the reason to refuse it. */
function take<S, I>(game: Game<S, I>, position: Position<S>, step: ScriptStep<I>): Taken<S, I> | string {
  if (isOver(game, position)) return 'game-over';
  const state = copy(game.state, position.state);
  if ('forfeit' in step) {
    const seats = step.forfeit.map(only).reduce(union, NOBODY);
    const playing = without(everyone(position.seats), game.out(state));
    if (seats === NOBODY || without(seats, playing) !== NOBODY) return 'not-playing';
    const { after } = playStep(game, position, [], seats);
    return { after: { ...after, phase: 'play' }, inputs: [], forfeited: seats };
  }
  if (game.isChance(state) !== 'roll' in step) return 'roll' in step ? 'no-roll-due' : 'roll-due';
  const taken = (next: S, inputs: (I | undefined)[], roll?: bigint): Taken<S, I> => {
    return { after: asDecoded(game, { ...position, state: next }), inputs, roll, forfeited: NOBODY };
  };
  if ('roll' in step) return taken(game.roll(state, step.roll), [], step.roll);
  const awaited = seatList(game.awaited(state));
  const inputs = Array.from({ length: position.seats }, (_, seat) => {
    if ('inputs' in step) return step.inputs[seat] ?? undefined;
    return seat === awaited[0] ? step.input : undefined;
  });
  for (const [seat, input] of inputs.entries()) {
    if (awaited.includes(seat) === (input === undefined))
      return input === undefined ? 'missing-input' : 'not-your-turn';
    if (input === undefined) continue;
    encode(game.input, input);
    const verdict = game.check(state, seat, input);
    if (!isAccepted(verdict)) return verdict;
  }
  const given = blank(game.inputs).map((none, seat) => copy(game.input, inputs[seat] ?? none));
  return taken(game.step(state, given), inputs);
}

/** Plays a script up to its first refused step. Throws where the rules throw, or leave their schema. */
export function playScript<State, Input>(
  game: Game<State, Input>,
  script: Script<Input>,
): ScriptResult<State, Input> {
  const { seats = game.minSeats } = script;
  const options = resolveOptions(game.options, script.options);
  let position: Position<State> = { ...openingPosition(game, options, seats), phase: 'play' };
  encode(game.state, position.state);
  const steps: ReplayedStep<State, Input>[] = [];
  for (const [at, step] of script.steps.entries()) {
    try {
      const taken = take(game, position, step);
      if (typeof taken === 'string')
        return {
          options,
          seats,
          steps,
          state: position.state,
          winners: [],
          shares: [],
          refused: { at, reason: taken },
        };
      encode(game.state, taken.after.state);
      steps.push({ ...taken, before: position.state, after: taken.after.state });
      position = taken.after;
    } catch (cause) {
      throw new Error(`Step ${at + 1} fails: ${cause instanceof Error ? cause.message : cause}`, { cause });
    }
  }
  const shares = isOver(game, position) ? sharesOf(game, position) : [];
  return { options, seats, steps, state: position.state, winners: seatList(seatsWith(shares)), shares };
}

/** A played step as a script has it; undefined for the engine's own, such as a seal. */
export function scriptStepOf({
  inputs,
  roll,
  forfeited,
}: Omit<Taken<unknown, unknown>, 'after'>): ScriptStep | undefined {
  if (forfeited !== NOBODY) return { forfeit: seatList(forfeited) };
  if (roll !== undefined) return { roll };
  const given = inputs.filter((input) => input !== undefined);
  if (given.length > 1) return { inputs: Array.from(inputs, (input) => input ?? null) };
  return given.length === 1 ? { input: given[0] } : undefined;
}

/** JSON on one line, with bigints as decimal strings. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? `${item}` : item));
}

/** A script as its file holds it. */
export function scriptRecord(game: Game, script: Script): object {
  return JSON.parse(toJson({ script: SCRIPT_VERSION, game: game.name, ...script }));
}
