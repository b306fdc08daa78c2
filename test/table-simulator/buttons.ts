// Everything that a player can press at an open table, whether or not its standing offers it.
import { has } from '../../src/index.ts';

export function accept(tab, seat) {
  const { proposal = { chainId: 0 } } = tab.life.phase;
  return tab.post({ type: 'accept', held: tab.device.newSeat(proposal, undefined, tab.key), seat });
}

function askSession(tab, variant, event) {
  const { mine } = tab.standing;
  const people = tab.sessions.filter(({ seat, view }) => mine.includes(seat) && !has(view.out, seat));
  people[variant % people.length]?.handle(event);
}

export function press(tab, button, variant) {
  const seat = variant % 4;
  switch (button) {
    case 'accept':
      return accept(tab, variant % 3 === 0 ? seat : undefined);
    case 'add-bot':
      return tab.record && tab.post({ type: button, seat, held: tab.device.newSeat(tab.record.proposal, 1) });
    case 'resign':
      return askSession(tab, variant, { type: button });
    case 'offer':
      return askSession(tab, variant >> 3, { type: button, agrees: variant % 8 > 0 });
    default:
      return tab.post({ type: button, seat });
  }
}

/** What a player does who wants the game played. */
export function goAlong(tab) {
  const { phase } = tab.life;
  if (phase.name === 'invited') accept(tab);
  if (phase.name === 'hosting' && !phase.mayStart) tab.post({ type: 'start' });
}
