// npm run simulate -- [games] [seed]
import { crossingOf, kindOf, scenarioOf, search } from './scenarios.ts';

const [games = 100_000, seed = 1] = process.argv.slice(2).map(Number);

function report(what, family, games) {
  const kinds = {};
  const failure = search({ games, seed, family }, (world) => {
    kinds[kindOf(world)] = (kinds[kindOf(world)] ?? 0) + 1;
  });
  if (failure) {
    console.error(`Game ${failure.games}:`, failure.error, `\n${JSON.stringify(failure.scenario)}`);
    process.exitCode = 1;
  } else console.log(`${games} ${what} broke no promise.`, Object.fromEntries(Object.entries(kinds).sort()));
}

report('games', scenarioOf, games);
report('games in which a put-out crosses a dispute', crossingOf, Math.ceil(games / 5));
