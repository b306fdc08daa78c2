import { expect, test } from 'vitest';
import { importWithSwitch } from '../simulator/switch-off.ts';

/** What a table does, the check that holds it to that, and an edit of the source that switches it off. */
const SWITCHES = [
  ['it stores before it tells', 'stored', 'table/life/transition', 'effects.unshift(', 'effects.push('],
  [
    'it empties its accounts before it is deleted',
    'money',
    'table/life/leaving',
    'return start !== undefined && start.terms.chainId !== 0 && !swept;',
    'return false;',
  ],
  [
    'it calls final only what is final',
    'final',
    'protocol/outcome',
    'saved.closing || isAgreed ?',
    'saved.closing || isAgreed || saved.result ?',
  ],
  [
    'it names the risk to a stake',
    'safe',
    'table/life/play-standing',
    "stake > 0n ? 'stake' : 'game'",
    'undefined',
  ],
  [
    'it claims nothing once it has resigned',
    'resigned',
    'protocol/due-calls',
    'if (saved.resigning) return false;',
    '',
  ],
  [
    'it gives up a game that never began',
    'ends',
    'protocol/following',
    'view.isFinal && hasExpired(draft, view)',
    'false',
  ],
  [
    'it offers only what it takes',
    'offers',
    'table/life/standing',
    'if (!whyNotLeave(phase, false))',
    'if (true)',
  ],
  ['it knows when its deadlines are', 'words', 'table/life/clock', '1000 * chainSeconds + skew', 'NaN'],
];

test.each(SWITCHES)(
  'the simulator fails, with a short trace, unless %s',
  async (_, check, file, sound, unsound) => {
    const module = await importWithSwitch(`${import.meta.dirname}/scenarios.ts`, file, sound, unsound);
    const failure = module.search({ tables: 1500, seed: 3 });
    expect(failure?.error.message).toContain(`Check "${check}"`);
    expect(failure.scenario.actions.length).toBeLessThanOrEqual(25);
  },
);
