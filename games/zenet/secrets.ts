import { defineChoices, type Refusal } from '../../src/index.ts';
import { type Choice, type Known, legalChoices } from './choices.ts';
import zenet from './rules.ts';
import { holds, OFF } from './squares.ts';

/** The private rules would judge a move that is out of turn, or of no piece, by where it lands. */
function interpret({ state, seat }: Known, choice: Choice): Choice | Refusal {
  if (state.phase === 'over') return { refused: 'game-over' };
  if ((choice.kind === 'answer') === (state.phase === 'move'))
    return { refused: state.phase === 'move' ? 'nothing-to-answer' : 'must-answer' };
  if (choice.kind !== 'move') return choice;
  const isSquare = Number.isInteger(choice.from) && choice.from > 0 && choice.from < OFF;
  return isSquare && (choice.hidden || holds(state.visible[seat], choice.from))
    ? choice
    : { refused: 'no-piece' };
}

export default defineChoices(zenet, { interpret, choices: legalChoices });
