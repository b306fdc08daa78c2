import { relative } from 'node:path';
import type { ts } from 'ts-morph';
import { REMEDIES, type Remedy } from './remedies.ts';

/** One thing that is wrong with a game's rules. */
export interface Problem {
  readonly file: string;
  /** From 1. Missing when the file as a whole is at fault. */
  readonly line?: number;
  /** The line and the one before it, with the fault underlined. */
  readonly excerpt?: string;
  readonly reason: string;
  readonly remedy: Remedy;
}

/** Rules that are outside the subset, or that can't become a referee. Its other members tell of the first problem. */
export class CompileError extends Error {
  override name = 'CompileError';
  readonly problems: readonly Problem[];
  readonly file: string;
  readonly line: number | undefined;
  readonly reason: string;
  readonly remedy: string;

  constructor(...problems: Problem[]) {
    super(problems.map(describe).join('\n\n'));
    const [{ file, line, reason, remedy }] = problems;
    this.problems = problems;
    this.file = file;
    this.line = line;
    this.reason = reason;
    this.remedy = REMEDIES[remedy];
  }
}

function describe({ file, line, excerpt, reason, remedy }: Problem): string {
  const heading = `${relative('.', file)}${line ? `:${line}` : ''}: ${reason} ${REMEDIES[remedy]}`;
  return excerpt ? `${heading}\n${excerpt}` : heading;
}

export function placeIn(
  source: ts.SourceFile,
  start: number,
  end: number,
): Omit<Problem, 'reason' | 'remedy'> {
  const { line, character } = source.getLineAndCharacterOfPosition(start);
  const lines = source.text.split(/\r\n|[\r\n\u2028\u2029]/);
  const row = (label: number | string, text: string): string =>
    `${`${label}`.padStart(6)} | ${text}`.trimEnd();
  const margin = lines[line].slice(0, character).replace(/\S/g, ' ');
  const underline = '^'.repeat(Math.max(1, Math.min(end - start, lines[line].length - character)));
  const excerpt = [
    ...(lines[line - 1]?.trim() ? [row(line, lines[line - 1])] : []),
    row(line + 1, lines[line]),
    row('', margin + underline),
  ];
  return { file: source.fileName, line: line + 1, excerpt: excerpt.join('\n') };
}

export function problemAt(node: ts.Node, reason: string, remedy: Remedy): Problem {
  return { ...placeIn(node.getSourceFile(), node.getStart(), node.end), reason, remedy };
}

export function fail(node: ts.Node, reason: string, remedy: Remedy): never {
  throw new CompileError(problemAt(node, reason, remedy));
}

/** The start of a node's text, in quotes. */
export function quote(node: ts.Node): string {
  const text = node.getText().replace(/\s+/g, ' ');
  return `\`${text.length > 40 ? `${text.slice(0, 39)}…` : text}\``;
}
