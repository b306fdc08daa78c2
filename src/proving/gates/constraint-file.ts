// A compiled circuit's gates as the constraint file that circom would write, and snarkjs reads.
import { numberToBytesLE } from '@noble/curves/utils.js';
import { FIELD_HEADER, uint32s, writeSections } from '../sections.ts';
import { type Constraint, circuitryOf, type Gate } from './gates.ts';
import { combine, type Sum, slotSum, UNIT } from './sums.ts';

export interface ConstraintSystem {
  /** Over wires, of which the first holds 1. */
  readonly constraints: readonly Constraint[];
  readonly wires: number;
}

/** Numbers the wires in the order of the gates, and writes out each named sum. */
export function constraintSystem(gates: readonly Gate[]): ConstraintSystem {
  const meanings = new Map([[0, UNIT]]);
  const overWires = (sum: Sum): Sum =>
    combine([...sum].map(([slot, factor]) => [factor, meanings.get(slot) as Sum]));
  const constraints: Constraint[] = [];
  let wires = 1;
  for (const gate of gates) {
    const circuitry = circuitryOf(gate);
    for (let at = 0; at < circuitry.slots; at++)
      meanings.set(gate.slot + at, gate.kind === 'sum' ? overWires(gate.of) : slotSum(wires++));
    for (const [left, right, result] of circuitry.constraints)
      constraints.push([overWires(left), overWires(right), overWires(result)]);
  }
  return { constraints, wires };
}

function sumBytes(sum: Sum): Uint8Array[] {
  const terms = [...sum].sort(([first], [second]) => first - second);
  return [
    uint32s(sum.size),
    ...terms.flatMap(([wire, factor]) => [uint32s(wire), numberToBytesLE(factor, 32)]),
  ];
}

/** The first `signals` wires after the constant are the public inputs. */
export function constraintFile({ constraints, wires }: ConstraintSystem, signals: number): Uint8Array {
  const [outputs, privateInputs] = [0, 0];
  return writeSections('r1cs', 1, [
    // The count of labels takes 64 bits, as each label does.
    [FIELD_HEADER, uint32s(wires, outputs, signals, privateInputs, wires, 0, constraints.length)],
    constraints.flat().flatMap(sumBytes),
    Array.from({ length: wires }, (_, wire) => uint32s(wire, 0)),
  ]);
}
