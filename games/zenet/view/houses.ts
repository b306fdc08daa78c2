import { GATE, SECOND_LIFE, WATER } from '../squares.ts';

/** A square with a rule of its own. */
export interface House {
  readonly name: string;
  readonly rule: string;
  /** An SVG path to stroke, in hundredths of a square from its centre. */
  readonly glyph: string;
  readonly tile: readonly string[];
  readonly ink: string;
}

const GOLD = ['#f7dc8e', '#d3a344'];
const SAND = ['#f3dfae', '#dfbf7c'];
const ring = (y: number, radius: number): string => `M0 ${y - radius}a${radius} ${radius} 0 1 0 .01 0z`;
const wave = (y: number): string => `M-30 ${y}${'l7.5 -9l7.5 9'.repeat(4)}`;

function lastHouse(name: string, needed: number): House {
  const strokes = Array.from({ length: needed }, (_, index) => `M${17 * index - 8.5 * (needed - 1)} 8v22`);
  const glyph = `${ring(-17, 13)}${ring(-17, 1.5)}${strokes.join('')}`;
  return {
    name,
    rule: `A piece is safe here, and bears off only with a ${needed}.`,
    glyph,
    tile: SAND,
    ink: '#8c2f1b',
  };
}

export const HOUSES: Readonly<Record<number, House | undefined>> = {
  [SECOND_LIFE]: {
    name: 'House of Second Life',
    rule: 'A piece that lands here becomes hidden until it reaches 26.',
    glyph: 'M0 -4C-27 -38 27 -38 0 -4ZM-19 -2H19M0 -2V33',
    tile: ['#4b3f9e', '#251d63'],
    ink: '#ffd876',
  },
  [GATE]: {
    name: 'House of Beauty',
    rule: 'All land here exactly, visible and safe. A 5 bears off; a 1 falls in the water.',
    glyph: 'M-27 28L-22 -14H22L27 28H10V2H-10V28ZM-28 -23H28',
    tile: GOLD,
    ink: '#5a3410',
  },
  [WATER]: {
    name: 'House of Water',
    rule: 'A piece that falls in is washed back to 15, where it hides.',
    glyph: [-13, 5, 23].map(wave).join(''),
    tile: ['#43b6d6', '#17709f'],
    ink: '#eafcff',
  },
  28: lastHouse('House of Three Truths', 3),
  29: lastHouse('House of Ra', 2),
  30: lastHouse('House of Horus', 1),
};

export function isInTwilight(square: number): boolean {
  return square > SECOND_LIFE && square < GATE;
}

/** What is special about a square, if anything. */
export function explain(square: number): string {
  const house = HOUSES[square];
  if (house) return `${house.name}. ${house.rule}`;
  return isInTwilight(square) ? 'Hidden pieces travel these squares. Land on one, and it is sent back.' : '';
}
