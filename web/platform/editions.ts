import { manifest } from 'virtual:countersign/manifest';
import { type EditionName, earlierEdition, isNamedBy, mayHaveKeys } from '../../channel/index.ts';

/** The name under which the catalogue has the edition that these terms name. */
export function titleNameOf(terms: EditionName): string {
  return earlierEdition(manifest, terms)?.id ?? terms.game;
}

/** For a transcript: the edition that it names, or else each whose keys fit, from the newest back. */
export function possibleTitleNames(terms: EditionName): string[] {
  const newest = Object.entries(manifest.games).map(([game, edition]) => ({ ...edition, game, id: game }));
  const editions = [...newest, ...(manifest.editions ?? [])].filter(({ game }) => game === terms.game);
  // The catalogue says that there is no such game.
  if (editions.length === 0) return [terms.game];
  const named = editions.find((edition) => isNamedBy(edition, terms));
  const fitting = named ? [named] : editions.filter((edition) => mayHaveKeys(edition, terms));
  if (fitting.length > 0) return fitting.map(({ id }) => id);
  throw new Error(
    'This game was played with proving keys that this page lacks, perhaps newer ones. Reload it.',
  );
}

/** Whether the terms name an author's earlier build, which was never released. */
export function namesDraft(terms: EditionName): boolean {
  return earlierEdition(manifest, terms)?.isDraft ?? false;
}
