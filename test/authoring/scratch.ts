import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import * as engine from '../../src/index.ts';

const root = mkdtempSync(join(tmpdir(), 'countersign-author-'));
afterAll(() => rmSync(root, { recursive: true }));

/** A new folder outside the checkout, with no package.json or install above it. */
export function scratchFolder(files: Record<string, string> = {}) {
  const folder = mkdtempSync(join(root, 'game-'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export const IMPORTS = `import { ${Object.keys(engine).join(', ')} } from 'countersign';`;

/** Sound rules for three seats who count to 20, with `members` in place of their own. */
export function countingRules(members = '', before = '') {
  return `${IMPORTS} ${before}
const State = struct({ total: uint(30), mover: seatNumber(3), out: seatSet(3) });
function passOn(state) {
  do state.mover = (state.mover + 1) % 3; while (has(state.out, state.mover));
  return state;
}
function add(state, inputs) {
  state.total += inputs[state.mover].add;
  return passOn(state);
}
const isOver = (state) => state.total >= 20 || countSeats(state.out) > 1;
export default defineGame({
  name: 'counting', seats: 3, state: State, input: struct({ add: int(1, 3) }),
  setup: () => blank(State),
  awaited: (state) => (isOver(state) ? NOBODY : only(state.mover)),
  check: () => accept(),
  step: add,
  forfeit(state, seats) {
    state.out = union(state.out, seats);
    return passOn(state);
  },
  out: (state) => state.out,
  outcome: (state) => [state.mover === 0 ? 1 : 0, state.mover === 1 ? 1 : 0, state.mover === 2 ? 1 : 0],
  ...{ ${members} },
});
`;
}
