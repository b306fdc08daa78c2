import { countSeats, everyone, seededRandom } from '../../src/index.ts';
import { drawActions, findFailure } from './search.ts';
import { simulate } from './world.ts';

/** Each scenario draws from a few of these, so that rare troubles meet often. The numbers are weights. */
const TROUBLES = [
  { deliver: 8, act: 4, lose: 2, duplicate: 2, tick: 2 },
  { crash: 4, tick: 2, read: 1 },
  { wait: 3, 'wait long': 3, 'attend all': 2, claim: 0.5 },
  { read: 3, broadcast: 3, mine: 3, claim: 0.5, wait: 2 },
  { offer: 3, 'forge offer': 1, 'forge result': 0.5, 'call settle': 0.5 },
  { resign: 0.4, 'forge leave': 0.5, 'forge result': 0.5 },
  { mute: 1, 'forge input': 4, 'forge signature': 4, 'forge junk': 1, 'forge replay': 2 },
  {
    'call dispute': 1.5,
    'call settle': 1,
    'wait long': 3,
    'call timeout': 1,
    'call refund': 0.2,
    'call deposit': 0.5,
  },
  {
    'call play': 3,
    'call advance': 2,
    'call timeout': 1,
    'call resume': 2,
    'forge resume': 1,
    'call abandon': 0.2,
    'wait long': 2,
  },
  { visit: 4, fetch: 2, close: 2, 'relay lose': 1.5, 'relay rollback': 1.5 },
  { 'put-out all': 0.6, 'put-out': 1, deliver: 3, tick: 1, lose: 1 },
  { 'put-out any': 1, 'forge put-out': 0.6, tick: 1 },
];
const TABLES = ['staked', 'staked', 'staked', 'staked', 'unstaked', 'chainless'];
const FAIR_START = [
  ['flow', 0, 0],
  ['flow', 0, 0],
  ['attend all', 0, 0],
  ['attend all', 0, 0],
];

const HUSHED_START = [
  ['hush', 0, 0],
  ['call deposit', 0, 0],
  ['call deposit', 1, 0],
];

export function scenarioOf(seed) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const weights = [
    ['flow', 2 + below(8)],
    ['attend', 1],
    ...TROUBLES.filter(() => random() < 0.4).flatMap(Object.entries),
  ];
  const start = random() < 0.85 ? FAIR_START : [[], HUSHED_START][below(2)];
  const actions = [...start, ...drawActions(random, weights, below(140))];
  return {
    seats: 2 + below(3),
    coalition: random() < 0.2 ? 0 : below(15),
    table: TABLES[below(TABLES.length)],
    isByMail: random() < 0.25,
    scapegoat: below(12),
    fallsSilent: random() < 0.5,
    actions,
  };
}

const CROSSING = { 'put-out all': 1, claim: 1, deliver: 5, lose: 3, tick: 1, read: 1, attend: 1, visit: 1 };
const SLOW_CROSSING = { flow: 1, 'wait long': 6, crash: 0.5, 'call dispute': 0.5, 'forge status': 0.5 };

/** A put-out, a dispute and a draw that begin at once, which is rare among the other scenarios. */
export function crossingOf(seed) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const draw = (weights, most) => drawActions(random, Object.entries(weights), below(most));
  const endings = random() < 0.5 ? { offer: 2, resign: 0.2 } : {};
  const play = [...FAIR_START, ...draw({ flow: 2, act: 1, deliver: 3, ...endings }, 16)];
  const early = { ...CROSSING, ...endings };
  return {
    ...scenarioOf(seed),
    seats: 3 + below(2),
    coalition: random() < 0.7 ? 0 : below(15),
    table: random() < 0.85 ? 'unstaked' : 'chainless',
    actions: [...play, ...draw(early, 30), ...draw({ ...early, ...SLOW_CROSSING }, 50)],
  };
}

/** Simulates seeded games, and gives the first broken promise with its trace shrunk. `seen` gets each sound game. */
export function search({ games, seed, family = scenarioOf }, seen = (_world) => {}) {
  return findFailure(family, (scenario) => seen(simulate(scenario)), { games, seed });
}

/** How a game was played and how it ended. */
export function kindOf({ chain: { view }, clients, isByMail, match }) {
  const absent = clients.map(({ disk }) => disk.saved?.putOut?.seats).find(Boolean);
  const unstaked = absent
    ? `put out by ${countSeats(everyone(clients.length) & ~absent) > 1 ? 'several' : 'one'}`
    : 'unstaked';
  const staked = `${view.closing?.kind ?? 'unpaid'}${view.epoch > 0 ? ' after a resume' : ''}`;
  return `${match.terms.stake > 0n ? staked : unstaked}${isByMail ? ', by mail' : ''}`;
}
