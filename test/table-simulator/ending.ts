// After a scenario's troubles, everything works again, and each table must come to its end.
import { has } from '../../src/index.ts';
import { checkBalances } from './audit.ts';
import { broken } from './broken.ts';

const DAY = 86_400;
/** Seconds to let pass at each further round in which nothing has happened. */
const PAUSES = [0, 25, 45, 290, 310, 8 * DAY, 60];
const ROUNDS = 600;

function comeBack(device) {
  Object.assign(device, { crashAfter: Infinity, isOffline: false, isDiskFull: false });
  device.purse.declines = false;
  for (const entry of device.unfinished) device.reopen(entry).post({ type: 'retry' });
}

function breakStandstill(tab) {
  if (tab.standing.actions.includes('claim')) tab.post({ type: 'claim' });
  // An offer that crossed a move leaves one seat with a signed Result. With no chain, only accepting it helps.
  for (const session of tab.sessions) {
    const { offer, seat } = session.view;
    if (session.terms.chainId === 0 && offer && !has(offer.seats, seat))
      session.handle({ type: 'offer', agrees: true });
  }
}

/** Plays on, and claims where the standing offers it, until all have finished or nothing more happens. */
function playOut(world, devices) {
  let idle = 0;
  for (let round = 0; round < ROUNDS; round++) {
    if (idle === PAUSES.length || devices.every(({ unfinished }) => unfinished.length === 0)) return;
    const { progress } = world;
    if (idle > 0) world.pass(PAUSES[idle]);
    if (idle === 1) {
      devices.forEach(comeBack);
      world.settleRooms(true);
    }
    world.flow();
    if (idle > 0 && world.progress === progress) for (const tab of world.tabs) breakStandstill(tab);
    checkBalances(world);
    idle = world.progress === progress ? idle + 1 : 0;
  }
  broken('ends', 'a table goes on for ever');
}

/** Why a table may stand still until its player gives it up. */
function excuseOf({ record, life, standing, world }) {
  const { views = [] } = life.phase;
  if (!record.start) return 'empty lobby';
  if (standing.away === 0 && !world.devices.some(({ isHostile }) => isHostile)) return undefined;
  if (record.proposal.stake === 0n && (record.proposal.chainId === 0 || standing.stage === 'opening'))
    return 'deserted';
  if (standing.outcome && record.proposal.stake === 0n) return 'unsettled';
  if (views.length === 0 || !views.every(({ hasConceded, phase }) => hasConceded || phase === 'out'))
    return undefined;
  if (record.proposal.stake === 0n || views.every(({ hasConceded }) => hasConceded)) return 'conceded';
  // It has signed no later state, so it can't dispute without upsetting a game that may still be going on.
  return views.some(({ dispute }) => dispute) ? undefined : 'out with a share';
}

/** Returns the tables that stand still and rightly can't be deleted, since they may yet be paid. */
function giveUp(world, devices) {
  const waiting = [];
  for (const entry of devices.flatMap(({ unfinished }) => unfinished)) {
    const tab = entry.device.reopen(entry);
    const { stage, actions } = tab.standing;
    const excuse = excuseOf(tab);
    if (!excuse) broken('ends', `${entry.device.name}'s table stands still at "${stage}"`);
    if (excuse === 'out with a share') waiting.push(entry);
    else if (!actions.includes('delete'))
      broken('ends', `a table that is "${excuse}" at "${stage}" can't be deleted`);
    world.seen.add(excuse);
    entry.isWrittenOff = excuse === 'conceded';
    tab.post({ type: 'delete' });
  }
  return waiting;
}

/** Ends the tables of all who have not left for good. */
export function endTables(world) {
  const devices = world.devices.filter(({ isGone }) => !isGone);
  for (const file of world.files.splice(0)) {
    const taker = devices.findLast(({ isHostile }) => !isHostile);
    if (taker) taker.import(file);
    else world.files.push(file);
  }
  devices.forEach(comeBack);
  world.settleRooms(true);
  const honest = devices.filter(({ isHostile }) => !isHostile);
  playOut(world, devices);
  const waiting = giveUp(world, honest);
  playOut(world, honest);
  const left = honest.flatMap(({ unfinished }) => unfinished).find((entry) => !waiting.includes(entry));
  if (left) broken('ends', `${left.device.name}'s table is still "${left.summary.standing.stage}"`);
}
