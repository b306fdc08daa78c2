import type { Game } from '../parts/game.ts';
import { blank, copy } from '../schema/values.ts';
import { NOBODY, type SeatSet } from '../subset/seats.ts';
import { asDecoded, type Position, type StepInput } from './position.ts';
import {
  applyForfeit,
  applyStep,
  resigningSeats,
  rollOf,
  type StepKind,
  shareOf,
  stepKind,
} from './steps.ts';

/** One step as a view, a move list or a replay needs it. */
export interface Played<State = unknown, Input = unknown> {
  readonly kind: StepKind | 'forfeit';
  readonly before: Position<State>;
  readonly after: Position<State>;
  /** By seat: the game's own inputs, in a `play` or `reveal` step. */
  readonly inputs: readonly (Input | undefined)[];
  /** Set when the game itself rolled. */
  readonly roll?: bigint;
  readonly forfeited: SeatSet;
}

/** Takes one step on checked inputs, by seat, or forfeits `timedOut`. Leaves `before` as it is. */
export function playStep<State, Input>(
  game: Game<State, Input>,
  before: Position<State>,
  given: readonly (StepInput<Input> | undefined)[],
  timedOut: SeatSet = NOBODY,
): Played<State, Input> {
  const next = copy(game.position, before);
  if (timedOut !== NOBODY) {
    applyForfeit(game, next, timedOut);
    return { kind: 'forfeit', before, after: asDecoded(game, next), inputs: [], forfeited: timedOut };
  }
  const step = stepKind(game, before);
  // A game's own rules may change the inputs that they get. The engine's steps only read them.
  const reachesRules = step === 'play' || step === 'reveal';
  const inputs: StepInput<Input>[] = [];
  let absent: StepInput<Input> | undefined;
  for (let seat = 0; seat < game.maxSeats; seat++) {
    const input = given[seat];
    if (input) inputs.push(reachesRules ? copy(game.stepInput, input) : input);
    else {
      if (reachesRules || !absent) absent = blank(game.stepInput);
      inputs.push(absent);
    }
  }
  applyStep(game, next, inputs);
  const forfeited = resigningSeats(game, inputs);
  const kind = forfeited === NOBODY ? step : 'forfeit';
  return {
    kind,
    before,
    after: asDecoded(game, next),
    inputs: kind === 'play' || kind === 'reveal' ? given.map((input) => input?.input) : [],
    roll: kind === 'chance' && game.isChance(before.state) ? rollOf(game, inputs) : undefined,
    forfeited,
  };
}

/** Each seat's share of the pot in a game that is over. */
export function sharesOf<State>(game: Game<State>, position: Position<State>): number[] {
  return Array.from({ length: position.seats }, (_, seat) => shareOf(game, position, seat));
}

/** Whether the game's own rules have ended it, in this state. */
export function hasEnded<State>(game: Game<State>, state: State): boolean {
  return game.awaited(state) === NOBODY && !game.isChance(state);
}
