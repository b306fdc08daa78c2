import { builtInGames } from '../games/load-game.ts';
import { describeError } from '../terminal/errors.ts';
import { buildSite } from './build-site.ts';
import { buildNodeCode } from './node-code.ts';

const report = (line: string): void => console.error(line);
const results = await Promise.allSettled([buildNodeCode(report), buildSite(builtInGames(), { report })]);
const failures = results.flatMap((result) => (result.status === 'rejected' ? [result.reason] : []));
for (const failure of failures)
  console.error(failure instanceof Error ? failure.message : describeError(failure));
if (failures.length > 0) process.exitCode = 1;
