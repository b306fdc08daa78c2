import { seededRandom } from '../../src/index.ts';
import { drawActions, findFailure } from '../simulator/search.ts';
import { simulate } from './simulate.ts';

/** Each scenario draws from a few of these, so that rare troubles meet often. The numbers are weights. */
const TROUBLES = [
  { deliver: 4, act: 3, lose: 2, repeat: 1, reconnect: 1, attend: 2 },
  { job: 3, 'job works': 2, 'job fails': 2, 'press retry': 1, deliver: 2 },
  { crash: 3, reload: 2, return: 2, 'disk-full': 0.5 },
  { vanish: 1.5, quit: 1, return: 1, 'return guarding': 1, offline: 1 },
  { 'second-tab': 2, link: 1, 'look-away': 2, 'return guarding': 1 },
  { wait: 2, 'wait long': 3, 'press claim': 3, 'flow idle': 3 },
  { decline: 2, 'press retry': 1, 'wait long': 1 },
  { 'press resign': 2, quit: 0.7, 'flow idle': 2, delete: 0.7 },
  { 'press offer': 5, 'flow idle': 2, deliver: 2 },
  { 'press leave': 1, delete: 1, 'press free': 0.5, 'press add-bot': 1, 'press accept': 1, link: 1 },
  { 'press export': 1.5, import: 2, 'press share': 0.3, 'press start': 0.3 },
  { 'press rematch': 5, flow: 3 },
];
const GAMES = ['nothing', 'nothing', 'nothing', 'most', 'most', 'most', 'zeros', 'auction'];

function scenarioOf(seed) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (choices) => choices[below(choices.length)];
  const others = random() < 0.15 ? ['me', 'bot'] : ['open', 'open', 'open', 'bot'];
  const seats = Array.from({ length: pick([1, 1, 1, 2, 2, 3]) }, () => pick(others));
  seats.splice(below(seats.length + 1), 0, random() < 0.95 ? 'me' : 'bot');
  const stake = random() < 0.7 ? 1000 : 0;
  const hostile = random() < 0.07 ? below(4) : undefined;
  const weights = [
    ['flow', 1 + below(5)],
    ['pay-all', hostile === undefined ? 0 : 3],
    ...TROUBLES.filter(() => random() < 0.3).flatMap(Object.entries),
  ];
  // A calm start of any length lets the troubles begin at any point of a table's life.
  const calm = Array.from({ length: below(16) }, () => ['flow', 0, 0]);
  const scenario = {
    game: pick(GAMES),
    seats,
    stake,
    chain: stake > 0 || random() < 0.5,
    following: below(32),
    manualStart: random() < 0.15,
    style: below(7),
    hostile,
    actions: [...calm, ...drawActions(random, weights, below(40))],
  };
  return scenario.chain || random() < 0.5 ? scenario : { ...scenario, clock: { base: 60, increment: 2 } };
}

/** Simulates seeded tables, and gives the first broken check with its trace shrunk. `seen` gets each sound one. */
export function search({ tables, seed }, seen = (_world) => {}) {
  const { stackTraceLimit } = Error;
  // Each refusal is an error, and their stacks would take a third of the time.
  Error.stackTraceLimit = 0;
  const failure = findFailure(scenarioOf, (scenario) => seen(simulate(scenario)), { games: tables, seed });
  Error.stackTraceLimit = stackTraceLimit;
  try {
    if (failure) simulate(failure.scenario);
    return failure;
  } catch (error) {
    return { ...failure, error };
  }
}
