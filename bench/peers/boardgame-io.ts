import { countDiscs } from '../../games/reversi/bitboard.ts';
import reversi, { type Board } from '../../games/reversi/rules.ts';
import { isAccepted } from '../../src/index.ts';
import { requirePeer } from './require-peer.ts';

/** Behind a function, so that boardgame.io's immer neither proxies nor freezes it. */
interface Context {
  G: { board(): Board };
}

interface GameClient {
  moves: { place(square: number): void };
  start(): void;
  reset(): void;
  getState(): { ctx: { gameover?: { discs: number[] } } };
}

interface BoardgameIo {
  Client(options: object): GameClient;
}

const holding = (board: Board): Context['G'] => ({ board: () => board });

/** The product's own rules, so that only the engines differ. */
const game = {
  disableUndo: true,
  setup: (): Context['G'] => holding(reversi.setup({}, 2)),
  moves: {
    place({ G }: Context, square: number): Context['G'] | 'INVALID_MOVE' {
      const { mover, over, discs } = G.board();
      if (!isAccepted(reversi.check(G.board(), mover, { square }))) return 'INVALID_MOVE';
      return holding(reversi.step({ mover, over, discs: [...discs] }, [{ square }, { square }]));
    },
  },
  turn: { maxMoves: 1, order: { first: (): number => 0, next: ({ G }: Context): number => G.board().mover } },
  endIf: ({ G }: Context): object | undefined =>
    G.board().over ? { discs: G.board().discs.map((discs) => countDiscs(discs)) } : undefined,
};

let client: GameClient | undefined;

function startClient(): GameClient {
  // Its development build checks every state, which nobody would ship.
  process.env.NODE_ENV = 'production';
  const started = requirePeer<BoardgameIo>('boardgame.io/client').Client({
    game,
    numPlayers: 2,
    debug: false,
  });
  started.start();
  return started;
}

/** Plays a whole game of Reversi on one boardgame.io client for all games, with no server. Returns each seat's discs. */
export function replayOnBoardgameIo(squares: readonly number[]): number[] | undefined {
  client ??= startClient();
  client.reset();
  for (const square of squares) client.moves.place(square);
  return client.getState().ctx.gameover?.discs;
}
