import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import reversi, { type Placement } from '../games/reversi/rules.ts';
import { squareName } from '../games/reversi/squares.ts';
import { type Measurement, medians } from './benchmark.ts';
import { builtCommand } from './built-command.ts';
import { REVERSI } from './node/proofless-games.ts';
import { replayOnBoardgameIo } from './peers/boardgame-io.ts';

const GAMES = 4000;
const PEER_GAMES = 100;

function randomGame(): number[] {
  const squares: number[] = [];
  for (let board = reversi.setup({}, 2); !board.over; ) {
    const move = REVERSI.choose({ state: board, seat: board.mover, opening: undefined }) as Placement;
    squares.push(move.square);
    board = reversi.step(board, [move, move]);
  }
  return squares;
}

function timeReplay<Result>(games: number[][], replay: () => Result): [perSecond: number, result: Result] {
  const start = performance.now();
  const result = replay();
  const seconds = (performance.now() - start) / 1000;
  return [games.flat().length / seconds, result];
}

/** The whole command, from its start to its last line, in turns with boardgame.io already loaded and warm. */
export async function measure(): Promise<Measurement> {
  const games = Array.from({ length: GAMES }, randomGame);
  const sample = games.slice(0, PEER_GAMES);
  const folder = mkdtempSync(join(tmpdir(), 'countersign-bench-'));
  const file = join(folder, 'games.txt');
  writeFileSync(file, games.map((squares) => squares.map(squareName).join('')).join('\n'));
  const args = [await builtCommand(), 'replay', file, '--json'];
  const fields = await medians({ rounds: 5, seconds: 15 }, async () => {
    const [movesPerSecond, printed] = timeReplay(games, () => execFileSync(process.execPath, args));
    const [peerPerSecond, discs] = timeReplay(sample, () => sample.map(replayOnBoardgameIo));
    const lines = `${printed}`.trim().split('\n');
    if (lines.length !== GAMES || discs.some((peer, at) => `${peer}` !== `${JSON.parse(lines[at]).discs}`))
      throw new Error('The two replays disagree.');
    return { movesPerSecond, peerPerSecond };
  }).finally(() => rmSync(folder, { recursive: true }));
  const lead = fields.movesPerSecond / fields.peerPerSecond;
  return {
    fields,
    figures: [
      {
        label: 'Reversi moves, by the command',
        value: fields.movesPerSecond,
        unit: '/s',
        samples: fields.samples,
      },
      { label: 'The same, against boardgame.io with the same rules', value: lead, unit: '×', atLeast: 2 },
    ],
  };
}
