import { hasEnded, type Played } from '../engine/played.ts';
import { seatList } from '../engine/seat-list.ts';
import type { Game } from '../parts/game.ts';
import type { Guide, GuideSection, Hints, SeatLook } from '../parts/guide.ts';
import { roleOf } from '../schema/roles.ts';
import { NOBODY } from '../subset/seats.ts';
import { isDice, partsOf } from './anatomy.ts';
import { inWords, labelOf, spaced } from './words.ts';

const LOOKS: readonly SeatLook[] = [
  { name: 'Red', colour: '#d9482f' },
  { name: 'Yellow', colour: '#f2bb30' },
  { name: 'Blue', colour: '#3f8fdc' },
  { name: 'Green', colour: '#52b56e' },
];
const SCORE_FIELD = /^(scores?|points)$/;

function cover(seats: number): string {
  const discs = LOOKS.slice(0, seats).map(({ colour }, seat) => {
    const x = 150 + (seat - (seats - 1) / 2) * 62;
    return `<circle cx="${x}" cy="106" r="26" opacity=".3"/><circle cx="${x}" cy="100" r="26" fill="${colour}"/><circle cx="${x}" cy="100" r="17" fill="none" stroke="#fff" stroke-opacity=".4" stroke-width="2"/>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 200"><path d="M0 0h300v200H0z" fill="#25464f"/>${discs.join('')}</svg>`;
}

function sheet({ hasChance, hasSeals }: Game): GuideSection[] {
  const sections: [boolean, string, string][] = [
    [
      true,
      'Your move',
      'The table shows all that is public. When it is your move, it offers what the rules allow.',
    ],
    [hasChance, 'Chance', 'Every player has a hand in each roll, so nobody can foresee or fix one.'],
    [
      hasSeals,
      'Sealed moves',
      'Some moves are made at the same time, and stay sealed until everyone has chosen.',
    ],
    [
      true,
      'The end',
      'The rules say when the game is over, and who has won. If you resign or run out of time, you lose.',
    ],
  ];
  return sections.flatMap(([applies, heading, text]) => (applies ? { heading, text } : []));
}

/** A field named `score` or `points` by seat; without one, the shares once the game is over. */
function score(game: Game, state: unknown, seats: number): number[] {
  const kept = partsOf(game.state, state, 'state').find(
    ({ name, shape }) => SCORE_FIELD.test(name) && shape.kind === 'array' && shape.item.kind === 'int',
  )?.value as number[] | undefined;
  const isOver = hasEnded(game, state);
  const points = kept ?? (isOver ? game.outcome(state) : []);
  return Array.from({ length: seats }, (_, seat) => points[seat] ?? 0);
}

/** The dice, and the other numbers that a roll has changed. */
function rolled(game: Game, { before, after }: Played, names: readonly string[]): string {
  const [was, is] = [before, after].map(({ state }) => partsOf(game.state, state, 'state'));
  const said = is.flatMap(({ name, shape, value }) => {
    if (shape.kind === 'enum' || shape.kind === 'bool' || roleOf(shape) === 'seat') return [];
    const words = inWords(shape, value, names);
    const old = was.find((part) => part.name === name);
    return isDice(name) || !old || words !== inWords(old.shape, old.value, names)
      ? `${spaced(name)} ${words}`
      : [];
  });
  return said.join(', ');
}

function describe(
  game: Game,
  step: Played,
  names: readonly string[],
  hints?: Hints,
): ReturnType<Guide['describe']> {
  if (step.forfeited !== NOBODY) {
    const short = `${seatList(step.forfeited)
      .map((seat) => names[seat])
      .join(' and ')} left`;
    return { short, spoken: `${short} the game.` };
  }
  if (step.roll !== undefined) {
    const short = ['Roll', rolled(game, step, names)].filter(Boolean).join(': ');
    return { short, spoken: `${short}.` };
  }
  const moves = step.inputs.flatMap((input, seat) =>
    input === undefined ? [] : { seat, words: inWords(game.input, input, names, hints) },
  );
  if (moves.length === 0) return undefined;
  const spoken = moves.map(({ seat, words }) => `${names[seat]} plays ${words}.`).join(' ');
  if (moves.length === 1) return { seat: moves[0].seat, short: moves[0].words, spoken };
  return { short: moves.map(({ seat, words }) => `${names[seat]}: ${words}`).join(' · '), spoken };
}

/** A guide from the members that are given; the rest come from the game's schema. */
export function defineGuide<State, Input>(
  game: Game<State, Input>,
  given: Partial<Guide<State, Input>> = {},
): Guide<State, Input> {
  return {
    title: labelOf(game.name),
    tagline: 'Every move is checked and signed by all who play.',
    cover: cover(game.maxSeats),
    sheet: sheet(game),
    reasons: {},
    options: Object.fromEntries(Object.keys(game.options).map((name) => [name, { label: labelOf(name) }])),
    seat: (seat) => LOOKS[seat],
    score: (state, seats) => score(game, state, seats),
    describe: (step, names) => describe(game, step, names, given.hints),
    ...given,
  };
}
