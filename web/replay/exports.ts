import type { LogEntry, Session, Terms } from '../../channel/index.ts';
import {
  accessOf,
  DEVNET_ID,
  parseLink,
  serverOfLink,
  type Table,
  writeTranscript,
  writeWatchFile,
} from '../../channel/index.ts';
import { pageServer } from '../platform/client.ts';
import { saveFile } from '../ui/save-file.ts';

export function saveTranscript(id: string, terms: Terms, entries: readonly LogEntry[]): void {
  saveFile(`${terms.game}-${id}.cbor`, writeTranscript({ terms, entries }));
}

export async function saveWatchFile({ id, state }: Table, session: Session): Promise<void> {
  const { terms } = session.record;
  const link = state.link ? parseLink(state.link) : undefined;
  // Only a devnet is read through the link's server.
  const server =
    link && terms.chainId === DEVNET_ID ? await serverOfLink(link, await pageServer()) : await pageServer();
  const chain = server && accessOf(server);
  if (!chain) throw new Error('The game’s server is not answering. Try again when it is back.');
  saveFile(`${terms.game}-${id}.watch`, writeWatchFile({ terms, entries: await session.log() }, chain));
}
