// What must hold of every standing that a tab shows.
import { alarmOf, badgeOf } from '../../channel/display/list-words.ts';
import { describeStanding } from '../../channel/display/standing-words.ts';
import { transition as seatTransition } from '../../channel/protocol/transition.ts';
import { drive } from '../../channel/session/cryptography.ts';
import { transition } from '../../channel/table/life/transition.ts';
import { broken, textOf } from './broken.ts';

const REQUESTS = ['accept', 'leave', 'delete', 'undo', 'claim', 'rematch', 'export'];
const SEAT_REQUESTS = {
  resign: { type: 'resign' },
  abort: { type: 'offer', agrees: true },
  draw: { type: 'offer', agrees: true },
};

function checkOffers({ life, standing, sessions, world, key }) {
  const { phase } = life;
  // A table that is closed or on its way out takes nothing new; the list deletes a closed one.
  if (['stopped', 'leaving', 'halting'].includes(phase.name)) return;
  const held = { entry: { key } };
  for (const type of REQUESTS) {
    const isTaken = transition(life, { type, held, turn: 0 }, life.now).effects[0]?.type !== 'refused';
    if (isTaken === standing.actions.includes(type)) continue;
    broken(
      'offers',
      `"${type}" is ${isTaken ? 'taken but not offered' : 'offered but refused'} in "${phase.name}"`,
    );
  }
  if (!phase.views?.every((view, index) => view === sessions[index].shown)) return;
  for (const action of standing.actions.filter((offered) => offered in SEAT_REQUESTS)) {
    const takes = ({ channel, answer }) =>
      drive(seatTransition(channel, SEAT_REQUESTS[action]), answer).effects[0]?.type !== 'refused';
    if (!sessions.some(takes)) broken('offers', `"${action}" is offered, and no seat takes it`);
  }
  world.seen.add(standing.stage);
  if (standing.outOfTime) world.seen.add('out of time');
}

function checkWords(standing, now) {
  let words;
  try {
    words = textOf([describeStanding(standing, { now }), badgeOf(standing, now), alarmOf(standing)]);
  } catch (error) {
    broken('words', `"${standing.stage}" can't be worded: ${error.message}`);
  }
  if (/undefined|NaN|Infinity|\[object/.test(words)) broken('words', words);
}

/** `said` outlives the tab, and moves with the seat. */
function checkFinal({ entry, life, standing: { outcome, money, stage } }) {
  entry.said ??= {};
  const { said } = entry;
  const facts = { outcome, payouts: money?.payouts, isPaid: money?.place === 'paid' || undefined };
  for (const [name, fact] of Object.entries(facts)) {
    // Without open sessions a table may say nothing, since a crash can leave its summary behind the times.
    if (fact === said[name] || (!fact && (!life.phase.views || stage === 'leaving'))) continue;
    if (said[name] && textOf(fact) !== textOf(said[name]))
      broken('final', `${name} was ${textOf(said[name])}, and at "${stage}" is ${textOf(fact)}`);
    said[name] = fact;
  }
  if (life.phase.views) said.hasConceded = life.phase.views.every(({ hasConceded }) => hasConceded);
  if (money) said.payee = money.fixedPayout ?? entry.device.purse.address;
}

export function checkStanding(tab) {
  const { standing, life } = tab;
  if (tab.entry?.holder === tab) checkFinal(tab);
  const { stage, actions, awaited, awaitedFor, toChoose, away, resigned, risk, deadline, money } = standing;
  const { offer, expected, trouble, rematch } = standing;
  // The rest is slow, so it is done only when the standing reads differently.
  const gist = [
    [life.phase.name, stage, actions, awaited, awaitedFor, toChoose, away, resigned, risk, rematch, trouble],
    [deadline?.brings, money?.place, offer?.seats, expected?.unsigned],
  ].join();
  if (gist === tab.gist) return;
  tab.gist = gist;
  checkWords(standing, life.now);
  checkOffers(tab);
}
