// Which edition of a game some terms name. It loads no chain library, since `verify` needs it.
import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import type { Hex } from 'viem';
import { withDeltas } from '../../src/proving/table-keys/key-chain.ts';
import type { Edition, GameManifest, Manifest } from './manifest.ts';
import type { Terms } from './terms.ts';

export type EditionName = Pick<Terms, 'game' | 'referee' | 'keyHashes' | 'deltas'>;

/** Of the build's keys, or with `deltas` of the keys that a table has made from them. */
export function keyHashesOf(keys: readonly Hex[], deltas?: readonly Hex[]): Hex[] {
  return withDeltas(keys, deltas).map((key): Hex => `0x${bytesToHex(keccak_256(hexToBytes(key.slice(2))))}`);
}

function hasKeys({ keys }: Pick<GameManifest, 'keys'>, { keyHashes, deltas }: EditionName): boolean {
  return `${keyHashesOf(keys, deltas)}` === `${keyHashes}`.toLowerCase();
}

/** Whether these keys can be those of the terms. A game that was played with no lobby names none. */
export function mayHaveKeys(edition: Pick<GameManifest, 'keys'>, terms: EditionName): boolean {
  return terms.keyHashes.length === 0 || hasKeys(edition, terms);
}

export function isNamedBy(edition: GameManifest, terms: EditionName): boolean {
  return edition.referee.address.toLowerCase() === terms.referee.toLowerCase() && hasKeys(edition, terms);
}

export function newestEdition({ games }: Manifest, game: string): GameManifest | undefined {
  return Object.hasOwn(games, game) ? games[game] : undefined;
}

/** Undefined where the terms name the newest edition, or one that this build lacks. */
export function earlierEdition({ editions = [] }: Manifest, terms: EditionName): Edition | undefined {
  return editions.find((edition) => edition.game === terms.game && isNamedBy(edition, terms));
}

/** The manifest as it was while the edition that the terms name was the newest. */
export function manifestFor(manifest: Manifest, terms: EditionName): Manifest {
  const earlier = earlierEdition(manifest, terms);
  return earlier ? { ...manifest, games: { [terms.game]: earlier }, editions: [] } : manifest;
}

/** The verifying keys of the edition that the terms name, with the table's own deltas if it has any. */
export function verifyingKeysFor(manifest: Manifest, terms: EditionName): Hex[] {
  return withDeltas(newestEdition(manifestFor(manifest, terms), terms.game)?.keys ?? [], terms.deltas);
}
