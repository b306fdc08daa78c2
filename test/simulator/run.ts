// npm run simulate -- [games] [seed]
import { search } from './scenarios.ts';

const [games = 100_000, seed = 1] = process.argv.slice(2).map(Number);
const endings = {};
const failure = search({ games, seed }, ({ chain: { view } }) => {
  const ending = `${view.closing?.kind ?? 'unpaid'}${view.epoch > 0 ? ' after a resume' : ''}`;
  endings[ending] = (endings[ending] ?? 0) + 1;
});
if (failure) {
  console.error(`Game ${failure.games}:`, failure.error, `\n${JSON.stringify(failure.scenario)}`);
  process.exitCode = 1;
} else console.log(`${games} games broke no promise.`, endings);
