import { defineGuide } from 'countersign';
import { squareName } from './fleet.ts';
import game from './rules.ts';

export default defineGuide(game, {
  tagline: 'Hide a fleet, and find theirs. Nobody can lie about a hit.',
  sheet: [
    {
      heading: 'Hide your fleet',
      text: 'You have ships of four, three, three and two squares. They may touch.',
    },
    { heading: 'Fire in turn', text: 'Pick a square of their waters. Their device answers, with a proof.' },
    { heading: 'Win', text: 'The first to hit all twelve squares wins.' },
  ],
  reasons: {
    'already-fired': 'You have already fired there.',
    'off-the-board': 'A ship must lie wholly on the board.',
    'ships-overlap': 'Two ships can’t share a square.',
    'wrong-phase': 'Both fleets are placed before the first shot.',
  },
  describe({ kind, before: { state }, after }, names) {
    if (kind !== 'play' || state.phase !== 'answer') return undefined;
    const seat = state.mover;
    const short = `${squareName(state.target)} ${after.state.shots[seat][state.target]}`;
    return { seat, short, spoken: `${names[seat]} fires: ${short}.` };
  },
});
