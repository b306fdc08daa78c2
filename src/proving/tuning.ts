// snarkjs passes a proof's logger on to the curve. Our logger gets quicker arithmetic there, and any other use of
// snarkjs in the process gets the library's own.
import type { Curve, Group, Point } from './curve-types.ts';
import { multiExp, SCALAR_BYTES } from './multi-exp.ts';
import { sectionViews } from './sections.ts';

const WIRES_SECTION = 2;
/** The sums that need only the wires: snarkjs's name for each, its group and its section of the key. Longest first. */
const WIRE_SUMS = [
  ['multiexp B2', 'G2', 7],
  ['multiexp A', 'G1', 5],
  ['multiexp C', 'G1', 8],
  ['multiexp B1', 'G1', 6],
] as const;

const tuned = new WeakSet<Curve>();

/** The logger of one proof. */
export class ProofLogger {
  readonly #signal?: AbortSignal;
  readonly #started = new Map<string | undefined, Promise<Point>>();

  constructor(signal?: AbortSignal) {
    this.#signal = signal;
  }

  /** snarkjs takes no signal, but it says when it reads the next stage's part of the key. */
  debug(stage: string): void {
    if (stage.startsWith('Reading')) this.#signal?.throwIfAborted();
  }

  /** Gives the threads these sums at once. snarkjs would leave them idle while it prepares its polynomials. */
  startSums(curve: Curve, zkey: Uint8Array, wtns: Uint8Array): void {
    if (!tuned.has(curve)) return;
    const wires = sectionViews(wtns, 'wtns')(WIRES_SECTION);
    for (const [name, groupName, section] of WIRE_SUMS) {
      const [group, points] = [curve[groupName], sectionViews(zkey, 'zkey')(section)];
      // C has no points for the public wires, which come first.
      const scalars = wires.subarray(wires.length - (points.length / group.zeroAffine.length) * SCALAR_BYTES);
      const sum = multiExp(group, points, scalars);
      // A proof that fails earlier never asks for it.
      sum.catch(() => {});
      this.#started.set(name, sum);
    }
  }

  sum(group: Group, points: Uint8Array, scalars: Uint8Array, name?: string): Promise<Point> {
    return this.#started.get(name) ?? multiExp(group, points, scalars);
  }
}

/** As one task. The library shares a transform among all threads, whose messages take longer than the work. */
async function transform({ tm }: Curve, name: 'fft' | 'ifft', values: Uint8Array): Promise<Uint8Array> {
  const { byteLength } = values;
  const [result] = await tm.queueAction([
    // snarkjs may pass a paged buffer, whose slice is plain bytes.
    { cmd: 'ALLOCSET', var: 0, buff: values.slice() },
    { cmd: 'CALL', fnName: `frm_${name}`, params: [{ var: 0 }, { val: byteLength / SCALAR_BYTES }] },
    { cmd: 'GET', out: 0, var: 0, len: byteLength },
  ]);
  return result;
}

/** For a curve that was built with `pairAdder`. */
export function tune(curve: Curve): void {
  tuned.add(curve);
  for (const group of [curve.G1, curve.G2]) {
    const stock = group.multiExpAffine;
    group.multiExpAffine = (points, scalars, logger, name) =>
      logger instanceof ProofLogger
        ? logger.sum(group, points, scalars, name)
        : stock(points, scalars, logger, name);
  }
  for (const name of ['fft', 'ifft'] as const) {
    const stock = curve.Fr[name];
    curve.Fr[name] = (values, from, to, logger, label) =>
      logger instanceof ProofLogger ? transform(curve, name, values) : stock(values, from, to, logger, label);
  }
}
