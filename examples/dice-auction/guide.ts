import { defineGuide } from 'countersign';
import game from './rules.ts';

export default defineGuide(game, {
  tagline: 'Bid in secret for the dice. Every coin that you bid is spent.',
  sheet: [
    {
      heading: 'Bid',
      text: 'Two dice are rolled, and everyone makes a sealed bid from a purse of 15 coins.',
    },
    {
      heading: 'Pay',
      text: 'Every bid is spent. The highest scores the pips; a tie for the highest scores nothing.',
    },
    { heading: 'Win', text: 'After five rounds, the most points win.' },
  ],
  reasons: { 'too-few-coins': 'You don’t have that many coins.' },
});
