// Run as a process of its own, since Node never imports a changed module again.
import { loadSite } from '../build/site.ts';
import { findGame } from '../games/load-game.ts';
import { describeError } from '../terminal/errors.ts';

const built = await loadSite(process.argv.slice(2).map(findGame)).then(
  (site) => ({ site }),
  (error) => ({ error: describeError(error) }),
);
process.send?.(built, () => process.exit());
