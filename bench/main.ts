import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { formatTable } from '../cli/terminal/output.ts';
import type { Measurement } from './benchmark.ts';
import { BENCHMARKS } from './benchmarks.ts';
import { HEADINGS, toMarkdown, toRow, updateDocument } from './table.ts';

/** Each benchmark of a full run gets a process of its own, so that none inherits another's heap or threads. */
function measureApart(name: string): Measurement {
  console.error(`Measuring ${name}…`);
  const args = [...process.execArgv, import.meta.filename, name, '--measurement'];
  const printed = execFileSync(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  return JSON.parse(printed.toString());
}

const FLAG = { type: 'boolean' } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { json: FLAG, markdown: FLAG, 'update-docs': FLAG, measurement: FLAG },
});
const names = positionals.length > 0 ? positionals : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Name any of: ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(2);
}

const measurements =
  names.length === 1 ? [await (await BENCHMARKS[names[0]]()).measure()] : names.map(measureApart);

const rows = measurements.flatMap(({ figures }, i) => figures.map((figure) => toRow(names[i], figure)));
if (values['update-docs']) updateDocument(Object.keys(BENCHMARKS), rows);

function render(): string {
  if (values.measurement) return JSON.stringify(measurements[0]);
  if (values.json && names.length === 1) return JSON.stringify(measurements[0].fields);
  if (values.json)
    return JSON.stringify(Object.fromEntries(names.map((name, i) => [name, measurements[i].fields])));
  return values.markdown ? toMarkdown(rows) : formatTable([HEADINGS, ...rows]);
}

process.stdout.write(`${render()}\n`, () => process.exit());
