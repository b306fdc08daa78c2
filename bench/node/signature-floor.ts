import { generateKeyPairSync, randomBytes, sign, verify } from 'node:crypto';
import { nodeEd25519 } from '../../channel/model/signing/node-ed25519.ts';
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

interface Scheme {
  sign(digest: Uint8Array): Uint8Array;
  check(digest: Uint8Array, signature: Uint8Array): boolean;
}

function nodeCrypto(): Scheme {
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  return {
    sign: (digest) => sign(null, digest, privateKey),
    check: (digest, signature) => verify(null, digest, publicKey, signature),
  };
}

/** What the product signs with. It answers at once. */
export async function libsodium(): Promise<Scheme> {
  const { publicKey, sign } = await nodeEd25519.signer(randomBytes(32));
  return { sign, check: await nodeEd25519.verifier(publicKey) } as Scheme;
}

/** Milliseconds to make and to check that many signatures, and do nothing else. */
export function timeSignatures(
  { made, checked }: SignatureCount,
  scheme: Scheme = nodeCrypto(),
): { makingMs: number; checkingMs: number } {
  const digests = Array.from({ length: made }, () => randomBytes(32));
  const start = performance.now();
  const signatures = digests.map(scheme.sign);
  const signed = performance.now();
  for (let index = 0; index < checked; index++) {
    if (!scheme.check(digests[index % made], signatures[index % made]))
      throw new Error('A signature failed.');
  }
  return { makingMs: signed - start, checkingMs: performance.now() - signed };
}
