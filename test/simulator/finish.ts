import { statusOf } from '../../channel/protocol/status.ts';
import { has, only } from '../../src/index.ts';
import { broken } from './promises.ts';

const ROUNDS = 250;
/** A status and its answer take two, and a visit by mail to act on that takes a third. */
const QUIET_ROUNDS = 3;

function isDone({ promises, match }, { channel, seat }) {
  if (!promises.watched(seat) || channel.saved.closing) return true;
  return match.terms.stake === 0n && statusOf(channel).outcome !== undefined;
}

/** Honest seats that all come back need no help, unless they have signed endings or put-outs that don't agree. */
function checkStandstill(world, stuck) {
  const isCrossed = world.isSplit || world.clients.some(({ channel: { saved } }) => saved.result);
  if (!world.coalition && !isCrossed && statusOf(stuck.channel).phase === 'playing')
    broken(3, stuck.seat, 'the game stands still although every seat is honest and comes back');
}

/** With no stake, a seat that is kept waiting goes on without those who keep it. */
function putOutTheLate(world, client, quiet) {
  const { waitingFor, wish } = statusOf(client.channel);
  // The coalition need not agree to anything, so in the end it goes too.
  const seats = (waitingFor | (quiet > 2 * QUIET_ROUNDS ? world.coalition : 0)) & ~only(client.seat);
  if (seats & ~wish) world.request(client, { type: 'put-out', seats });
}

/** Lets the honest seats finish, while the coalition plays on or falls silent. */
export function finish(world, isSilent, secondsPerRound) {
  const { clients, chain } = world;
  for (const client of clients) {
    const isMuted = has(world.coalition, client.seat) && (isSilent || client.isMuted);
    Object.assign(client, { crashAfter: Infinity, isMuted });
  }
  let quiet = 0;
  for (let round = 0; round < ROUNDS && !clients.every((client) => isDone(world, client)); round++) {
    const [mined, writes] = [chain.history.length, world.promises.writes];
    for (const client of clients) client.attend();
    if (round % 4 === 0 || quiet > 0) for (const client of clients) client.handle({ type: 'tick' });
    do world.flow(round);
    while (world.network.length > 0);
    quiet = world.promises.writes === writes ? quiet + 1 : 0;
    const stuck = quiet >= QUIET_ROUNDS ? clients.filter((client) => !isDone(world, client)) : [];
    for (const client of stuck) checkStandstill(world, client);
    if (world.match.terms.stake === 0n) for (const client of stuck) putOutTheLate(world, client, quiet);
    // By mail, time would let a dispute hide a letter that lacks something.
    const mayPass = !world.isByMail || quiet >= QUIET_ROUNDS || chain.view.dispute;
    if (chain.history.length === mined && mayPass) world.passTime(secondsPerRound);
  }
  world.promises.checkEnd();
}
