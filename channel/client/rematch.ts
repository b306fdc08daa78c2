import { ClientError } from '../model/client-error.ts';
import { formatLink, parseLink } from '../model/share-link.ts';
import { type Lobby, type StartedRecord, seatIn } from '../model/table-record.ts';
import { rematchChange } from '../table/life/checks.ts';
import type { Client, Table } from './types.ts';

function hostRematch(client: Client, { proposal }: StartedRecord, lobby: Lobby): Promise<Table> {
  const { game, options, stake, chainId, refuteWindow, moveWindow } = proposal;
  const moved = lobby.seats.map((_, seat) => lobby.seats.at(seat - 1));
  const seats = moved.map((occupant) => (occupant?.kind === 'host' ? 'me' : (occupant?.level ?? 'open')));
  const name = moved.map((occupant) => occupant?.entry.name ?? '');
  return client.host({
    game,
    options,
    stake,
    chain: chainId !== 0,
    windows: { refuteWindow, moveWindow },
    seats,
    name,
  });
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
  const table = await (invitation
    ? joinRematch(client, record, invitation)
    : hostRematch(client, record, record.lobby as Lobby));
  const { link } = table.state;
  return { table, secret: link ? parseLink(link).secret : undefined };
}
