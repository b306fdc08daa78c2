export interface Region {
  readonly name: string;
  readonly bonus: number;
  readonly territories: readonly number[];
}

export interface Atlas {
  readonly size: number;
  /** On each territory at the start. */
  readonly troops: number;
  /** For each seat in a round. */
  readonly marches: number;
  readonly names: readonly string[];
  readonly neighbours: readonly (readonly number[])[];
  readonly regions: readonly Region[];
}

/** Territories are numbered in this order. Each lists those of its neighbours that come after it. */
const WORLD: readonly { name: string; bonus: number; lands: Record<string, readonly string[]> }[] = [
  {
    name: 'North America',
    bonus: 5,
    lands: {
      Alaska: ['Northwest Territory', 'Alberta', 'Kamchatka'],
      'Northwest Territory': ['Greenland', 'Alberta', 'Ontario'],
      Greenland: ['Ontario', 'Quebec', 'Iceland'],
      Alberta: ['Ontario', 'Western US'],
      Ontario: ['Quebec', 'Western US', 'Eastern US'],
      Quebec: ['Eastern US'],
      'Western US': ['Eastern US', 'Central America'],
      'Eastern US': ['Central America'],
      'Central America': ['Venezuela'],
    },
  },
  {
    name: 'South America',
    bonus: 2,
    lands: {
      Venezuela: ['Brazil', 'Peru'],
      Brazil: ['Peru', 'Argentina', 'North Africa'],
      Peru: ['Argentina'],
      Argentina: [],
    },
  },
  {
    name: 'Africa',
    bonus: 3,
    lands: {
      'North Africa': ['Egypt', 'East Africa', 'Congo', 'Western Europe', 'Southern Europe'],
      Egypt: ['East Africa', 'Southern Europe', 'Middle East'],
      'East Africa': ['Congo', 'South Africa', 'Madagascar', 'Middle East'],
      Congo: ['South Africa'],
      'South Africa': ['Madagascar'],
      Madagascar: [],
    },
  },
  {
    name: 'Europe',
    bonus: 5,
    lands: {
      Iceland: ['Great Britain', 'Scandinavia'],
      'Great Britain': ['Scandinavia', 'Northern Europe', 'Western Europe'],
      Scandinavia: ['Ukraine', 'Northern Europe'],
      Ukraine: ['Northern Europe', 'Southern Europe', 'Middle East', 'Afghanistan', 'Ural'],
      'Northern Europe': ['Western Europe', 'Southern Europe'],
      'Western Europe': ['Southern Europe'],
      'Southern Europe': ['Middle East'],
    },
  },
  {
    name: 'Asia',
    bonus: 7,
    lands: {
      'Middle East': ['Afghanistan', 'India'],
      Afghanistan: ['India', 'China', 'Ural'],
      India: ['Southeast Asia', 'China'],
      'Southeast Asia': ['China', 'Indonesia'],
      China: ['Mongolia', 'Siberia', 'Ural'],
      Mongolia: ['Japan', 'Kamchatka', 'Irkutsk', 'Siberia'],
      Japan: ['Kamchatka'],
      Kamchatka: ['Irkutsk', 'Yakutsk'],
      Irkutsk: ['Yakutsk', 'Siberia'],
      Yakutsk: ['Siberia'],
      Siberia: ['Ural'],
      Ural: [],
    },
  },
  {
    name: 'Australia',
    bonus: 2,
    lands: {
      Indonesia: ['New Guinea', 'Western Australia'],
      'New Guinea': ['Eastern Australia', 'Western Australia'],
      'Eastern Australia': ['Western Australia'],
      'Western Australia': [],
    },
  },
];

function world(): Atlas {
  const lands = WORLD.flatMap((region) => Object.entries(region.lands));
  const names = lands.map(([name]) => name);
  return {
    size: names.length,
    troops: 3,
    marches: 8,
    names,
    neighbours: lands.map(([name, later]) =>
      lands.flatMap(([other, others], at) => (later.includes(other) || others.includes(name) ? [at] : [])),
    ),
    regions: WORLD.map(({ name, bonus, lands: members }) => ({
      name,
      bonus,
      territories: Object.keys(members).map((member) => names.indexOf(member)),
    })),
  };
}

function grid(): Atlas {
  const all = [...Array(16).keys()];
  const apart = (a: number, b: number): number => Math.abs((a % 4) - (b % 4)) + Math.abs((a >> 2) - (b >> 2));
  return {
    size: 16,
    troops: 7,
    marches: 4,
    names: all.map((at) => `${'ABCD'[at % 4]}${(at >> 2) + 1}`),
    neighbours: all.map((at) => all.filter((other) => apart(at, other) === 1)),
    regions: Object.entries({ Northwest: 0, Northeast: 2, Southwest: 8, Southeast: 10 }).map(
      ([name, at]) => ({
        name,
        bonus: 2,
        territories: [at, at + 1, at + 4, at + 5],
      }),
    ),
  };
}

export const MAPS = { grid: grid(), world: world() };
