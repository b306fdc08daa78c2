/** An owner differs from the others in colour, in the shape of its pieces and in the pattern on its land. */
interface Look {
  readonly name: string;
  readonly colour: string;
  readonly light: string;
  readonly deep: string;
  readonly land: string;
  /** For numbers on `colour`. */
  readonly ink: string;
  /** An SVG path around the origin, of radius 10 or so. */
  readonly emblem: string;
  /** An SVG path to stroke, which repeats every 10 units. */
  readonly pattern: string;
}

/** By owner, with the neutrals last. */
export const LOOKS: readonly Look[] = [
  {
    name: 'Red',
    colour: '#c93a30',
    light: '#ec6a58',
    deep: '#711a15',
    land: '#eea590',
    ink: '#fff',
    emblem: 'M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0z',
    pattern: 'M2 2.5a.5.5 0 1 0 1 0a.5.5 0 1 0-1 0M7 7.5a.5.5 0 1 0 1 0a.5.5 0 1 0-1 0',
  },
  {
    name: 'Blue',
    colour: '#2c66c9',
    light: '#5b95ee',
    deep: '#14326e',
    land: '#aac3ee',
    ink: '#fff',
    emblem: 'M-6.5-9h13q2.5 0 2.5 2.5v13q0 2.5-2.5 2.5h-13q-2.5 0-2.5-2.5v-13q0-2.5 2.5-2.5z',
    pattern: 'M0 5h10M5 0v10',
  },
  {
    name: 'Gold',
    colour: '#eab020',
    light: '#ffdb6b',
    deep: '#7d5106',
    land: '#f4dd96',
    ink: '#33200a',
    emblem: 'M-11 0l5.5-9.5h11l5.5 9.5l-5.5 9.5h-11z',
    pattern: 'M-1 6l7-7M4 11l7-7',
  },
  {
    name: 'Green',
    colour: '#1b8352',
    light: '#44b47c',
    deep: '#0b432a',
    land: '#a9d6a6',
    ink: '#fff',
    emblem: 'M0-10.5l9.5 2.5v7q0 8-9.5 12.5q-9.5-4.5-9.5-12.5v-7z',
    pattern: 'M0 7l5-4l5 4',
  },
  {
    name: 'Neutral',
    colour: '#d9d3c4',
    light: '#f4f0e6',
    deep: '#615b4e',
    land: '#cfc8b6',
    ink: '#3b362d',
    emblem: 'M0-11.5l11.5 11.5l-11.5 11.5l-11.5-11.5z',
    pattern: '',
  },
];

/** By region of the world: the colour of the band round it, and of its name. */
export const TINTS = ['#ffb04d', '#ff8fcf', '#ffe95c', '#f2f8ff', '#5cf0b4', '#cfa2ff'];
