// The runner's slow work. A job has its effect at one moment, and its table hears of that at a later one.
import { ClientError } from '../../channel/model/client-error.ts';
import { followsSeat, seatIn } from '../../channel/model/table-record.ts';
import { refusal } from '../../channel/table/life/checks.ts';
import { deadlineFault, fundingSeconds } from '../../channel/table/life/funding-time.ts';
import { Session } from './session.ts';

const WORK = {
  vet() {},
  load() {},
  draft({ world }, { record: { proposal, lobby, held } }) {
    const seats = lobby.seats.map(({ entry }) => entry);
    const fundingDeadline = proposal.chainId === 0 ? 0 : world.seconds + fundingSeconds(proposal).offered;
    const isVouched = ({ key }) => held.slice(1).some(({ entry }) => entry.key === key);
    const heldByHost = seats.map((seat) => (isVouched(seat) ? new Uint8Array(64) : undefined));
    const terms = { ...proposal, nonce: world.unique(32), fundingDeadline, seats };
    return { start: { terms, heldByHost, watchSalt: new Uint8Array(16) } };
  },
  check({ world }, { start }) {
    const fault = deadlineFault(start.terms, world.seconds);
    if (fault) throw refusal(fault);
  },
  /** With `isCut`, only the first account is paid. */
  fund(tab, { record }, isCut) {
    const { world, device } = tab;
    // Assumed of the runner: a payment that lands after another tab has deleted the table would be lost.
    if (tab.leaseFault()) throw tab.leaseFault();
    for (const held of record.held.slice(0, isCut ? 1 : undefined))
      world.ledger.ensureReserve(device.purse, record.start.terms, seatIn(record, held));
  },
  reserve: (tab, job, isCut) => WORK.fund(tab, job, isCut),
  join(tab, { record }) {
    const { disks } = tab.entry;
    const seats = record.held.map((held) => seatIn(record, held)).sort();
    for (const seat of seats) disks[seat] ??= { secrets: new Map() };
    for (const session of tab.sessions) session.isOpen = false;
    tab.sessions = seats.map((seat) => new Session(tab, seat, disks[seat]));
    for (const session of tab.sessions) session.seeRoutes();
    return { views: tab.sessions.map(({ view }) => view) };
  },
  halt({ sessions }) {
    for (const session of sessions) session.isOpen = false;
    return { views: sessions.map(({ view }) => view) };
  },
  sweep({ world: { ledger }, device }, { record }, isCut) {
    for (const held of record.held.slice(0, isCut ? 1 : undefined)) {
      const { account, payout } = held.entry;
      ledger.move(account, followsSeat(held) ? device.purse.address : payout, ledger.balanceOf(account));
    }
  },
  rematch({ world, device }, { record, invitation }) {
    world.seen.add('rematch');
    if (invitation) {
      const tab = device.openLink(world.rooms.find(({ secret }) => secret === invitation));
      return { next: { id: tab.key, secret: invitation } };
    }
    const { seats } = record.lobby;
    const kinds = seats.map(
      (_, seat) => ({ host: 'me', guest: 'open', bot: 'bot' })[seats.at(seat - 1).kind],
    );
    const { id, meeting } = device.host(record.proposal, kinds);
    return { next: { id, secret: meeting?.secret } };
  },
};

const NEEDS_SERVER = ['vet', 'load', 'draft', 'check', 'fund', 'reserve', 'sweep', 'rematch'];

/** Lets the job have its effect, once. With `fails`, the server goes away before the job is through. */
export function work(tab, running, fails = false) {
  if (running.ending || !tab.survives()) return;
  const { job } = running.job;
  const unreachable = () => new ClientError('unreachable', 'The server does not answer.');
  const isCut = fails && NEEDS_SERVER.includes(job);
  try {
    if (NEEDS_SERVER.includes(job) && (tab.device.isOffline || (isCut && job === 'rematch')))
      throw unreachable();
    const done = WORK[job](tab, running.job, isCut);
    if (isCut) throw unreachable();
    running.ending = { type: 'done', job, ...done };
  } catch (error) {
    if (!(error instanceof ClientError)) throw error;
    running.ending = { type: 'failed', job, error };
  }
}

export function finish(tab, running, fails = false) {
  work(tab, running, fails);
  if (!tab.survives()) return;
  tab.jobs = tab.jobs.filter((other) => other !== running);
  tab.post(running.ending);
  tab.showViews();
}
