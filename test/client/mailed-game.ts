import { square } from '../support/local-table.ts';
import { SHORTEST_GAME } from '../support/page-games.ts';
import { atStage } from './devnet.ts';
import { seatWhen, visitor } from './visitor.ts';

export const mayChoose = (table) => seatWhen(table, ({ canChoose }) => canChoose);

/** Plays the next move of the shortest game. */
export async function move(table) {
  const session = await mayChoose(table);
  await session.play(square(SHORTEST_GAME[session.view.turn]));
  return session;
}

/** Ann and Ben have started Reversi by mail, and Ann is to move. */
export async function startedByMail(platform) {
  const [ann, ben] = [visitor(platform()), visitor(platform())];
  const link = await ann.invite();
  await ben.accept(link, 'Ben');
  await ann.visit((table) => atStage(table, 'opening'));
  await ben.visit((table) => atStage(table, 'playing'));
  return { ann, ben, link };
}
