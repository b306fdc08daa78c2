import { type Bot, pick } from 'countersign';
import { type Choice, randomFleet, SIZE } from './fleet.ts';
import type { Sea } from './rules.ts';

const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];

/** Level 1 fires anywhere, level 2 next to its hits, and level 3 also follows lines and skips every other square. */
const bot: Bot<Sea, unknown, Choice> = {
  choose({ state, seat }, level, random) {
    if (state.phase === 'place') return { kind: 'place', fleet: randomFleet(random) };
    const shots = state.shots[seat];
    const isHit = (y: number, x: number): boolean => x >= 0 && x < SIZE && shots[SIZE * y + x] === 'hit';
    function worth(square: number): number {
      const [y, x] = [Math.floor(square / SIZE), square % SIZE];
      const beside = DIRECTIONS.filter(([down, right]) => isHit(y + down, x + right));
      const isInLine = beside.some(([down, right]) => isHit(y + 2 * down, x + 2 * right));
      const near = level > 1 && beside.length > 0 ? 2 : 0;
      return near + (level > 2 ? 4 * Number(isInLine) + ((x + y) % 2) : 0);
    }
    const open = [...shots.keys()].filter((square) => shots[square] === 'unknown');
    const most = Math.max(...open.map(worth));
    return {
      kind: 'fire',
      square: pick(
        open.filter((square) => worth(square) === most),
        random,
      ),
    };
  },
};
export default bot;
