import type { ts } from 'ts-morph';
import { circuitryOf, type Gate, type Operation, operandsOf } from '../../../proving/gates/gates.ts';
import { constantIn, NOTHING, type Sum, scaled, total, UNIT } from '../../../proving/gates/sums.ts';
import { fail } from '../../compile-error.ts';
import type { Remedy } from '../../remedies.ts';

export interface PlacedGate {
  readonly gate: Gate;
  readonly outputs: readonly Sum[];
  readonly constraints: number;
  /** The game's code that asked for it. The engine's own gates have none. */
  readonly place?: ts.Node;
  /** Whether it stays even if nothing reads it, since it refuses some inputs. */
  isCheck: boolean;
}

/** A key of this many constraints takes minutes to prove with. */
const MOST_CONSTRAINTS = 2 ** 20;

/** About what one more wire costs a prover. */
const MOST_TERMS = 96;

export function keyOf(sum: Sum): string {
  const terms = [...sum].sort(([first], [second]) => first - second);
  return terms.map(([slot, factor]) => `${slot}:${factor.toString(16)}`).join();
}

/** The gates of one circuit as they are made. Asking twice for the same gate gives the same wires. */
export class Wiring {
  place?: ts.Node;
  readonly #whole: ts.Node;
  readonly #gates = new Map<string, PlacedGate>();
  /** By slot. */
  readonly #makers: (PlacedGate | undefined)[] = [undefined];
  #constraints = 0;

  /** `whole` is blamed for a fault that has no nearer place. */
  constructor(whole: ts.Node) {
    this.#whole = whole;
  }

  refuse(reason: string, remedy: Remedy): never {
    return fail(this.place ?? this.#whole, reason, remedy);
  }

  /** A gate that some values satisfy whatever its operands may be, and is dropped if nothing reads it. */
  add(operation: Operation): readonly Sum[] {
    return this.#placed(operation).outputs;
  }

  /** A gate that refuses some values. */
  check(operation: Operation): readonly Sum[] {
    const placed = this.#placed(operation);
    placed.isCheck = true;
    return placed.outputs;
  }

  input(name: string, index = 0): Sum {
    return this.check({ kind: 'input', name, index })[0];
  }

  /** left × right + plus. It costs nothing if either factor is constant. */
  product(left: Sum, right: Sum, plus: Sum = NOTHING): Sum {
    const [first, second] = [constantIn(left), constantIn(right)];
    if (first !== undefined) return total([scaled(right, first), plus]);
    if (second !== undefined) return total([scaled(left, second), plus]);
    return this.add({ kind: 'product', left, right, plus })[0];
  }

  /** A wire for a sum that is long, or often read. Each term costs proving time, and a loop's would never stop growing. */
  shortened(sum: Sum, reads = 1): Sum {
    return (sum.size - 1) * reads > MOST_TERMS ? this.wire(sum) : sum;
  }

  wire(sum: Sum): Sum {
    return this.add({ kind: 'product', left: NOTHING, right: NOTHING, plus: sum })[0];
  }

  requireZero(left: Sum, right: Sum = UNIT): void {
    if (left.size > 0 && right.size > 0) this.check({ kind: 'require', left, right, equals: NOTHING });
  }

  /** The checks, and the gates that they rest on. */
  finish(): PlacedGate[] {
    const all = [...this.#gates.values()];
    const needed = new Set<PlacedGate | undefined>(all.filter(({ isCheck }) => isCheck));
    for (const placed of needed) {
      for (const operand of placed ? operandsOf(placed.gate) : [])
        for (const slot of operand.keys()) needed.add(this.#makers[slot]);
    }
    return all.filter((placed) => needed.has(placed));
  }

  #placed(operation: Operation): PlacedGate {
    const key = JSON.stringify(operation, (_, member) => (member instanceof Map ? keyOf(member) : member));
    const known = this.#gates.get(key);
    if (known) return known;
    const gate = { ...operation, slot: this.#makers.length };
    const { outputs, constraints, slots } = circuitryOf(gate);
    const placed = { gate, outputs, constraints: constraints.length, place: this.place, isCheck: false };
    this.#constraints += constraints.length;
    if (this.#constraints > MOST_CONSTRAINTS)
      this.refuse(`The circuit grows past ${MOST_CONSTRAINTS} constraints here.`, 'publicWork');
    this.#gates.set(key, placed);
    for (let at = 0; at < slots; at++) this.#makers.push(placed);
    return placed;
  }
}
