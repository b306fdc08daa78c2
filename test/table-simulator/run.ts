// npm run simulate:tables -- [tables] [seed]
import { search } from './scenarios.ts';

const [tables = 20_000, seed = 1] = process.argv.slice(2).map(Number);
const counts = {};
const failure = search({ tables, seed }, ({ seen }) => {
  for (const name of seen) counts[name] = (counts[name] ?? 0) + 1;
});
if (failure) {
  console.error(`Table ${failure.games}:`, failure.error, `\n${JSON.stringify(failure.scenario)}`);
  process.exitCode = 1;
} else console.log(`${tables} tables broke no check.`, counts);
