// npm run simulate -- [games] [seed]
import { kindOf, search } from './scenarios.ts';

const [games = 100_000, seed = 1] = process.argv.slice(2).map(Number);
const kinds = {};
const failure = search({ games, seed }, (world) => {
  kinds[kindOf(world)] = (kinds[kindOf(world)] ?? 0) + 1;
});
if (failure) {
  console.error(`Game ${failure.games}:`, failure.error, `\n${JSON.stringify(failure.scenario)}`);
  process.exitCode = 1;
} else console.log(`${games} games broke no promise.`, Object.fromEntries(Object.entries(kinds).sort()));
