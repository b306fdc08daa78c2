import { ClientError } from '../model/client-error.ts';
import { formatLink, parseLink } from '../model/share-link.ts';
import { type StartedRecord, seatIn, seatsHeld, type TableRecord } from '../model/table-record.ts';
import { rematchChange } from '../table/life/checks.ts';
import type { Client, Table, TablePlan } from './types.ts';

/** The plan of a table like this one, as this client would host it. */
export function planOf(record: TableRecord): TablePlan & { readonly name: readonly string[] } {
  const { proposal, lobby, guest, start, meeting } = record;
  const { game, options, stake, chainId, refuteWindow, moveWindow, clock } = proposal;
  const mine = seatsHeld(record);
  const occupants = lobby?.seats ?? guest?.seats ?? [];
  return {
    game,
    options,
    stake,
    clock,
    chain: chainId !== 0,
    windows: { refuteWindow, moveWindow },
    pasted: meeting?.pasted,
    seats: occupants.map((occupant, seat) => (mine.includes(seat) ? 'me' : (occupant?.level ?? 'open'))),
    name: occupants.map((_, seat) => start?.terms.seats[seat].name ?? ''),
  };
}

function hostRematch(client: Client, record: StartedRecord): Promise<Table> {
  const plan = planOf(record);
  const movedRound = <Item>(bySeat: readonly Item[]): Item[] => [...bySeat.slice(-1), ...bySeat.slice(0, -1)];
  return client.host({ ...plan, seats: movedRound(plan.seats), name: movedRound(plan.name) });
}

async function joinRematch(client: Client, record: StartedRecord, secret: Uint8Array): Promise<Table> {
  const [held] = record.held;
  const next = await client.open(formatLink({ kind: 'play', secret, server: record.server?.url }));
  try {
    const { phase, proposal, seats } = await next.until((state) => state.phase !== 'searching');
    if (phase !== 'invited' || !proposal) return next;
    const changed =
      seats.length === record.start.terms.seats.length
        ? rematchChange(record.proposal, proposal)
        : 'number of seats';
    if (changed)
      throw new ClientError('refused', `The host's rematch changes the ${changed}, so it was not accepted.`);
    await next.accept(held.entry.name, { seat: (seatIn(record, held) + 1) % seats.length, bot: held.bot });
    return next;
  } catch (error) {
    await next.close();
    throw error;
  }
}

/** The same game with the seats moved round by one. A guest takes it only on the same terms. */
export async function openRematch(
  client: Client,
  record: StartedRecord,
  invitation?: Uint8Array,
): Promise<{ table: Table; secret?: Uint8Array }> {
  const table = await (invitation ? joinRematch(client, record, invitation) : hostRematch(client, record));
  const { link } = table.state;
  return { table, secret: link ? parseLink(link).secret : undefined };
}
