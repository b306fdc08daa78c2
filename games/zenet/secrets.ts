import {
  commitTo,
  defineSecrets,
  type Entropy,
  freshSalt,
  type Refusal,
  type Witness,
} from '../../src/index.ts';
import { type Choice, currentThrow, type Known, legalChoices, Opening, refusalOf } from './choices.ts';
import { discloses, landing, throwsAgain } from './movement.ts';
import zenet from './rules.ts';
import { bit, GATE, holds, layerOf, SECOND_LIFE } from './squares.ts';
import type { Move } from './state.ts';

const NOTHING: Opening = { mask: 0, hidden: 0n, salt: 0n };
const UNSHOWN = { from: 0, distance: 0, again: false };

function commit({ mask, hidden, salt }: Opening): bigint {
  return commitTo((BigInt(mask) << 11n) | layerOf(hidden), salt);
}

/** What a legal choice tells the other seat, and the hidden squares that it leaves. */
export function resolve(known: Known, choice: Choice): { told: Omit<Move, 'commitment'>; hidden: bigint } {
  const { state, seat } = known;
  const { hidden } = known.opening;
  if (choice.kind === 'pass') return { told: { kind: 'pass', ...UNSHOWN }, hidden };
  if (choice.kind === 'answer') {
    const kind = holds(hidden, state.to) ? 'hit' : 'miss';
    return { told: { kind, ...UNSHOWN }, hidden: hidden & ~bit(state.to) };
  }
  const { from } = choice;
  const distance = currentThrow(known);
  const again = throwsAgain(distance);
  const to = landing(from, distance);
  if (!choice.hidden) {
    const entered = to === SECOND_LIFE ? bit(to) : 0n;
    return { told: { kind: 'visible', from, distance, again }, hidden: hidden | entered };
  }
  return {
    told: discloses(state, seat, from, distance)
      ? { kind: 'disclosed', from, distance, again }
      : { kind: 'quiet', ...UNSHOWN, again },
    hidden: (hidden ^ bit(from)) | (to === GATE ? 0n : bit(to)),
  };
}

function conceal(
  known: Known,
  choice: Choice,
  entropy: Entropy,
): { input: Move; opening: Opening } | Refusal {
  const refused = refusalOf(known, choice);
  if (refused) return { refused };
  const { told, hidden } = resolve(known, choice);
  // The next throw's joint bits are drawn only after this step, so no choice of mask can steer it.
  const opening =
    hidden === 0n ? NOTHING : { mask: Number(entropy() & 15n), hidden, salt: freshSalt(entropy) };
  return { input: { ...told, commitment: commit(opening) }, opening };
}

function witness({ opening }: Known, move: Move, next: Opening): Witness {
  const openings = {
    layer: layerOf(opening.hidden),
    mask: BigInt(opening.mask),
    salt: opening.salt,
    nextMask: BigInt(next.mask),
    nextSalt: next.salt,
  };
  if (move.kind === 'pass' || move.kind === 'hit' || move.kind === 'miss') return openings;
  return { ...openings, source: move.kind === 'quiet' ? layerOf(opening.hidden & ~next.hidden) : 0n };
}

export default defineSecrets(zenet, {
  opening: Opening,
  nothing: NOTHING,
  commit,
  commitment: (board, seat) => board.commitments[seat],
  conceal,
  witness,
  automatic: ({ state }): Choice | undefined => (state.phase === 'answer' ? { kind: 'answer' } : undefined),
  choices: legalChoices,
});
