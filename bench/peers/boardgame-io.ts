import { requirePeer } from './require-peer.ts';

type Cells = (string | null)[];

interface Context {
  G: { cells: Cells };
  ctx: { currentPlayer: string };
}

interface GameClient {
  moves: { place(square: number): void };
  start(): void;
  stop(): void;
  getState(): { ctx: { gameover?: { discs: number[] } } };
}

interface BoardgameIo {
  Client(options: object): GameClient;
}

const INVALID_MOVE = 'INVALID_MOVE';
const PLAYERS = ['0', '1'];
const DIRECTIONS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].filter((y) => x || y).map((y) => [x, y]));

function flips(cells: Cells, player: string, square: number): number[] {
  const flipped: number[] = [];
  if (cells[square] !== null) return flipped;
  for (const [right, down] of DIRECTIONS) {
    const run: number[] = [];
    let [x, y] = [(square % 8) + right, (square >> 3) + down];
    for (; x >= 0 && x < 8 && y >= 0 && y < 8 && cells[8 * y + x] !== null; x += right, y += down) {
      if (cells[8 * y + x] === player) {
        flipped.push(...run);
        break;
      }
      run.push(8 * y + x);
    }
  }
  return flipped;
}

function canMove(cells: Cells, player: string): boolean {
  return cells.some((_, square) => flips(cells, player, square).length > 0);
}

function nextPlayer({ G, ctx }: Context): number {
  const other = 1 - Number(ctx.currentPlayer);
  return canMove(G.cells, PLAYERS[other]) ? other : 1 - other;
}

const reversi = {
  setup: (): Context['G'] => ({
    cells: Object.assign(Array(64).fill(null), { 27: '1', 28: '0', 35: '0', 36: '1' }),
  }),
  moves: {
    place({ G, ctx }: Context, square: number): string | undefined {
      const flipped = flips(G.cells, ctx.currentPlayer, square);
      if (flipped.length === 0) return INVALID_MOVE;
      for (const turned of [square, ...flipped]) G.cells[turned] = ctx.currentPlayer;
      return undefined;
    },
  },
  turn: { maxMoves: 1, order: { first: (): number => 0, next: nextPlayer } },
  endIf: ({ G }: Context): object | undefined =>
    PLAYERS.some((player) => canMove(G.cells, player))
      ? undefined
      : { discs: PLAYERS.map((player) => G.cells.filter((cell) => cell === player).length) },
};

/** Plays a whole game of Reversi on one boardgame.io client, with no server, and returns each seat's discs. */
export function replayOnBoardgameIo(squares: readonly number[]): number[] | undefined {
  // Its development build checks every state, which nobody would ship.
  process.env.NODE_ENV = 'production';
  const client = requirePeer<BoardgameIo>('boardgame.io/client').Client({
    game: reversi,
    numPlayers: 2,
    debug: false,
  });
  client.start();
  for (const square of squares) client.moves.place(square);
  const { gameover } = client.getState().ctx;
  client.stop();
  return gameover?.discs;
}
