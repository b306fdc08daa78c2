// A prover that makes no checks of its own, and puts what it likes on any wire. Only the constraints can refuse it.
import { circuitryOf, type Gate, operandsOf } from '../../src/proving/gates/gates.ts';
import { inField, inverseOf, valueIn } from '../../src/proving/gates/sums.ts';

export type Inputs = Record<string, bigint | readonly bigint[]>;

export const holds = (constraint, values: bigint[]) => {
  const [left, right, result] = constraint.map((sum) => valueIn(sum, values));
  return inField(left * right) === result;
};

export class Cheat {
  readonly constraints;
  /** The slots that the prover fills, each with its gate. */
  readonly wires: { slot: number; gate: Gate }[];
  readonly #steps;

  constructor(gates: readonly Gate[]) {
    this.#steps = gates.map((gate) => ({ gate, ...circuitryOf(gate) }));
    this.constraints = this.#steps.flatMap(({ constraints }) => constraints);
    this.wires = this.#steps
      .filter(({ gate }) => gate.kind !== 'sum')
      .flatMap(({ gate, slots }) =>
        Array.from({ length: slots }, (_, at) => ({ slot: gate.slot + at, gate })),
      );
  }

  /**
   * Works out every wire as an honest prover would, but from the values that `bend` gives. A public input that
   * `inputs` leaves out gets whatever suits the circuit. Those come back, with the constraints that fail.
   */
  try(inputs: Inputs, bend = (_slot: number, value: bigint) => value) {
    const values = [1n];
    const open = new Map<number, string>();
    const chosen: Record<string, bigint> = {};
    for (const { gate, solve } of this.#steps) {
      const isOpen = gate.kind === 'input' && !(gate.name in inputs);
      if (isOpen) open.set(gate.slot, gate.name);
      for (const [at, value] of (isOpen ? [0n] : solve(values, inputs)).entries())
        values[gate.slot + at] = gate.kind === 'sum' ? value : inField(bend(gate.slot + at, value));
      const slot = gate.kind === 'require' && [...gate.left.keys()].find((read) => open.has(read));
      if (!slot) continue;
      values[slot] = inField(values[slot] - valueIn(gate.left, values) * inverseOf(gate.left.get(slot)));
      chosen[open.get(slot)] = values[slot];
      open.delete(slot);
    }
    const failing = [...this.constraints.keys()].filter((at) => !holds(this.constraints[at], values));
    return { chosen, failing };
  }

  /** The public inputs that were left out, if the circuit accepts. */
  outcome(inputs: Inputs, bend?) {
    const { chosen, failing } = this.try(inputs, bend);
    return failing.length === 0 ? chosen : undefined;
  }

  /** Each outcome that one changed hint or signal can get past the constraints. */
  *tampered(inputs: Inputs) {
    for (const { slot } of this.wires.filter(({ gate }) => gate.kind !== 'input')) {
      for (const change of [(value) => 1n - value, (value) => value + 1n, (value) => value - 1n]) {
        const outcome = this.outcome(inputs, (at, value) => (at === slot ? change(value) : value));
        if (outcome) yield outcome;
      }
    }
  }
}

/** The gates that no salt reaches, which leaves out the commitments and most of the work. */
export function withoutCommitments(gates: readonly Gate[]) {
  const salted = new Set<number>();
  return gates.filter((gate) => {
    const isSalted =
      gate.kind === 'input'
        ? /salt|commitment|^next$/i.test(gate.name)
        : operandsOf(gate).some((sum) => [...sum.keys()].some((slot) => salted.has(slot)));
    for (let at = 0; isSalted && at < circuitryOf(gate).slots; at++) salted.add(gate.slot + at);
    return !isSalted;
  });
}
