// Groth16 on snarkjs's keys and snarkjs's arithmetic. `groth16.prove` parses the key for each proof, evaluates
// the constraints in JavaScript, runs its stages one after another, and can't be stopped; this does none of that.
import { invert } from '@noble/curves/abstract/modular.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { secureEntropy } from '../random.ts';
import { FIELD_MODULUS } from '../subset/field.ts';
import { type Argument, type Curve, SCALAR_BYTES, type Task } from './curve.ts';
import { multiplyPoints } from './multiply-points.ts';
import type { ProvingKey } from './proving-key.ts';
import type { RunTask } from './task-queue.ts';

/** Evaluates A B - C on the odd roots of unity of twice the domain, for which the key has points. */
function quotientTask({ Fr }: Curve, key: ProvingKey, wires: Uint8Array): Task {
  const buffers = [key.coefficients, wires, Fr.one, Fr.w[Math.log2(key.domainSize) + 1]];
  const [coefficients, values, one, shift, a, b, c] = [0, 1, 2, 3, 4, 5, 6].map((index) => ({ var: index }));
  const [zero, size, terms, wireCount] = [0, key.domainSize, key.coefficientCount, key.wireCount].map(
    (val) => ({ val }),
  );
  const len = key.domainSize * SCALAR_BYTES;
  const call = (fnName: string, ...params: Argument[]): Task[number] => ({ cmd: 'CALL', fnName, params });
  return [
    ...buffers.map((buff, index) => ({ cmd: 'ALLOCSET' as const, var: index, buff })),
    ...[a, b, c].map((slot) => ({ cmd: 'ALLOC' as const, ...slot, len })),
    call('qap_buildABC', coefficients, terms, values, a, b, c, zero, size, zero, wireCount),
    ...[a, b, c].flatMap((slot) => [
      call('frm_ifft', slot, size),
      call('frm_batchApplyKey', slot, size, one, shift, slot),
      call('frm_fft', slot, size),
    ]),
    call('qap_joinABC', a, b, c, size, a),
    call('frm_batchFromMontgomery', a, size, a),
    { cmd: 'GET', out: 0, ...a, len },
  ];
}

/** Uniform and not zero: 512 random bits leave no measurable bias. */
function randomScalar(): bigint {
  return (((secureEntropy() << 256n) | secureEntropy()) % (FIELD_MODULUS - 1n)) + 1n;
}

/** Proves the values of a circuit's wires, and returns the proof in the adjudicator's layout. */
export async function proveWires(
  curve: Curve,
  key: ProvingKey,
  wires: Uint8Array,
  run: RunTask,
): Promise<Uint8Array> {
  const { G1, G2 } = curve;
  const privateWires = wires.subarray((key.signalCount + 1) * SCALAR_BYTES);
  const [r, s] = [randomScalar(), randomScalar()];
  // Blinding turns the bare proof (A, B, C) into (A / r, r (B + s delta), C + s A). Its first two points are
  // uniform and fix the third, just as in Groth's own blinding, and it needs no copy of B in G1.
  // See Baghery, Kohlweiss, Siim and Volkhov, "Another Look at Extraction and Randomization of Groth's zk-SNARK".
  const [bareC, blindB, [blindA, offsetC]] = await Promise.all([
    run(quotientTask(curve, key, wires)).then((quotient) =>
      multiplyPoints(G1, key.basesC, concatBytes(privateWires, quotient), run),
    ),
    multiplyPoints(G2, key.basesB, wires, run).then((sum) =>
      G2.timesScalar(G2.add(G2.add(sum, key.beta), G2.timesScalar(key.delta, s)), r),
    ),
    multiplyPoints(G1, key.basesA, wires, run).then((sum) =>
      [invert(r, FIELD_MODULUS), s].map((scalar) => G1.timesScalar(G1.add(sum, key.alpha), scalar)),
    ),
  ]);
  return concatBytes(
    G1.toUncompressed(blindA),
    G2.toUncompressed(blindB),
    G1.toUncompressed(G1.add(bareC, offsetC)),
  );
}
