// A compiled circuit's witness calculator: its gates as JSON, and the loop that runs them.
import { numberToBytesLE } from '@noble/curves/utils.js';
import type { Witness } from '../../parts/secrets.ts';
import { FIELD_HEADER, uint32s, writeSections } from '../sections.ts';
import { circuitryOf, type Gate } from './gates.ts';
import { combine, inField, signed, slotSum, valueIn } from './sums.ts';

interface GateFile {
  readonly version: 1;
  readonly gates: readonly Gate[];
}

export function encodeGates(gates: readonly Gate[]): Uint8Array {
  const file: GateFile = { version: 1, gates };
  const text = JSON.stringify(file, (_, member) =>
    member instanceof Map
      ? { terms: Object.fromEntries([...member].map(([slot, factor]) => [slot, `${signed(factor)}`])) }
      : member,
  );
  return new TextEncoder().encode(text);
}

export function decodeGates(bytes: Uint8Array): readonly Gate[] {
  const { version, gates }: GateFile = JSON.parse(new TextDecoder().decode(bytes), (_, member) =>
    member?.terms
      ? combine(
          Object.entries<string>(member.terms).map(([slot, factor]) => [BigInt(factor), slotSum(+slot)]),
        )
      : member,
  );
  if (version !== 1) throw new Error(`These gates are of version ${version}, which is not known here.`);
  return gates;
}

/** From a circuit's inputs to the values of its wires. Throws if a constraint fails. */
export function gateSolver(gates: readonly Gate[]): (inputs: Witness) => bigint[] {
  const steps = gates.map((gate) => ({ gate, ...circuitryOf(gate) }));
  return (inputs) => {
    const [values, wires] = [[1n], [1n]];
    for (const { gate, solve, constraints } of steps) {
      for (const [at, value] of solve(values, inputs).entries()) {
        values[gate.slot + at] = value;
        if (gate.kind !== 'sum') wires.push(value);
      }
      // A product holds as it was just worked out, and products are most of the work.
      for (const constraint of gate.kind === 'product' ? [] : constraints) {
        const [left, right, result] = constraint.map((sum) => valueIn(sum, values));
        if (inField(left * right) !== result) throw new Error('A constraint fails.');
      }
    }
    return wires;
  };
}

/** The wires as a witness file of snarkjs. */
export function witnessFile(wires: readonly bigint[]): Uint8Array {
  return writeSections('wtns', 2, [
    [FIELD_HEADER, uint32s(wires.length)],
    wires.map((value) => numberToBytesLE(value, 32)),
  ]);
}
