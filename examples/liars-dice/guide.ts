import { defineGuide } from 'countersign';
import game from './rules.ts';

export default defineGuide(game, {
  title: 'Liar’s dice',
  tagline: 'Bid on dice that you can’t see, and call a bluff.',
  sheet: [
    { heading: 'Throw', text: 'Only you see your dice. Once you have lost some, only the first ones count.' },
    {
      heading: 'Bid',
      text: 'Say how many of all the dice show a face. Each bid has more dice, or a higher face.',
    },
    {
      heading: 'Call',
      text: 'Or call the last bid a lie. All show their dice, and whoever was wrong loses one.',
    },
  ],
  reasons: {
    'no-bid': 'There is no bid to call yet.',
    'too-many': 'There aren’t that many dice.',
    'too-low': 'Bid more dice, or as many with a higher face.',
  },
  score: ({ left }, seats) => left.slice(0, seats),
  hints: { leaveOut: ['seats'] },
});
