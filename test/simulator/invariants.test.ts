import { expect, test } from 'vitest';
import { importWithSwitch } from './switch-off.ts';

/** Each invariant of an honest client, and an edit of the protocol's source that switches it off. */
const SWITCHES = [
  ['it signs only what the rules allow', 'inputs', 'if (!isAccepted(verdict))', 'if (false)'],
  [
    'it signs one state a turn',
    'cosigning',
    "if (saved.inputs[seat]) return 'replayed';",
    'saved.next = undefined;',
  ],
  [
    'it acts only on a firm state',
    'cosigning',
    'stateSigners(match, saved, next.turn)',
    '(firm ? 0 : 15 >> (4 - position.seats))',
  ],
  ['it stores before it sends', 'draft', 'effects.unshift(', 'effects.push('],
  [
    'it accepts only what the contract accepts',
    'queries',
    "(yield { ask: 'verify', seat, digest, signature }) === true",
    'true',
  ],
  [
    'it stops playing after a Result',
    'ending',
    'save(work, { result: signed });',
    'save(work, { result: undefined }); draft.saved.offer = { round: 0, seats: 0 }; if (!isFinished(draft)) return; save(work, { result: signed });',
  ],
  ['it deposits only on a co-signed opening', 'due-calls', 'saved.firm && !isPaid', '!isPaid'],
  ['it plays only once all stakes are in', 'channel', 'funded: terms.stake === 0n', 'funded: true'],
  ['it refutes a stale state', 'due-calls', 'view.dispute ? refutes(firm, view)', 'view.dispute ? false'],
  [
    'it stops playing off chain in a dispute',
    'following',
    'Boolean(view.dispute && !view.closing)',
    'forcedPlay(draft) !== undefined',
  ],
  ['it claims nothing once it has resigned', 'due-calls', 'if (saved.resigning) return false;', ''],
  ['it resumes only after a move on chain', 'resuming', '!dispute?.moved', '!dispute'],
  ['it holds its input for only a while', 'resuming', 'holdEnds = holdLimit(draft)', 'holdEnds = Infinity'],
  [
    'it refuses a put-out where there is a stake',
    'putting-out',
    "if (match.terms.stake > 0n) return 'has-stake';",
    '',
  ],
  ['it signs only a put-out that it has wished', 'putting-out', ' && hasWished(draft, putOut)', ''],
  [
    'its letter holds the last state’s signatures',
    'letters',
    'const behind = isLevel ?',
    'const behind = true ?',
  ],
];

/** The same, for a put-out that crosses a dispute. */
const CROSSING_SWITCHES = [
  [
    'it gives up a put-out that a dispute has overtaken',
    'putting-out',
    'isOvertaken(draft, puttingOut)',
    'false',
  ],
  ['its letter says that it has gone to the chain', 'letters', 'if (declines &&', 'if (false &&'],
  ['it signs no put-out after that', 'putting-out', ' || isOnChain(channel)) return', ') return'],
];

test.each([
  ...SWITCHES.map((edit) => [...edit, 'scenarioOf']),
  ...CROSSING_SWITCHES.map((edit) => [...edit, 'crossingOf']),
])('the simulator fails, with a short trace, unless %s', async (_, file, sound, unsound, family) => {
  const module = await importWithSwitch(
    `${import.meta.dirname}/scenarios.ts`,
    `protocol/${file}`,
    sound,
    unsound,
  );
  const failure = module.search({ games: 1000, seed: 3, family: module[family] });
  expect(failure?.error.message).toMatch(/^Promise \d/);
  expect(failure.scenario.actions.length).toBeLessThanOrEqual(25);
});
