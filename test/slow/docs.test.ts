import { expect, it } from 'vitest';
import { scratchFolder } from '../authoring/scratch.ts';
import { runDocPage } from '../support/doc-page.ts';

const TEN_MINUTES = 600_000;

it.concurrent.each(['tutorial.md', 'entry-points.md', 'rules-subset.md', 'hidden-state.md', 'circuits.md'])(
  'runs the code of %s',
  async (page) => {
    expect(await runDocPage(page, scratchFolder())).toBeGreaterThan(0);
  },
  TEN_MINUTES,
);
