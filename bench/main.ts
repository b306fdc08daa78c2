import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { formatTable } from '../cli/output.ts';
import type { Benchmark, Figure, Measurement } from './benchmark.ts';

const BENCHMARKS: Record<string, () => Promise<Benchmark>> = {
  cosign: () => import('./cosign.ts'),
  gas: () => import('./gas.ts'),
  proofs: () => import('./proofs.ts'),
  prove: () => import('./prove.ts'),
  relay: () => import('./relay.ts'),
  serve: () => import('./serve.ts'),
};

/** Each benchmark of a full run gets a process of its own, so that none inherits another's heap or threads. */
function measureApart(name: string): Measurement {
  console.error(`Measuring ${name}…`);
  const args = [...process.execArgv, import.meta.filename, name, '--measurement'];
  const printed = execFileSync(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  return JSON.parse(printed.toString());
}

function toRow(name: string, { label, value, unit, atMost, atLeast }: Figure): string[] {
  const digits = Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 };
  const row = [name, label, `${value.toLocaleString('en', digits)} ${unit}`];
  const verdict = (met: boolean): string => (met ? 'met' : 'MISSED');
  if (atMost !== undefined) row.push(`≤ ${atMost.toLocaleString('en')}`, verdict(value <= atMost));
  if (atLeast !== undefined) row.push(`≥ ${atLeast.toLocaleString('en')}`, verdict(value >= atLeast));
  return row;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { json: { type: 'boolean' }, measurement: { type: 'boolean' } },
});
const names = positionals.length > 0 ? positionals : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Name any of: ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(2);
}

const measurements =
  names.length === 1 ? [await (await BENCHMARKS[names[0]]()).measure()] : names.map(measureApart);

function render(): string {
  if (values.measurement) return JSON.stringify(measurements[0]);
  if (values.json && names.length === 1) return JSON.stringify(measurements[0].fields);
  if (values.json)
    return JSON.stringify(Object.fromEntries(names.map((name, i) => [name, measurements[i].fields])));
  const rows = measurements.flatMap(({ figures }, i) => figures.map((figure) => toRow(names[i], figure)));
  return formatTable([['Benchmark', 'Figure', 'Value', 'Target'], ...rows]);
}

process.stdout.write(`${render()}\n`, () => process.exit());
