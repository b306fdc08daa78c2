import {
  copy,
  draw,
  type Entropy,
  isAccepted,
  NOBODY,
  type Notation,
  type Replayed,
  type ReplayedStep,
  readScripts,
  type ScriptValue,
} from '../../src/index.ts';
import type { Choice } from './choices.ts';
import type { Opening } from './hidden.ts';
import { throwOf } from './movement.ts';
import zenet from './rules.ts';
import secrets from './secrets.ts';
import { GATE, holds, SECOND_LIFE, squaresOf, WATER } from './squares.ts';
import { Board, type Move } from './state.ts';

interface Scripted {
  readonly distance: number;
  readonly choice: Choice;
}

interface Standing {
  readonly after: Board;
  readonly openings: readonly Opening[];
}

type Step = ReplayedStep<Board, Move, Opening> & Standing;

const SIGNS = ['X', 'O'];
const MARKS: Record<number, string> = { [SECOND_LIFE]: '+', [GATE]: '#', [WATER]: '~' };
/** The joint bits that the rolls 0, 1, 2 and so on give, for as far as any script has needed. */
const jointBits: number[] = [];

function readMove(move: ScriptValue): Scripted {
  move.object(['throw', 'from', 'hidden']);
  const distance = move.field('throw').integer(1, 5);
  const from = move.field('from');
  const hidden = move.field('hidden').flag();
  return {
    distance,
    choice: from.isAbsent ? { kind: 'pass' } : { kind: 'move', from: from.integer(), hidden },
  };
}

/** A script gives the throw, so this finds a roll that leads to it with the mover's secret bits. */
function rollFor(distance: number, mask: number): bigint {
  for (let roll = 0; ; roll++) {
    jointBits[roll] ??= draw(BigInt(roll), 0, 16);
    if (throwOf(jointBits[roll] ^ mask) === distance) return BigInt(roll);
  }
}

function playChoice(last: Standing, seat: number, choice: Choice, entropy: Entropy): Step | string {
  const before = last.after;
  const concealed = secrets.conceal({ state: before, seat, opening: last.openings[seat] }, choice, entropy);
  if ('refused' in concealed) return concealed.refused;
  const { input, opening } = concealed;
  const verdict = zenet.check(before, seat, input);
  if (!isAccepted(verdict)) return verdict;
  const after = zenet.step(copy(Board, before), [input, input]);
  const inputs = seat === 0 ? [input, undefined] : [undefined, input];
  return { before, after, inputs, forfeited: NOBODY, openings: last.openings.with(seat, opening) };
}

/** The steps of one throw, with any answer to it; or the reason that its move is refused. */
function playThrow(
  { after: before, openings }: Standing,
  { distance, choice }: Scripted,
  entropy: Entropy,
): Step[] | string {
  if (before.phase === 'over') return 'game-over';
  const roll = rollFor(distance, openings[before.mover].mask);
  const after = zenet.roll(copy(Board, before), roll);
  const thrown: Step = { before, after, inputs: [], roll, forfeited: NOBODY, openings };
  const moved = playChoice(thrown, before.mover, choice, entropy);
  if (typeof moved === 'string') return moved;
  if (moved.after.phase !== 'answer') return [thrown, moved];
  const answered = playChoice(moved, 1 - before.mover, { kind: 'answer' }, entropy);
  return typeof answered === 'string' ? answered : [thrown, moved, answered];
}

/** The quick start's first step, in which both seats hide a piece. */
function getReady({ after: before, openings }: Standing, entropy: Entropy): Step {
  const made = openings.flatMap((opening, seat) => {
    const concealed = secrets.conceal({ state: before, seat, opening }, { kind: 'answer' }, entropy);
    return 'refused' in concealed ? [] : concealed;
  });
  const inputs = made.map(({ input }) => input);
  const after = zenet.step(copy(Board, before), inputs);
  return { before, after, inputs, forfeited: NOBODY, openings: made.map(({ opening }) => opening) };
}

function replayScript(script: ScriptValue, entropy: Entropy): Replayed<Board, Move, Opening> {
  const options = script.field('options').options(zenet.options);
  const opening: Standing = { after: zenet.setup(options, 2), openings: [secrets.nothing, secrets.nothing] };
  const steps: Step[] = opening.after.phase === 'ready' ? [getReady(opening, entropy)] : [];
  let refusal = {};
  for (const [at, move] of script.field('moves').list().map(readMove).entries()) {
    const played = playThrow(steps.at(-1) ?? opening, move, entropy);
    if (typeof played === 'string') {
      refusal = { refused: { at, reason: played } };
      break;
    }
    steps.push(...played);
  }
  const { after: board, openings } = steps.at(-1) ?? opening;
  const report = {
    visible: board.visible.map(squaresOf),
    hidden: openings.map(({ hidden }) => squaresOf(hidden)),
    off: board.off,
    next: board.phase === 'over' ? null : board.mover,
    winners: [0, 1].filter((seat) => zenet.outcome(board)[seat] > 0),
    ...refusal,
  };
  return { line: script.line, options, seats: 2, steps, report };
}

function* replay(text: string, entropy: Entropy): Iterable<Replayed<Board, Move, Opening>> {
  for (const script of readScripts(text, zenet.name)) yield replayScript(script, entropy);
}

function print(board: Board): string {
  const sign = (square: number): string =>
    SIGNS.find((_, seat) => holds(board.visible[seat], square)) ?? MARKS[square] ?? '.';
  const row = (first: number, direction: number): string => {
    const signs = Array.from({ length: 10 }, (_, index) => sign(first + direction * index));
    return `${String(first).padStart(2)} ${signs.join(' ')} ${first + direction * 9}`;
  };
  const counts = SIGNS.map(
    (mark, seat) => `${mark} (seat ${seat}): ${board.hiddenCount[seat]} hidden, ${board.off[seat]} off`,
  );
  return [row(1, 1), row(20, -1), row(21, 1), counts.join('   ')].join('\n');
}

const notation: Notation<Board, Move, Opening> = { replay, print };
export default notation;
