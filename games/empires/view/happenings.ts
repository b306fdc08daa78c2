// A round's report: its new troops, the troops that came out of hiding, and its marches.
import { seatList } from '../../../src/index.ts';
import { sum } from '../fog.ts';
import { allowanceOf } from '../holdings.ts';
import { MAPS } from '../maps.ts';
import type { Episode } from '../report.ts';
import type { Board } from '../state.ts';
import { countOf, listOf, nameOf, placesOf, tellEpisode } from '../words.ts';
import { arrowOf, arrowsOf } from './playback.ts';
import { arrivalsOf, episodesOf, type Step } from './steps.ts';
import type { Picture } from './tableau.ts';

export interface Happening {
  readonly kind: 'deployment' | 'ambush' | 'muster' | Episode['result'];
  readonly seat: number;
  readonly what: string;
  readonly how: string;
  readonly picture: Picture;
  /** The territory to bring into view. */
  readonly at?: number;
}

function deployment(reveal: Step, seat: number): Happening {
  const [before, board] = [reveal.before.state, reveal.after.state];
  const troops = arrivalsOf(before, board).map((count, at) =>
    board.territories[at].owner === seat ? count : 0,
  );
  const hidden = board.hidden[seat] - before.hidden[seat];
  const places = [...placesOf(board, troops), ...(hidden > 0 ? [`${hidden} in hiding`] : [])];
  return {
    kind: 'deployment',
    seat,
    what: `${nameOf(seat)} places ${countOf(sum(troops) + hidden, 'new troop')}`,
    how: listOf(places),
    picture: { board, arrows: [], planned: troops },
    at: sum(troops) > 0 ? troops.findIndex((count) => count > 0) : undefined,
  };
}

/** All that the board itself tells of a deployment. */
function allowance(board: Board, seat: number): Happening {
  const what = `${nameOf(seat)} had ${countOf(allowanceOf(board, seat), 'new troop')} to place`;
  return { kind: 'deployment', seat, what, how: '', picture: { board, arrows: [] } };
}

function musters({ before: { state: before }, after: { state: board } }: Step): Happening[] {
  const shown = arrivalsOf(before, board);
  return MAPS[board.map].names.flatMap((name, at) => {
    if (shown[at] === 0) return [];
    const { owner: seat, troops } = board.territories[at];
    const arrows = arrowsOf(board).filter(({ from, to }) => from === at || to === at);
    const isAmbush = arrows.some((arrow) => arrow.seat !== seat);
    const arrivals = {
      troops: shown.map((count, other) => (other === at ? count : 0)),
      progress: 0.3,
      wereHidden: true,
    };
    return {
      kind: isAmbush ? 'ambush' : 'muster',
      seat,
      what: `${nameOf(seat)} ${isAmbush ? 'springs an ambush' : 'comes out of hiding'} in ${name}`,
      how: `${countOf(shown[at], 'hidden troop')}, making ${troops}`,
      picture: { board, arrows, arrivals },
      at,
    };
  });
}

function march(episode: Episode): Happening {
  const [what, how] = tellEpisode(episode);
  const picture = { board: episode.after, arrows: [arrowOf(episode, 'chosen')] };
  return { kind: episode.result, seat: episode.seat, what, how, picture, at: episode.march.to };
}

/** `seen` may hold the reveal and the muster that led up to `roll`. */
export function happeningsOf(roll: Step, seen: readonly Step[]): Happening[] {
  const board = roll.before.state;
  const [reveal, muster] = ['orders', 'muster'].map((phase) =>
    seen.find(({ before: { state } }) => state.round === board.round && state.phase === phase),
  );
  return [
    ...seatList(board.playing).map((seat) => (reveal ? deployment(reveal, seat) : allowance(board, seat))),
    ...(muster ? musters(muster) : []),
    ...episodesOf(roll).map(march),
  ];
}
