// Where the money is, against what the standings have said of it.
import { seatIn } from '../../channel/model/table-record.ts';
import { isOver } from '../../src/engine/steps.ts';
import { has } from '../../src/index.ts';
import { broken, textOf } from './broken.ts';
import { PURSE } from './ledger.ts';

const chainOf = ({ device, record }) => device.world.ledger.chainOf(record.start.terms);

/** The tables that hold their seats' keys, or did when they were deleted. */
const lastCopies = ({ started }) => started.filter(({ record }) => !record.away);

/** Whether it was deleted with the pot signed away, which no other seat has heard. The rules may then still pay it. */
function hasConcededUnheard({ isDeleted, disks, said, record, device }) {
  if (!isDeleted || !said?.hasConceded) return false;
  const others = device.world.started.filter(
    (other) => other.disks !== disks && other.record.start.terms.nonce === record.start.terms.nonce,
  );
  const hasResult = (disk) => disk.saved?.result !== undefined;
  const holdsItsWord = (disk) => disks.some((_, seat) => disk.saved?.result?.signatures[seat]);
  return disks.some(hasResult) && !others.some((other) => other.disks.some(holdsItsWord));
}

/** A seat that gave up on the others for good can't collect what their return brings it. */
const isWrittenOff = (entry) => entry.isWrittenOff || hasConcededUnheard(entry);

export function checkBalances(world) {
  const { ledger } = world;
  let total = 0n;
  for (const wei of ledger.balances.values()) total += wei;
  if (total !== ledger.minted) broken('money', `there are ${total} wei of ${ledger.minted}`);
  for (const entry of lastCopies(world)) {
    const { record, isDeleted, device } = entry;
    if (isWrittenOff(entry)) continue;
    // What a hostile seat has paid in for others was never theirs.
    if ((!isDeleted && !record.swept) || chainOf(entry).hasGift) continue;
    for (const { account } of record.held.map((held) => held.entry)) {
      const wei = ledger.balanceOf(account);
      if (wei > 0n) broken('money', `${wei} wei lie in an account that ${device.name} is done with`);
    }
  }
}

/** Called when a seat's transaction has been mined. */
export function checkOwnCall({ channel, seat, terms, world }, call) {
  if (!channel.saved.resigning) return;
  if (call.call === 'timeout') broken('resigned', `seat ${seat} resigned, and timed another out`);
  const payout = world.ledger.chainOf(terms).view.closing?.payouts[seat];
  const isAlone = world.started.every(({ disks }) =>
    disks.every((disk, other) => other === seat || !disk.saved?.resigning),
  );
  const wasOver = [channel.position, channel.pending?.after].some(
    (at) => at && isOver(channel.match.game, at),
  );
  if (payout && terms.game === 'nothing' && isAlone && !wasOver)
    broken('resigned', `seat ${seat} resigned, and got ${payout} wei by its own ${call.call}`);
}

/** Notes the seats that leave for good with a stake in the game, although their standing names no risk. */
export function noteLeaving(device) {
  const { world } = device;
  if (device.isHostile) return;
  for (const entry of device.unfinished) {
    const { record, holder } = entry;
    if (!holder || holder.standing.risk || !record.start || !record.meeting || !record.proposal.stake)
      continue;
    const { paid, closing } = chainOf(entry).view;
    const seats = record.held.map((held) => seatIn(record, held)).filter((seat) => has(paid, seat));
    if (!closing && seats.length > 0 && !chainOf(entry).hasGift)
      world.reassured ??= {
        at: world.step,
        terms: record.start.terms,
        seats,
        name: device.name,
        stage: holder.standing.stage,
      };
  }
}

function checkOutcome(entry) {
  const { outcome, payouts } = entry.said ?? {};
  const { view, hasGift, terms } = chainOf(entry);
  if (payouts && textOf(payouts) !== textOf(view.closing?.payouts))
    broken('final', `the standing paid ${textOf(payouts)}, and the chain ${textOf(view.closing?.payouts)}`);
  if (outcome?.kind === 'expired' && view.closing && !hasGift) broken('final', 'an expired game was played');
  if (outcome) entry.device.world.seen.add(`${outcome.kind}${terms.stake ? ' with a stake' : ''}`);
  else if (entry.record.calledOff) entry.device.world.seen.add('called off');
  if (hasGift && outcome?.kind === 'expired') entry.device.world.seen.add('paid for and never signed');
}

/** What a seat has won or lost, by its standing. One that gave up a running game was told that its stake is lost. */
function gainOf(entry, seat) {
  const { stake } = entry.record.proposal;
  const payouts = entry.said?.payouts;
  if (payouts) return payouts[seat] - stake;
  return entry.disks[seat]?.saved?.firm && entry.disks[seat].saved.funded ? -stake : 0n;
}

/** Once every table has ended. */
export function checkPurses(world) {
  const { ledger, devices } = world;
  const expected = new Map(devices.map(({ purse }) => [purse.address, PURSE]));
  const add = (address, wei) => expected.set(address, expected.get(address) + wei);
  for (const entry of lastCopies(world)) {
    const { record, device, said } = entry;
    checkOutcome(entry);
    for (const held of record.proposal.chainId === 0 ? [] : record.held) {
      const { account, payout } = held.entry;
      const payee = said?.payee ?? (payout === account ? device.purse.address : payout);
      const { paidIn, gas } = ledger.bookOf(account);
      for (const [payer, wei] of paidIn) {
        add(payer, -wei);
        add(payee, wei);
      }
      add(payee, gainOf(entry, seatIn(record, held)) - gas);
    }
  }
  const mayGain = (entry) => isWrittenOff(entry) || chainOf(entry).hasGift;
  const hasWindfall = lastCopies(world).some(mayGain);
  for (const { name, purse, isHostile } of devices) {
    const surplus = ledger.balanceOf(purse.address) - expected.get(purse.address);
    if (!isHostile && (surplus < 0n || (surplus > 0n && !hasWindfall)))
      broken('money', `${name}'s purse is off by ${surplus} wei from what the standings said`);
  }
  for (const { terms, hasGift } of ledger.chains.values()) {
    const wei = ledger.balanceOf(terms.nonce);
    const isGivenUp = lastCopies(world).every(
      ({ record, said }) => record.start.terms.nonce !== terms.nonce || (said.hasConceded && !said.outcome),
    );
    if (wei > 0n && !hasGift && !isGivenUp && !devices.some(({ isHostile }) => isHostile))
      broken('money', `${wei} wei are left in the adjudicator`);
  }
}
