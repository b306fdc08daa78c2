import type { ts } from 'ts-morph';
import { NO_ROW } from '../model/pools.ts';
import type { Program } from '../model/program.ts';
import { bitLength, naming, ones, spanning } from '../model/ranges.ts';
import { BIGINT, isInteger, NEVER, type Type } from '../model/types.ts';
import { computed, type Value } from '../model/value.ts';
import { absentWord, FIRST_PRESENT } from './optional-words.ts';
import { wrapped } from './optionals.ts';
import { REFUSE } from './runtime.ts';
import { call, integerLiteral, plus, uncheckedFunction } from './text.ts';

/** Constants of one type, which the code reads by position. */
export interface Column {
  readonly key: string;
  readonly name: string;
  readonly type: Type;
  readonly rows: readonly unknown[];
}

/** Reads row `index`, a uint256, from a function that holds the column bit-packed in its own code. */
export function readColumn(program: Program, column: Column, index: string, node: ts.Node): Value {
  const { type, rows } = column;
  if (type.kind === 'optional') return readOptional(program, column, type.inner, index, node);
  const filler = rows.find((row) => row !== NO_ROW);
  const values =
    filler === undefined ? [] : rows.map((row) => program.wordOf(type, row === NO_ROW ? filler : row, node));
  const range = spanning(values);
  // Names are left-aligned in their word, so the zero bytes after the longest are left out.
  const names = rows.filter((row) => typeof row === 'string');
  const padding = type.kind === 'string' ? 8 * (32 - Math.max(1, ...names.map(({ length }) => length))) : 0;
  const base = type.kind === 'number' ? range.min : 0n;
  const packed = values.map((value) => (value - base) >> BigInt(padding));
  const width = Math.max(1, bitLength(spanning(packed).max));
  const perWord = Math.floor(256 / width);
  const reader = program.unit.declare(`column ${column.key}`, column.name, (name) => {
    const words = Array.from({ length: Math.max(1, Math.ceil(rows.length / perWord)) }, (_, word) =>
      packed
        .slice(word * perWord, (word + 1) * perWord)
        .reduceRight((rest, value) => (rest << BigInt(width)) | value, 0n),
    );
    const place = words.length > 1 ? `index % ${perWord}` : 'index';
    const results: Record<string, string> = {
      number: plus('int256(bits)', base),
      boolean: 'bits == 1',
      string: `bytes32(bits << ${padding})`,
    };
    return uncheckedFunction(`${name}(uint256 index) pure returns (${program.unit.type(type)})`, [
      `if (index >= ${rows.length}) ${REFUSE}`,
      `uint256 word = ${search(words, 0, perWord)};`,
      `uint256 bits = (word >> (${place} * ${width})) & ${integerLiteral(ones(width))};`,
      `return ${results[type.kind] ?? 'bits'};`,
    ]);
  });
  return computed(type, call(reader, index), isInteger(type) ? range : naming(names));
}

/** One column says which rows have a value, and another holds the values. */
function readOptional(program: Program, column: Column, inner: Type, index: string, node: ts.Node): Value {
  const { unit } = program;
  const { key, name, type, rows } = column;
  const words = rows.map((row) => absentWord(row) ?? FIRST_PRESENT);
  const states = readColumn(
    program,
    { key: `${key} state`, name: `${name}State`, type: BIGINT, rows: words },
    'index',
    node,
  );
  const present = rows.map((row, at) => (words[at] === FIRST_PRESENT ? row : NO_ROW));
  const value =
    inner === NEVER
      ? undefined
      : readColumn(program, { key: `${key} value`, name, type: inner, rows: present }, 'index', node);
  const reader = unit.declare(`column ${key}`, name, (declared) =>
    uncheckedFunction(`${declared}(uint256 index) pure returns (uint256 word)`, [
      `word = ${states.code};`,
      ...(value ? [`if (word == ${FIRST_PRESENT}) word = ${wrapped(unit, inner, value.code)};`] : []),
    ]),
  );
  return computed(type, call(reader, index), value?.range);
}

/** A binary search for the word that holds `index`. */
function search(words: readonly bigint[], first: number, perWord: number): string {
  if (words.length === 1) return integerLiteral(words[0]);
  const half = words.length >> 1;
  const low = search(words.slice(0, half), first, perWord);
  const high = search(words.slice(half), first + half, perWord);
  return `(index < ${(first + half) * perWord} ? ${low} : ${high})`;
}
