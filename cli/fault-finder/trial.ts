import {
  awaitedSeats,
  blank,
  checkInput,
  type Entropy,
  type Game,
  type GameKit,
  has,
  hiddenCommitment,
  isAccepted,
  isOver,
  type Knowledge,
  knowledgeOf,
  NOBODY,
  type Options,
  only,
  openingPosition,
  type Played,
  type Position,
  type Prepared,
  pick,
  playStep,
  prepareAutomatic,
  prepareChoice,
  type Random,
  rollOf,
  type Script,
  type ScriptStep,
  type Seat,
  type SeatSet,
  type Standpoint,
  type StepInput,
  type StepKind,
  scriptStepOf,
  seatList,
  seededEntropy,
  stepKind,
  toJson,
} from '../../src/index.ts';
import { type Fault, Found } from './fault.ts';
import { askTwice, checkMoves, checkPosition, checkStep } from './invariants.ts';
import { describeThrown } from './watch-rules.ts';

/** The game under test. `kit.game` is watched. */
export interface Subject {
  readonly kit: GameKit;
  readonly folder: string;
  choose(known: Knowledge, random: Random): unknown;
}

/** Choices go by the order of the awaited seats, so that a move still means something once an earlier one is cut. */
export type Move = { choices: unknown[] } | { leaving: SeatSet; at: StepKind };

/** All that decides a game. The seed fixes its rolls and salts. */
export interface Plan {
  readonly seats: number;
  readonly options: Options;
  readonly seed: string;
  readonly moves: readonly Move[];
}

/** Makes up moves once the plan's have run out. */
export interface Improviser {
  readonly random: Random;
  readonly forfeitChance: number;
  readonly maxTurns: number;
}

/** A step that was taken, or tried on the side, for the referee and the circuits to check. */
export interface Sighting {
  readonly played: Played;
  /** Empty for a timeout. */
  readonly given: readonly (StepInput | undefined)[];
  readonly prepared: readonly (Prepared | undefined)[];
  script(): Script;
}

export const CHANNEL = 0xc0ffeen;

/** One game through the engine's own steps. Beside each step it tries every forfeit, and a resignation. */
export class Trial implements Plan {
  readonly seats: number;
  readonly options: Options;
  readonly seed: string;
  readonly moves: Move[] = [];
  readonly sightings: Sighting[] = [];
  turns = 0;
  isFinished = false;
  fault?: Fault;
  readonly #subject: Subject;
  readonly #game: Game;
  readonly #steps: ScriptStep[] = [];
  readonly #secrets = new Map<bigint, Uint8Array>();
  readonly #rolls: Entropy;
  readonly #salts: Entropy;
  /** The steps after `#steps` that lead to what is being looked at. */
  #trying: ScriptStep[] = [];

