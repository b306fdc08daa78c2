/** One row of the table. A ratio is a figure like any other, with `×` as its unit. */
export interface Figure {
  label: string;
  value: number;
  unit: string;
  /** How many timings the value is drawn from. */
  samples?: number;
  atMost?: number;
  atLeast?: number;
}

export interface Measurement {
  /** What `--json` prints. */
  fields: object;
  figures: Figure[];
}

/** What a file in bench/ exports. It ends within 45 seconds. */
export interface Benchmark {
  measure(): Promise<Measurement>;
}

/** The sample below which the given fraction of all samples lie. */
export function percentile(samples: ArrayLike<number>, fraction: number): number {
  const sorted = Float64Array.from(samples).sort();
  return sorted[Math.max(0, Math.ceil(fraction * sorted.length) - 1)];
}

export function median(samples: ArrayLike<number>): number {
  return percentile(samples, 0.5);
}

export interface Rounds {
  rounds: number;
  /** Rounds before those, which don't count. */
  warmUp?: number;
  /** On a slow machine, no round starts after this long. */
  seconds: number;
}

/** Runs `round` again and again, and gives the median of each figure that it returns, and the number of rounds. */
export async function medians<Name extends string>(
  { rounds, warmUp = 1, seconds }: Rounds,
  round: () => Promise<Record<Name, number>>,
): Promise<Record<Name | 'samples', number>> {
  const deadline = performance.now() + 1000 * seconds;
  for (let done = 0; done < warmUp && performance.now() < deadline; done++) await round();
  const samples = [await round()];
  while (samples.length < rounds && performance.now() < deadline) samples.push(await round());
  const names = Object.keys(samples[0]) as Name[];
  const entries = names.map((name) => [name, median(samples.map((sample) => sample[name]))]);
  return Object.fromEntries([...entries, ['samples', samples.length]]);
}

/** The largest ratio that still counts as "the same", given how timings in a browser scatter. */
export const FLAT = 1.2;
