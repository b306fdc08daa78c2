import type { Game } from '../../parts/game.ts';
import { countValues } from '../../schema/enumerate.ts';
import type { Shape } from '../../schema/shapes.ts';
import { gridOf } from '../words.ts';

/** How a click on the state's first grid becomes an input. */
export interface BoardInputs {
  /** The grid's field in the state. */
  readonly name: string;
  readonly kind: 'square' | 'column' | 'row';
  /** What the input calls the first row and the first column. */
  readonly origin: readonly [number, number];
  at(row: number, column: number): unknown;
}

const MEANINGS = { row: /^(row|y|rank)$/, column: /^(column|col|x|file)$/, square: /^(square|cell)$/ };

/** Undefined unless the input is just a row, a column, both or a square, by its fields' names and ranges. */
export function boardInputs({ state, input }: Game): BoardInputs | undefined {
  const parts: readonly { name: string; shape: Shape }[] =
    state.kind === 'struct' ? state.fields : [{ name: 'state', shape: state }];
  const board = parts.find(({ shape }) => gridOf(shape));
  const grid = board && gridOf(board.shape);
  if (!grid || input.kind !== 'struct' || input.fields.length === 0) return undefined;
  const sizes = { row: grid.rows, column: grid.columns, square: grid.rows * grid.columns };
  const axes = input.fields.flatMap(({ name, shape }) => {
    const meaning = (['row', 'column', 'square'] as const).find((kind) => MEANINGS[kind].test(name));
    return meaning && shape.kind === 'int' && countValues(shape) === sizes[meaning]
      ? { name, meaning, min: shape.min }
      : [];
  });
  const meanings = axes
    .map(({ meaning }) => meaning)
    .sort()
    .join();
  if (axes.length < input.fields.length || (axes.length > 1 && meanings !== 'column,row')) return undefined;
  const first = (wanted: string): number => axes.find(({ meaning }) => meaning === wanted)?.min ?? 0;
  return {
    name: board.name,
    kind: axes.length > 1 ? 'square' : axes[0].meaning,
    origin: [first('row'), first('column')],
    at(row: number, column: number): unknown {
      const place = { row, column, square: row * grid.columns + column };
      return Object.fromEntries(axes.map(({ name, meaning, min }) => [name, min + place[meaning]]));
    },
  };
}
