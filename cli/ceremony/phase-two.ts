import { randomUUID } from 'node:crypto';
import { zKey } from 'snarkjs';
import { describeError, InputError, printable } from '../terminal/errors.ts';
import type { PhaseOne } from './phase-one.ts';

export interface Contribution {
  readonly name: string;
  /** What a contributor publishes, so that others can find it in the chain. */
  readonly hash: string;
}

interface MemoryFile {
  readonly type: 'mem';
  data?: Uint8Array;
}

/** snarkjs reports only through a logger. */
function createLog(): { notes: string[]; errors: string[]; logger: object } {
  const notes: string[] = [];
  const errors: string[] = [];
  const logger = {
    debug: (): void => {},
    info: (text: string): number => notes.push(text),
    error: (text: string): number => errors.push(text),
  };
  return { notes, errors, logger };
}

/** snarkjs takes a file in memory wherever its types say a path. */
function asPath(file: MemoryFile): string {
  return file as unknown as string;
}

function inMemory(data: Uint8Array): string {
  return asPath({ type: 'mem', data: new Uint8Array(data) });
}

/** A key that nobody has contributed to. Anyone can forge its proofs, so it is never written to disk. */
export async function startKey(circuit: string, r1cs: Uint8Array, phaseOne: PhaseOne): Promise<Uint8Array> {
  const { errors, logger } = createLog();
  const key: MemoryFile = { type: 'mem' };
  await zKey.newZKey(inMemory(r1cs), inMemory(phaseOne.bytes), asPath(key), logger);
  if (errors.length > 0 || !key.data) {
    throw new InputError(
      `${phaseOne.file} can't make a key for ${circuit} (${errors.join('; ')}); shrink the circuit, or use a larger phase 1.`,
    );
  }
  return key.data;
}

/** snarkjs draws the secret from the system's generator, and it never leaves this process. */
export async function contribute(key: Uint8Array, name: string): Promise<Uint8Array> {
  const next: MemoryFile = { type: 'mem' };
  await zKey.contribute(inMemory(key), asPath(next), name, randomUUID());
  return next.data as Uint8Array;
}

/** Checks that a key follows from `start` by its contributions, and lists those, oldest first. */
export async function verifyChain(
  circuit: string,
  start: Uint8Array,
  key: Uint8Array,
  phaseOne: PhaseOne,
): Promise<Contribution[]> {
  const { notes, errors, logger } = createLog();
  const holds = await zKey
    .verifyFromInit(inMemory(start), inMemory(phaseOne.bytes), inMemory(key), logger)
    .catch((error) => void errors.push(describeError(error)));
  const contributions = notes.toReversed().flatMap((note): Contribution[] => {
    const found = /^contribution #\d+ (.*):([\s\da-f]+)$/s.exec(note);
    return found ? [{ name: printable(found[1]), hash: found[2].replace(/\s/g, '') }] : [];
  });
  if (holds && contributions.length > 0) return contributions;
  const problem = holds ? 'nobody has contributed' : errors.join('; ') || 'a contribution is false';
  throw new InputError(
    `The key of ${circuit} fails its check (${problem}); restore keys/${circuit}.zkey, or delete it and run the ceremony again.`,
  );
}
