import { execSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import type { Figure } from './benchmark.ts';

export const HEADINGS = ['Benchmark', 'Figure', 'Value', 'Samples', 'Target'];
const DOCUMENT = new URL('../docs/performance.md', import.meta.url);
const TABLE = /^\| Benchmark .*\n\|.*\n((?:\|.*\n)*)/m;

export function toRow(name: string, { label, value, unit, samples, atMost, atLeast }: Figure): string[] {
  const digits = Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 };
  const target = (sign: string, bound: number, isMet: boolean): string =>
    `${sign} ${bound.toLocaleString('en')}, ${isMet ? 'met' : 'MISSED'}`;
  const row = [
    name,
    label,
    `${value.toLocaleString('en', digits)} ${unit}`.trimEnd(),
    samples?.toLocaleString('en') ?? '',
  ];
  if (atMost !== undefined) return [...row, target('≤', atMost, value <= atMost)];
  return [...row, atLeast === undefined ? '' : target('≥', atLeast, value >= atLeast)];
}

export function toMarkdown(rows: string[][]): string {
  return [HEADINGS, ['---', '---', '---:', '---:', '---'], ...rows]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n');
}

/** Puts the rows into docs/performance.md. Benchmarks that were not run keep the rows that they have there. */
export function updateDocument(order: string[], rows: string[][]): void {
  const text = readFileSync(DOCUMENT, 'utf8');
  const lines = TABLE.exec(text)?.[1].split('\n') ?? [];
  const old = lines.map((line) =>
    line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
  const merged = order.flatMap((name) => {
    const isOwn = ([benchmark]: string[]): boolean => benchmark === name;
    return (rows.some(isOwn) ? rows : old).filter(isOwn);
  });
  writeFileSync(
    DOCUMENT,
    text.replace(TABLE, () => `${toMarkdown(merged)}\n`),
  );
  execSync('npx biome format --write performance.md', { cwd: new URL('.', DOCUMENT), stdio: 'ignore' });
}
