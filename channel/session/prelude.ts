import { decode, type Game } from '../../src/index.ts';
import type { Prelude } from '../model/table-record.ts';
import type { Session } from './session.ts';

/** Plays a new game's first steps. `sessions` are all its seats, in order, with no bot at work. */
export async function playPrelude(game: Game, sessions: readonly Session[], prelude: Prelude): Promise<void> {
  for (const [turn, inputs] of prelude.entries()) {
    for (const [seat, session] of sessions.entries()) {
      const input = inputs[seat];
      if (!input) continue;
      await session.until((view) => view.turn === turn && view.canChoose);
      await session.play(decode(game.input, input));
    }
  }
  await Promise.all(sessions.map((session) => session.until(({ turn }) => turn === prelude.length)));
}
