import {
  blank,
  copy,
  decode,
  encode,
  type Game,
  hasEnded,
  isAccepted,
  NOBODY,
  type ReplayedStep,
} from '../../src/index.ts';
import { type AbiValue, nameWord } from './abi.ts';
import type { Probe } from './compare.ts';

const signed = (word: bigint): number => Number(BigInt.asIntN(256, word));

/** Everything that the `Rules` contract can be asked about a state. */
export function stateProbes(game: Game, state: unknown): Probe[] {
  const args = [encode(game.state, state)];
  const isOver = hasEnded(game, state);
  const asked = [
    ...(['awaited', 'out'] as const),
    ...(game.hasChance ? (['isChance'] as const) : []),
    ...(game.hasSeals ? (['isSealed'] as const) : []),
    ...(isOver ? (['outcome'] as const) : []),
  ];
  return asked.map((name) => ({
    name,
    args,
    expect: () => [game[name](state)],
    read: (results) => ({
      [name]: name === 'outcome' ? results.words(0).map(signed) : signed(results.word(0)),
    }),
  }));
}

/** The `Rules` contract's verdict on an input, legal or not, and the proof that it asks for. */
export function inputProbes(game: Game, state: unknown, seat: number, input: unknown): Probe[] {
  const args = [encode(game.state, state), seat, encode(game.input, input)];
  const check: Probe = {
    name: 'check',
    args,
    expect: () => [nameWord(game.check(state, seat, input))],
    read: (results) => ({ reason: results.name(0) }),
  };
  if (Object.keys(game.circuits).length === 0 || !isAccepted(game.check(state, seat, input))) return [check];
  const expect = (): AbiValue[] => {
    const { circuit, signals } = game.proof(state, seat, input);
    return [nameWord(circuit), signals];
  };
  return [
    check,
    {
      name: 'proof',
      args,
      expect,
      read: (results) => ({ circuit: results.name(0), signals: results.words(1) }),
    },
  ];
}

/** The `Rules` contract's next state, for a step, a roll or a forfeit. */
export function transitionProbe(
  game: Game,
  { before, inputs, roll, forfeited }: Omit<ReplayedStep, 'after'>,
): Probe {
  const probe = (name: string, arg: AbiValue, next: (state: unknown) => unknown): Probe => ({
    name,
    args: [encode(game.state, before), arg],
    expect: () => [encode(game.state, next(copy(game.state, before)))],
    read: (results) => ({ state: decode(game.state, results.bytes(0)) }),
  });
  if (forfeited !== NOBODY) return probe('forfeit', forfeited, (state) => game.forfeit(state, forfeited));
  if (roll !== undefined) return probe('roll', roll, (state) => game.roll(state, roll));
  const encoded = inputs.map((input) => (input === undefined ? new Uint8Array() : encode(game.input, input)));
  const given = (): unknown[] =>
    blank(game.inputs).map((none, seat) => copy(game.input, inputs[seat] ?? none));
  return probe('step', encoded, (state) => game.step(state, given()));
}

/** All that the `Rules` contract does in one step of a game. */
export function ruleProbes(game: Game, step: ReplayedStep): Probe[] {
  return [
    ...step.inputs.flatMap((input, seat) =>
      input === undefined ? [] : inputProbes(game, step.before, seat, input),
    ),
    transitionProbe(game, step),
    ...stateProbes(game, step.after),
  ];
}
