import {
  LogVerifier,
  readTranscript,
  survivingEntries,
  type Transcript,
  underFirstThatFits,
  webEd25519,
} from '../../channel/index.ts';
import { GameFile } from '../../src/files.ts';
import { secureEntropy } from '../../src/index.ts';
import { loadKit, loadTitle, partsOf, type Title } from '../platform/catalogue.ts';
import { possibleTitleNames } from '../platform/editions.ts';
import { loadProver } from '../platform/load-prover.ts';
import { type Recording, recordingOfLog, recordingOfNotation } from './recording.ts';

export interface Imported {
  readonly recordings: readonly Recording[];
  readonly note: string;
}

/** A longer list is no use in a menu, and would keep the page busy. */
const MOST_GAMES = 500;
const CBOR_MAP = 5;

async function importGames(title: Title, bytes: Uint8Array): Promise<Imported> {
  const notation = await partsOf(title.name).notation();
  const recordings: Recording[] = [];
  for (const game of new GameFile([bytes]).replay(notation.default, secureEntropy)) {
    if (recordings.length === MOST_GAMES)
      return { recordings, note: `These are the first ${MOST_GAMES} games.` };
    recordings.push(recordingOfNotation(title, game));
  }
  if (recordings.length === 0)
    throw new Error('There is no game in that. Paste its moves, or choose another file.');
  return { recordings, note: 'Replayed by the rules.' };
}

export function importNotation(title: Title, text: string): Promise<Imported> {
  return importGames(title, new TextEncoder().encode(text));
}

async function importTranscript(name: string, { terms, entries }: Transcript): Promise<Imported> {
  const [title, kit, ed25519] = await Promise.all([loadTitle(name), loadKit(name), webEd25519()]);
  const proofs = Object.keys(kit.game.circuits).length > 0 ? await loadProver(name) : undefined;
  const verifier = await LogVerifier.create({ game: kit.game, terms, ed25519, proofs });
  await verifier.add(survivingEntries(entries));
  const unattested =
    verifier.onChain > 0 ? ' Steps that were taken on chain are checked by the rules only.' : '';
  return {
    recordings: [recordingOfLog(title, kit, terms, entries)],
    note: `Every move and signature checks out.${unattested}`,
  };
}

/** A transcript names its own game. Any other file is read as the notation of `title`. */
export async function importFile(title: Title, bytes: Uint8Array): Promise<Imported> {
  // No text starts with such a byte.
  if (bytes[0] >> 5 !== CBOR_MAP) return importGames(title, bytes);
  const transcript = readTranscript(bytes);
  return underFirstThatFits(possibleTitleNames(transcript.terms), (name) =>
    importTranscript(name, transcript),
  );
}
