import { type Guide, type Played, seatList, without } from '../../src/index.ts';
import { sum } from './fog.ts';
import { countTerritories } from './holdings.ts';
import { LOOKS } from './looks.ts';
import { MAPS } from './maps.ts';
import { cover, PICTURES } from './pictures.ts';
import type { Board, Orders } from './state.ts';
import { countOf, listOf, placesOf } from './words.ts';

type Description = ReturnType<Guide['describe']>;

/** Territories won and lost, by colour as on the map: players' names are long, and may end in a number. */
function tallyOf(before: Board, after: Board): string {
  return seatList(before.playing)
    .flatMap((seat) => {
      const change = countTerritories(after, seat) - countTerritories(before, seat);
      return change === 0 ? [] : `${LOOKS[seat].name}\u00a0${change > 0 ? '+' : '−'}${Math.abs(change)}`;
    })
    .join(', ');
}

function describeRound(before: Board, after: Board, names: readonly string[]): Description {
  const gains = seatList(before.playing).flatMap((seat) => {
    const taken = MAPS[after.map].names.filter(
      (_, at) => after.territories[at].owner === seat && before.territories[at].owner !== seat,
    );
    return taken.length > 0 ? [{ name: names[seat], taken }] : [];
  });
  const fallen = seatList(without(before.playing, after.playing)).map((seat) => `${names[seat]} is out.`);
  const conquests = gains.map(({ name, taken }) => `${name} takes ${listOf(taken)}.`);
  return {
    short: `Round ${after.round}: ${tallyOf(before, after) || (gains.length > 0 ? 'an even trade' : 'no change')}`,
    spoken: [
      `Round ${after.round}.`,
      ...(gains.length > 0 ? conquests : ['No territory changes hands.']),
      ...fallen,
    ].join(' '),
  };
}

function describeMuster({ after, inputs }: Played<Board, Orders>, names: readonly string[]): Description {
  const shown = inputs.flatMap((input, seat) =>
    input && sum(input.troops) > 0 ? [{ seat, troops: input.troops }] : [],
  );
  if (shown.length === 0) return undefined;
  const sentences = shown.map(
    ({ seat, troops }) =>
      `Troops of ${names[seat]} come out of hiding: ${listOf(placesOf(after.state, troops))}.`,
  );
  const total = sum(shown.map(({ troops }) => sum(troops)));
  return {
    short: `${countOf(total, 'troop')} out of hiding`,
    spoken: sentences.join(' '),
    seat: shown.length === 1 ? shown[0].seat : undefined,
  };
}

const guide: Guide<Board, Orders> = {
  title: 'Invisible Empires',
  tagline: 'Everyone marches at once, and part of each army is hidden.',
  cover: cover(),
  workload(options) {
    const rounds = Number(options.rounds);
    const steps = 2 + rounds * (options.fog ? 4 : 3);
    return { steps, inputs: steps, proofs: options.fog ? 2 * rounds : 0, refereeGas: rounds * 1_800_000 };
  },
  sheet: [
    {
      heading: 'Deploy',
      text: 'Each round you get one new troop for every three territories, and at least three. Tap your territories to place them. A territory holds up to 63.',
      picture: PICTURES.deploy,
    },
    {
      heading: 'March',
      text: 'Tap a territory, then a neighbour: 4 marches a round on the grid, and 8 in the world. One troop always stays behind. Everyone plans at once, and nobody sees your orders before sealing their own. Then all first marches happen, then all second ones, and so on. The colour marked “1st” goes first, and that changes each round.',
      picture: PICTURES.march,
    },
    {
      heading: 'Fight to the last',
      text: 'A march into another’s land is a battle, until one side has no troops. With coins, each duel is even. With dice, up to three attackers throw against up to two defenders, highest against highest, and a tie goes to the defender. The odds on an arrow count only the defenders that you can see now, and several attacks on one territory share their odds.',
    },
    {
      heading: 'Hide',
      text: 'With fog, you may hide half of your new troops, rounded up, to at most 15 on a territory. The others know how many you hide, but not where.',
      picture: PICTURES.hide,
    },
    {
      heading: 'Spring the ambush',
      text: 'When any march starts or ends at a territory, its hidden troops come into the open before the fighting. A march needs two open troops at its source, so scouting is never free.',
      picture: PICTURES.ambush,
    },
    {
      heading: 'Hold regions, and win',
      text: 'A region that you hold whole adds its bonus to your new troops. Lose all your land and you are out. The last empire wins; after the last round, the one with most territories does, and then the one with most troops.',
      picture: PICTURES.region,
    },
  ],
  reasons: {
    'not-your-turn': 'Your orders are not due now.',
    'game-over': 'The game is over.',
    'not-a-count': 'Troops come in whole numbers, from zero up.',
    'too-many-marches': 'That is more marches than a round allows. Remove one.',
    'unknown-territory': 'That territory is not on this map.',
    'hides-too-many': 'You may hide at most half of your new troops, rounded up, and only with fog.',
    'hides-abroad': 'You can hide troops only on your own territories.',
    'hideout-full': 'A territory holds at most 15 hidden troops.',
    'false-muster': 'That is not what the seat can have hidden there.',
    'unused-field': 'A muster carries no orders.',
  },
  options: {
    map: { label: 'Map', values: { grid: 'Small grid', world: 'The world' } },
    battle: { label: 'Battles', values: { coin: 'Coins', dice: 'Dice' } },
    fog: { label: 'Fog', values: { true: 'Hidden troops', false: 'All in the open' } },
    rounds: { label: 'Rounds' },
  },
  seat: (seat) => ({ name: LOOKS[seat].name, colour: LOOKS[seat].colour }),
  score: (board, seats) => Array.from({ length: seats }, (_, seat) => countTerritories(board, seat)),
  describe(step, names) {
    const [before, after] = [step.before.state, step.after.state];
    if (step.kind === 'play') return describeMuster(step, names);
    if (step.roll === undefined) return undefined;
    if (before.phase === 'resolve') return describeRound(before, after, names);
    return { short: 'The deal', spoken: 'The territories are dealt.' };
  },
};
export default guide;