  constructor(subject: Subject, plan: Plan, improviser?: Improviser) {
    ({ seats: this.seats, options: this.options, seed: this.seed } = plan);
    this.#subject = subject;
    this.#game = subject.kit.game;
    this.#rolls = seededEntropy(`${plan.seed}/rolls`);
    this.#salts = seededEntropy(`${plan.seed}/salts`);
    try {
      this.#play(plan.moves, improviser);
    } catch (error) {
      const found =
        error instanceof Found ? error : new Found('throws', describeThrown(error, subject.folder));
      const last = found.step ? [...this.#trying, found.step] : this.#trying;
      this.fault = { kind: found.kind, message: found.message, script: this.script(last) };
    }
  }

  script(more: readonly ScriptStep[] = [], length = this.#steps.length): Script {
    return { seats: this.seats, options: this.options, steps: [...this.#steps.slice(0, length), ...more] };
  }

  #play(planned: readonly Move[], improviser?: Improviser): void {
    const game = this.#game;
    let position = openingPosition(game, this.options, this.seats);
    checkPosition(game, position);
    while (!isOver(game, position)) {
      if (improviser && this.turns === improviser.maxTurns) return;
      const kind = stepKind(game, position);
      const awaited = seatList(awaitedSeats(game, position));
      const departures = this.#tryDepartures(position, awaited);
      let move: Move | undefined = planned[this.moves.length];
      if (improviser && improviser.random() < improviser.forfeitChance)
        move = { leaving: pick([...departures.keys()], improviser.random), at: kind };
      let played: Played | undefined;
      if (move && 'leaving' in move && move.at === kind) {
        this.moves.push(move);
        played = departures.get(move.leaving);
      } else played = this.#answer(position, awaited, move, improviser?.random);
      if (!played) return;
      const step = scriptStepOf(played);
      if (step) this.#steps.push(step);
      this.#trying = [];
      position = played.after;
      this.turns++;
    }
    this.isFinished = true;
  }

  #standpoint(position: Position, seat: Seat): Standpoint {
    return { kit: this.#subject.kit, channel: CHANNEL, position, seat, secrets: this.#secrets };
  }

  #take(
    before: Position,
    step: ScriptStep | undefined,
    given: Sighting['given'],
    timedOut = NOBODY,
    prepared: Sighting['prepared'] = [],
  ): Played {
    const [more, length] = [step ? [step] : [], this.#steps.length];
    this.#trying = more;
    const played = playStep(this.#game, before, given, timedOut);
    checkStep(this.#game, played);
    this.sightings.push({ played, given, prepared, script: () => this.script(more, length) });
    return played;
  }

  #tryDepartures(position: Position, awaited: readonly Seat[]): Map<SeatSet, Played> {
    const departures = new Map<SeatSet, Played>();
    const all = awaitedSeats(this.#game, position);
    for (let seats = all; seats !== NOBODY; seats = (seats - 1) & all) {
      const played = this.#take(position, { forfeit: seatList(seats) }, [], seats);
      this.#checkSeals(played.after);
      departures.set(seats, played);
    }
    const resigner = awaited[this.turns % awaited.length];
    const given = Array.from({ length: this.seats }, (_, seat): StepInput | undefined =>
      has(all, seat)
        ? { ...blank(this.#game.stepInput), kind: seat === resigner ? 'resign' : 'abstain' }
        : undefined,
    );
    this.#take(position, { forfeit: seatList(only(resigner)) }, given);
    this.#trying = [];
    return departures;
  }

  /** Those who stay after a forfeit are held to what they sealed, so they must still be able to reveal it. */
  #checkSeals(position: Position): void {
    if (position.phase !== 'reveal' || isOver(this.#game, position)) return;
    const inputs: unknown[] = Array(this.seats).fill(null);
    let problem: string | undefined;
    for (const seat of seatList(awaitedSeats(this.#game, position))) {
      const { input } = prepareAutomatic(this.#standpoint(position, seat), this.#salts) as Prepared;
      const verdict = checkInput(this.#game, CHANNEL, position, seat, input, false);
      if (!isAccepted(verdict))
        problem ??= `Seat ${seat} sealed ${toJson(input.input)}, which is now refused (${verdict})`;
      inputs[seat] = input.input;
    }
    const remedy =
      'so it would lose through no fault of its own. Let forfeit leave what check reads as it is.';
    if (problem) throw new Found('broken-seal', `${problem}, ${remedy}`, { inputs });
  }

  #choose(standpoint: Standpoint, random: Random): unknown {
    const known = knowledgeOf(standpoint);
    checkMoves(this.#game, known.state, known.seat, random);
    const choice = this.#subject.choose(known, random);
    if (choice !== undefined) return choice;
    const problem = `Seat ${standpoint.seat} is awaited, but no input that was tried is legal, so it can only lose.`;
    throw new Found('no-legal-input', `${problem} Skip the seat, allow a pass, or end the game.`);
  }

  /** Undefined where the plan has no move that fits. */
  #answer(position: Position, awaited: readonly Seat[], move?: Move, random?: Random): Played | undefined {
    const game = this.#game;
    const kind = stepKind(game, position);
    const prepared: (Prepared | undefined)[] = Array(this.seats).fill(undefined);
    const choices: unknown[] = [];
    for (const seat of awaited) {
      const standpoint = this.#standpoint(position, seat);
      let answer = prepareAutomatic(
        standpoint,
        kind === 'commit' || kind === 'chance' ? this.#rolls : this.#salts,
      );
      if (!answer) {
        const choice = random
          ? this.#choose(standpoint, random)
          : move && 'choices' in move
            ? move.choices[choices.length]
            : undefined;
        if (choice === undefined) return undefined;
        const made = prepareChoice(standpoint, choice, this.#salts);
        if ('refused' in made && !random) return undefined;
        if ('refused' in made) {
          const problem = `The choice ${toJson(choice)} of seat ${seat} was offered as legal, and then refused (${made.refused}).`;
          throw new Found(this.#subject.kit.secrets ? 'secrets' : 'nondeterministic', problem);
        }
        choices.push(choice);
        answer = made;
      }
      const { input, secrets } = answer;
      askTwice(game, position.state, 'check', () => checkInput(game, CHANNEL, position, seat, input, false));
      for (const { commitment, bytes } of secrets) this.#secrets.set(commitment, bytes);
      prepared[seat] = answer;
    }
    if (choices.length > 0) this.moves.push({ choices });
    const given = prepared.map((answer) => answer?.input);
    const inputs = kind === 'play' || kind === 'reveal' ? given.map((answer) => answer?.input) : [];
    const padded = Array.from({ length: game.maxSeats }, (_, seat) => given[seat] ?? blank(game.stepInput));
    const roll = kind === 'chance' && game.isChance(position.state) ? rollOf(game, padded) : undefined;
    const played = this.#take(
      position,
      scriptStepOf({ inputs, roll, forfeited: NOBODY }),
      given,
      NOBODY,
      prepared,
    );
    this.#checkCommitments(played.after);
    return played;
  }

  #checkCommitments(position: Position): void {
    const { secrets } = this.#subject.kit;
    if (!secrets) return;
    for (const seat of seatList(awaitedSeats(this.#game, position))) {
      const commitment = hiddenCommitment(secrets, position, seat);
      if (commitment === undefined || this.#secrets.has(commitment)) continue;
      const remedy = 'The state must hold commit(nothing), or commit of an opening that conceal gave.';
      throw new Found('secrets', `Seat ${seat} can't open its commitment. ${remedy}`);
    }
  }
}
