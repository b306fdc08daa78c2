import { generateKeyPairSync, randomBytes, sign, verify } from 'node:crypto';
import type { LogEntry } from '../../channel/protocol/log.ts';
import { stepEntries } from '../../channel/transcript/history.ts';

export interface SignatureCount {
  readonly made: number;
  /** Each seat checks the signatures of the others who are still playing. */
  readonly checked: number;
}

/** The ed25519 signatures on the states and inputs of a log's steps, after the opening. */
export function countSignatures(log: readonly LogEntry[]): SignatureCount {
  let [made, checked] = [0, 0];
  for (const { signatures, inputs } of stepEntries(log).slice(1)) {
    const signers = signatures.filter(Boolean).length;
    const inStep = signers + inputs.filter((input) => input?.signature).length;
    made += inStep;
    checked += inStep * (signers - 1);
  }
  return { made, checked };
}

/** Milliseconds for `node:crypto` to make and to check that many signatures, and do nothing else. */
export function timeSignatures({ made, checked }: SignatureCount): { makingMs: number; checkingMs: number } {
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  const digests = Array.from({ length: made }, () => randomBytes(32));
  const start = performance.now();
  const signatures = digests.map((digest) => sign(null, digest, privateKey));
  const signed = performance.now();
  for (let index = 0; index < checked; index++) {
    if (!verify(null, digests[index % made], publicKey, signatures[index % made]))
      throw new Error('A signature failed.');
  }
  return { makingMs: signed - start, checkingMs: performance.now() - signed };
}
