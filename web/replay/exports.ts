import { findServer } from '../../channel/client/server.ts';
import { parseLink } from '../../channel/network/link.ts';
import type { LogEntry } from '../../channel/protocol/log.ts';
import type { Session } from '../../channel/session/session.ts';
import type { Terms } from '../../channel/terms.ts';
import { writeTranscript, writeWatchFile } from '../../channel/transcript/format.ts';
import { chainOf } from '../chain-of.ts';
import { pageServer } from '../client.ts';
import { saveFile } from '../ui/save-file.ts';

export function saveTranscript(id: string, terms: Terms, entries: readonly LogEntry[]): void {
  saveFile(`${terms.game}-${id}.cbor`, writeTranscript({ terms, entries }));
}

export async function saveWatchFile(id: string, session: Session): Promise<void> {
  const { terms, link } = session.record;
  const host = link ? parseLink(link) : undefined;
  const chain = chainOf(await (host?.server ? findServer(host.server, host.secret) : pageServer()));
  if (!chain) throw new Error('The game’s server is not answering. Try again when it is back.');
  saveFile(`${terms.game}-${id}.watch`, writeWatchFile({ terms, entries: await session.log() }, chain));
}
