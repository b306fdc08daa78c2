import { relative } from 'node:path';
import type { ts } from 'ts-morph';

/** Rules that are outside the subset, or that can't become a referee. */
export class CompileError extends Error {
  override name = 'CompileError';
  readonly file: string;
  /** From 1. Missing when the file as a whole is at fault. */
  readonly line: number | undefined;
  readonly reason: string;
  readonly remedy: string;

  constructor(file: string, line: number | undefined, reason: string, remedy: string) {
    super(`${relative('.', file)}${line ? `:${line}` : ''}: ${reason} ${remedy}`);
    this.file = file;
    this.line = line;
    this.reason = reason;
    this.remedy = remedy;
  }
}

export function fail(node: ts.Node, reason: string, remedy: string): never {
  const source = node.getSourceFile();
  const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
  throw new CompileError(source.fileName, line, reason, remedy);
}

/** The start of a node's text, in quotes. */
export function quote(node: ts.Node): string {
  const text = node.getText().replace(/\s+/g, ' ');
  return `\`${text.length > 40 ? `${text.slice(0, 39)}…` : text}\``;
}
