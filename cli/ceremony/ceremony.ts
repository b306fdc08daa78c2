import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import {
  fingerprint,
  type GameCircuit,
  keyFile,
  keyRecordFile,
  readKeyRecord,
} from '../../src/proving/node.ts';
import { writeIfChanged } from '../files/write-if-changed.ts';
import { InputError } from '../terminal/errors.ts';
import type { PhaseOne } from './phase-one.ts';
import { type Contribution, contribute, startKey, verifyChain } from './phase-two.ts';

export interface Ceremony {
  readonly gameFolder: string;
  readonly circuits: Record<string, GameCircuit>;
  readonly phaseOne: PhaseOne;
}

export interface KeyReport {
  readonly circuit: string;
  readonly constraints: number;
  readonly action: 'made' | 'contributed' | 'verified';
  readonly contributions: readonly Contribution[];
}

/** Checks a circuit's key against its constraints, phase 1 and every contribution. Writes nothing. */
export async function verifyKey(
  { gameFolder, circuits, phaseOne }: Ceremony,
  circuit: string,
): Promise<KeyReport> {
  const { r1cs, constraints } = circuits[circuit];
  const file = keyFile(gameFolder, circuit);
  if (!existsSync(file)) throw new InputError(`${file} is missing; run the ceremony without --verify.`);
  const start = await startKey(circuit, r1cs, phaseOne);
  const contributions = await verifyChain(circuit, start, await readFile(file), phaseOne);
  return { circuit, constraints, action: 'verified', contributions };
}

/** Adds a contribution to a circuit's key. A circuit that is new or has changed gets a new key first. */
export async function extendKey(
  ceremony: Ceremony,
  circuit: string,
  contributor: string,
): Promise<KeyReport> {
  const { gameFolder, circuits, phaseOne } = ceremony;
  const { r1cs, constraints } = circuits[circuit];
  const file = keyFile(gameFolder, circuit);
  const record = await readKeyRecord(gameFolder);
  const recorded = record.circuits[circuit];
  const isNew = !existsSync(file) || (recorded !== undefined && recorded.r1cs !== fingerprint(r1cs));
  const start = await startKey(circuit, r1cs, phaseOne);
  const previous = isNew ? start : await readFile(file);
  // A secret is never applied to points that haven't been checked.
  if (!isNew) await verifyChain(circuit, start, previous, phaseOne);
  const key = await contribute(previous, contributor);
  const contributions = await verifyChain(circuit, start, key, phaseOne);

  record.circuits[circuit] = { r1cs: fingerprint(r1cs), zkey: fingerprint(key), ptau: phaseOne.hash };
  writeIfChanged(file, key);
  writeIfChanged(keyRecordFile(gameFolder), `${JSON.stringify(record, undefined, 2)}\n`);
  return { circuit, constraints, action: isNew ? 'made' : 'contributed', contributions };
}
