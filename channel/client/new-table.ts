import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { hexToBytes } from 'viem';
import { type Options, resolveOptions } from '../../src/index.ts';
import { ClientError } from '../model/client-error.ts';
import { DEVNET_ID } from '../model/limits.ts';
import { botName } from '../model/names.ts';
import { type Proposal, WINDOWS } from '../model/proposal.ts';
import { linkSecret, SECRET_BYTES } from '../model/share-link.ts';
import {
  firstVersionFor,
  type HeldSeat,
  type Meeting,
  type Occupant,
  type TableRecord,
} from '../model/table-record.ts';
import { contractsOf, proposalFault } from '../table/life/checks.ts';
import type { Platform, Venue } from '../table/platform.ts';
import { newHeldSeat } from '../table/runner/accounts.ts';
import { NEEDS_WEBRTC } from '../table/runner/carriers.ts';
import { preludeOf } from './prelude.ts';
import { serverToday } from './server.ts';
import type { TablePlan } from './types.ts';
import { venueAt } from './venue.ts';

let lastIdTime = 0;

/** The time comes first, so that ids sort by age. */
export function newGameId(): string {
  lastIdTime = Math.max(Date.now(), lastIdTime + 1);
  return lastIdTime.toString(16).padStart(12, '0') + bytesToHex(randomBytes(4));
}

/** A game with no stake uses only a devnet, where gas is free. */
function usesChain({ chain, clock, stake = 0n }: TablePlan, isRelayed: boolean, chainId?: number): boolean {
  if (stake > 0n) return chain ?? true;
  if (chainId === undefined) return chain ?? false;
  return chainId === DEVNET_ID && (chain ?? (isRelayed && !clock));
}

function planFault({ server, Peer }: Platform, plan: TablePlan, hasChain: boolean): string | undefined {
  const open = plan.seats.filter((seat) => seat === 'open').length;
  if (open === plan.seats.length) return 'The host holds at least one seat. Take one, or give one to a bot.';
  if (hasChain && !server?.config.chain)
    return 'There is no chain here. Play with no stake, or use a server that has one.';
  if (!plan.pasted)
    return open > 0 && !server ? 'There is no server to meet at. Invite by copy and paste.' : undefined;
  if (plan.seats.length !== 2 || open !== 1 || hasChain)
    return 'A game by copy and paste has two seats, one open, and no chain.';
  return Peer ? undefined : NEEDS_WEBRTC;
}

export async function proposalOf(
  platform: Platform,
  plan: Omit<TablePlan, 'name'>,
  chainId: number,
): Promise<Proposal> {
  const { manifest } = platform;
  const { game } = await platform.loadKit(plan.game);
  let options: Options;
  try {
    options = resolveOptions(game.options, plan.options);
  } catch (cause) {
    throw new ClientError('usage', (cause as Error).message, { cause });
  }
  const { windows = 'live', stake = 0n, clock } = plan;
  const { refuteWindow, moveWindow } = typeof windows === 'string' ? WINDOWS[windows] : windows;
  const contracts = contractsOf(manifest, game.name);
  const proposal = {
    version: 1,
    game: game.name,
    options,
    chainId,
    ...contracts,
    refuteWindow,
    moveWindow,
    ...(clock && { clock: { base: clock.base, increment: clock.increment } }),
    stake,
  } as const;
  const fault = proposalFault(proposal, plan.seats.length, {
    game,
    manifest,
    chainId,
    isLocal: !plan.seats.includes('open'),
  });
  if (fault) throw new ClientError('usage', fault);
  return proposal;
}

function newMeeting({ entry }: HeldSeat, pasted: boolean): Meeting {
  const salt = randomBytes(SECRET_BYTES);
  return { secret: linkSecret('play', hexToBytes(entry.key), salt), salt, hostKey: entry.key, pasted };
}

/** The record of a table that this client hosts. */
export async function newTable(
  platform: Platform,
  plan: TablePlan,
): Promise<{ record: TableRecord; venue: Venue }> {
  const { name, pasted = false, manualStart = false } = plan;
  const isShared = plan.seats.includes('open');
  const isRelayed = isShared && !pasted;
  const hasChain = usesChain(plan, isRelayed, platform.server?.config.chain?.id);
  const fault = planFault(platform, plan, hasChain);
  if (fault) throw new ClientError('usage', fault);
  const own = isRelayed || hasChain ? platform.server : undefined;
  const venue = venueAt(platform, own && (await serverToday(own)));
  const ledger = hasChain ? venue.ledger : undefined;
  const proposal = await proposalOf(platform, plan, ledger?.access.id ?? 0);
  await ledger?.chain.checkDeployment(platform.manifest, proposal.game, proposal.chainId);
  const prelude =
    plan.prelude && preludeOf(await platform.loadKit(plan.game), plan, proposal.options, hasChain);
  const people: HeldSeat[] = [];
  const bots: HeldSeat[] = [];
  const seats: (Occupant | undefined)[] = plan.seats.map(() => undefined);
  for (const [seat, kind] of plan.seats.entries()) {
    if (kind === 'open') continue;
    const player =
      kind === 'me'
        ? { name: typeof name === 'string' ? name : (name[seat] ?? '') }
        : {
            name: botName(
              kind,
              seats.map((occupant) => occupant?.entry.name),
            ),
            bot: kind,
          };
    const held = await newHeldSeat(platform, ledger, player);
    (held.bot ? bots : people).push(held);
    seats[seat] = { kind: held.bot ? 'bot' : 'host', entry: held.entry, level: held.bot };
  }
  const held = [...people, ...bots];
  const meeting = isShared ? newMeeting(held[0], pasted) : undefined;
  const lobby = { seats, removed: [], manualStart: manualStart && isShared };
  const { server } = venue;
  return {
    record: {
      version: firstVersionFor(proposal),
      id: newGameId(),
      created: Date.now(),
      proposal,
      held,
      meeting,
      lobby,
      server,
      prelude,
    },
    venue,
  };
}
