import type { Terms } from '../../channel/model/terms.ts';
import type { LogEntry } from '../../channel/protocol/log.ts';
import type { Session } from '../../channel/session/session.ts';
import { writeTranscript, writeWatchFile } from '../../channel/transcript/format.ts';
import { chainOf } from '../platform/chain-of.ts';
import { pageServer } from '../platform/client.ts';
import { saveFile } from '../ui/save-file.ts';

export function saveTranscript(id: string, terms: Terms, entries: readonly LogEntry[]): void {
  saveFile(`${terms.game}-${id}.cbor`, writeTranscript({ terms, entries }));
}

export async function saveWatchFile(id: string, session: Session): Promise<void> {
  const { terms } = session.record;
  const chain = chainOf(await pageServer());
  if (!chain) throw new Error('The game’s server is not answering. Try again when it is back.');
  saveFile(`${terms.game}-${id}.watch`, writeWatchFile({ terms, entries: await session.log() }, chain));
}
