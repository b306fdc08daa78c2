import type { Game } from '../../parts/game.ts';
import { countValues } from '../../schema/enumerate.ts';
import type { Field, Shape } from '../../schema/shapes.ts';
import { type Grid, gridOf } from '../anatomy.ts';
import { canListInputs } from '../choices.ts';

/** How a click on the state's first grid becomes an input. */
export interface BoardInputs {
  /** The grid's field in the state. */
  readonly name: string;
  readonly columns: number;
  readonly kind: 'square' | 'column' | 'row';
  /** What the input calls the first row and the first column. */
  readonly origin: readonly [number, number];
  at(row: number, column: number): unknown;
}

const MEANINGS = { row: /^(row|y|rank)$/, column: /^(column|col|x|file)$/, square: /^(square|cell)$/ };

/** The first grid among a state's fields, or among theirs. */
export function boardIn(shape: Shape, name = 'state'): { name: string; grid: Grid } | undefined {
  const grid = gridOf(shape);
  if (grid) return { name, grid };
  return shape.kind === 'struct'
    ? shape.fields.map((field) => boardIn(field.shape, field.name)).find(Boolean)
    : undefined;
}

/** Whether the game lists its inputs, and some of them take a piece `from` one of the board's squares `to` another. */
export function movesPieces(game: Game): boolean {
  const { input } = game;
  const { rows = 0, columns = 0 } = boardIn(game.state)?.grid ?? {};
  const isSquare = ({ shape }: Field): boolean =>
    shape.kind === 'int' && shape.min === 0 && countValues(shape) === rows * columns;
  const forms = input.kind === 'tagged' ? input.variants.map(({ shape }) => shape) : [input];
  const squares = forms.map((form) =>
    (form.kind === 'struct' ? form.fields : []).filter(({ name }) => name === 'from' || name === 'to'),
  );
  const isMove = (fields: Field[]): boolean => fields.length === 2 && fields.every(isSquare);
  return (
    squares.some(isMove) &&
    squares.every((fields) => fields.length === 0 || isMove(fields)) &&
    canListInputs(game)
  );
}

/** Undefined unless the input is just a row, a column, both or a square, by its fields' names and ranges. */
export function boardInputs({ state, input }: Game): BoardInputs | undefined {
  const board = boardIn(state);
  const grid = board?.grid;
  if (!board || !grid || input.kind !== 'struct' || input.fields.length === 0) return undefined;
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
    columns: grid.columns,
    kind: axes.length > 1 ? 'square' : axes[0].meaning,
    origin: [first('row'), first('column')],
    at(row: number, column: number): unknown {
      const place = { row, column, square: row * grid.columns + column };
      return Object.fromEntries(axes.map(({ name, meaning, min }) => [name, min + place[meaning]]));
    },
  };
}
