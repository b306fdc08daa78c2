import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { bytesToNumberLE } from '@noble/curves/utils.js';
import type { Witness } from '../../src/parts/secrets.ts';
import { circuitSources, compileCircuit } from '../../src/proving/circom.ts';
import { bindClaim } from '../../src/proving/prover.ts';
import { readSections, readUint32 } from '../../src/proving/sections.ts';
import { circuitInputs, loadWireCalculator } from '../../src/proving/wire-calculator.ts';
import { FIELD_MODULUS } from '../../src/subset/field.ts';
import type { Claim } from '../../src/subset/verdict.ts';

export interface CheckedCircuit {
  constraints: number;
  /** Whether the wires for this unbound claim and witness satisfy every constraint. */
  accepts(claim: Claim, witness: Witness): Promise<boolean>;
}

export interface Mutant {
  /** The file, line and text of the guard that is missing. */
  guard: string;
  load(): Promise<CheckedCircuit>;
}

type Sum = [wire: number, coefficient: bigint][];

function readConstraints(r1cs: Uint8Array): Sum[][] {
  const bytes = readSections(r1cs, 'r1cs')(2);
  let at = 0;
  const readSum = (): Sum => {
    at += 4;
    return Array.from({ length: readUint32(bytes, at - 4) }, () => {
      at += 36;
      return [readUint32(bytes, at - 36), bytesToNumberLE(bytes.subarray(at - 32, at))];
    });
  };
  const constraints: Sum[][] = [];
  while (at < bytes.length) constraints.push([readSum(), readSum(), readSum()]);
  return constraints;
}

/** A failed assertion ends in `i32.const 4; return; end`. With `drop` for `return`, the calculator carries on. */
function withoutAssertions(wasm: Uint8Array): Uint8Array {
  const code = Buffer.from(wasm);
  const failure = Buffer.from([0x41, 0x04, 0x0f, 0x0b]);
  for (let at = code.indexOf(failure); at >= 0; at = code.indexOf(failure, at)) code[at + 2] = 0x1a;
  return code;
}

/**
 * Loads a circuit as a cheat would use it: the calculator makes no checks of its own, so only the constraints
 * can refuse. `names` are the public inputs as the game's `circuits` list them.
 */
export async function loadCircuit(file: string, names: readonly string[]): Promise<CheckedCircuit> {
  const { r1cs, calculator, constraints } = await compileCircuit(file);
  const calculate = await loadWireCalculator(withoutAssertions(calculator));
  const products = readConstraints(r1cs);
  async function accepts(claim: Claim, witness: Witness) {
    const file = await calculate(circuitInputs(names, bindClaim(claim, 1n, 0), witness));
    const { buffer } = readSections(file, 'wtns')(2);
    const limbs = new BigUint64Array(buffer);
    const wires: bigint[] = [];
    for (let at = 0; at < limbs.length; at += 4) {
      wires.push(limbs[at] | (limbs[at + 1] << 64n) | (limbs[at + 2] << 128n) | (limbs[at + 3] << 192n));
    }
    const total = (sum: Sum) => sum.reduce((value, [wire, factor]) => value + wires[wire] * factor, 0n);
    return products.every(([a, b, c]) => (total(a) * total(b) - total(c)) % FIELD_MODULUS === 0n);
  }
  return { constraints, accepts };
}

/** Splits a value into bits like Num2Bits, but lets the rest of the value through unchecked. */
const LOOSE_BITS = `
template LooseBits(n) {
    signal input in;
    signal output out[n];
    for (var i = 0; i < n; i++) {
        out[i] <-- (in >> i) & 1;
        out[i] * (out[i] - 1) === 0;
    }
}`;

/** Each way to take one guard out of a line of circom: an equation, or the range check in a Num2Bits. */
function weaken(line: string): string[] {
  if (line.trim().startsWith('//')) return [];
  const equation = line.replace(/^(\s*(?:for \([^)]*\) )?)(.*) === .*;/, '$1_ <== 0;');
  return [equation, line.replace('Num2Bits(', 'LooseBits(')].filter((weaker) => weaker !== line);
}

/** One copy of a circuit for each guard in it, or in a file beside it that it includes, without that guard. */
export function mutantsOf(path: string, names: readonly string[]): Mutant[] {
  const file = resolve(path);
  const sources = [...circuitSources(file)].filter(([source]) => dirname(source) === dirname(file));
  async function load(changed: string, text: string) {
    const folder = await mkdtemp(join(tmpdir(), 'countersign-mutant-'));
    try {
      for (const [source, original] of sources) {
        const body = source === changed ? text : original;
        const whole = source === file ? body.replace('component main', `${LOOSE_BITS}\n$&`) : body;
        await writeFile(join(folder, basename(source)), whole);
      }
      return await loadCircuit(join(folder, basename(file)), names);
    } finally {
      await rm(folder, { recursive: true });
    }
  }
  return sources.flatMap(([source, text]) => {
    const lines = text.split('\n');
    return lines.flatMap((line, index) =>
      weaken(line).map((weaker) => ({
        guard: `${basename(source)}:${index + 1} ${line.trim()}`,
        load: () => load(source, lines.with(index, weaker).join('\n')),
      })),
    );
  });
}
