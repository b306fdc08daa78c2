import type { Player } from '../test/support/page.ts';
import { type Measurement, median, percentile } from './benchmark.ts';
import { openExchangeFloor } from './pages/exchange-floor.ts';
import { isOver, pause, randomTarget, select, shownTurn, timeClick, until } from './pages/in-page.ts';
import { hasTime, seatAll, withSite } from './pages/site.ts';

const MOVES = 200;
const FRAME_MS = 16.7;
/** Before each move and each floor: time for both pages to draw the last move and fall idle. */
const PAUSE_MS = 45;
/** Reading the canvas disturbs a move, so these moves are not timed. */
const WATCHED_EVERY = 12;

async function timeMove(pauseMs: number): Promise<number> {
  await pause(pauseMs);
  return (await timeClick(randomTarget())).shown;
}

/** Counts the frames from a click until the board's canvas is opaque on that square. */
async function framesToDisc(pauseMs: number): Promise<number> {
  await pause(pauseMs);
  const target = randomTarget();
  const canvas = select('[data-renderer] canvas + canvas') as HTMLCanvasElement;
  const [square, board] = [target, canvas].map((element) => element.getBoundingClientRect());
  const scale = canvas.width / board.width;
  // To the side of the dot that marks a legal square.
  const x = scale * (square.left + 0.72 * square.width - board.left);
  const y = scale * (square.top + 0.45 * square.height - board.top);
  function isCovered(): boolean {
    const probe = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
    probe.drawImage(canvas, -Math.round(x), -Math.round(y));
    return probe.getImageData(0, 0, 1, 1).data[3] === 255;
  }
  if (isCovered()) throw new Error('The square was covered before the click.');
  const moved = timeClick(target);
  let frames = 0;
  do await new Promise(requestAnimationFrame);
  while (++frames < 60 && !isCovered());
  await moved;
  return frames;
}

/** The player to move at this turn; undefined once the game is over. */
async function moverAt(players: Player[], turn: number): Promise<Player | undefined> {
  const moves = await Promise.all(
    players.map(({ page }) =>
      page.evaluate(async (wanted) => {
        await until(() => shownTurn() >= wanted);
        if (isOver() || !select('.status.turn')) return false;
        return Boolean(await until(randomTarget));
      }, turn),
    ),
  );
  return players[moves.indexOf(true)];
}

/** Random games of Reversi between two browser profiles over WebRTC, a move and a floor in turns. */
export function measure(): Promise<Measurement> {
  return withSite(async ({ arriveWithDisk }) => {
    const players = await Promise.all(['Ann', 'Ben'].map(arriveWithDisk));
    const timeFloor = await openExchangeFloor(players, 1);
    const [moves, floors, frames]: number[][] = [[], [], []];
    const wantsMore = (): boolean => moves.length < MOVES && (hasTime(35) || frames.length === 0);
    while (wantsMore()) {
      await seatAll(players);
      await Promise.all(
        players.map(({ page }) =>
          page.getByText('connected directly').first().waitFor({ state: 'attached' }),
        ),
      );
      for (let turn = 0; wantsMore(); turn++) {
        const mover = await moverAt(players, turn);
        if (!mover) break;
        if ((turn + 1) % WATCHED_EVERY === 0) frames.push(await mover.page.evaluate(framesToDisc, PAUSE_MS));
        else moves.push(await mover.page.evaluate(timeMove, PAUSE_MS));
        floors.push(await timeFloor(PAUSE_MS));
      }
    }
    const [moveP50Ms, floorMs] = [moves, floors].map(median);
    const [moveP99Ms, floorP99Ms] = [moves, floors].map((times) => percentile(times, 0.99));
    const discFrames = Math.max(...frames);
    return {
      fields: { moveP50Ms, moveP99Ms, floorMs, floorP99Ms, discFrames, moves: moves.length },
      figures: [
        {
          label: 'A Reversi move, click to shown as co-signed',
          value: moveP50Ms,
          unit: 'ms',
          samples: moves.length,
        },
        { label: 'The same, against the floor', value: moveP50Ms / floorMs, unit: '×', atMost: 1.5 },
        { label: 'Its 99th percentile', value: moveP99Ms, unit: 'ms', atMost: FRAME_MS },
        { label: "The floor's 99th percentile", value: floorP99Ms, unit: 'ms' },
        {
          label: 'Frames from the click to the disc, most',
          value: discFrames,
          unit: '',
          samples: frames.length,
          atMost: 1,
        },
      ],
    };
  });
}
