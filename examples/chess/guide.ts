import { defineGuide } from 'countersign';
import game from './rules.ts';

const SIDES = [
  { name: 'White', colour: '#fffaf0' },
  { name: 'Black', colour: '#24201c' },
];

export default defineGuide(game, {
  tagline: 'The whole game, with a referee that knows every rule.',
  sheet: [
    { heading: 'Move', text: 'Pick a piece, and then where it goes. To castle, move the king two squares.' },
    { heading: 'Win', text: 'Checkmate the other king.' },
    {
      heading: 'Draw',
      text: 'Stalemate, a third repetition, fifty moves with no capture or pawn move, and too few pieces to mate all draw at once.',
    },
  ],
  reasons: {
    'not-your-piece': 'You have no piece there.',
    'out-of-reach': 'That piece can’t go there.',
    'wrong-promotion': 'A pawn is promoted on the last rank, and only there.',
    'king-in-check': 'Your king would be in check.',
  },
  seat: (seat) => SIDES[seat],
  leads: { clear: 4, name: (lead) => (lead === 1 ? 'a pawn' : `${lead} pawns`) },
  hints: {
    // The variation selector keeps phones from drawing the pawn as an emoji.
    glyphs: { pawn: '♟\uFE0E', knight: '♞', bishop: '♝', rook: '♜', queen: '♛', king: '♚' },
    squareName: (square) => `${'abcdefgh'[square % 8]}${Math.floor(square / 8) + 1}`,
    facesSeats: true,
    isChequered: true,
    leaveOut: ['mover', 'castling', 'enPassant', 'history'],
  },
});
