/** One row of the table. A ratio is a figure like any other, with `×` as its unit. */
export interface Figure {
  label: string;
  value: number;
  unit: string;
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
