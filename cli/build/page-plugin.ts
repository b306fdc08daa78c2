import { join } from 'node:path';
import type { Plugin } from 'vite';
import type { Manifest } from '../../channel/relay.ts';
import type { KeptEdition } from '../editions/kept.ts';
import { type GameFolder, type GamePart, gamePartFile } from '../games/load-game.ts';
import { PAGE_POLICY } from '../server/content-security-policy.ts';

export interface Compiled {
  readonly manifest: Manifest;
  readonly editions: readonly KeptEdition[];
}

export interface PageContents {
  readonly games: readonly GameFolder[];
  readonly compiled: Promise<Compiled>;
}

const quoted = JSON.stringify;

function loaders(source: GameFolder | KeptEdition, parts: readonly GamePart[]): string {
  const members = parts.flatMap((part) => {
    const file = gamePartFile(source, part);
    return file ? [`${part}: () => import(${quoted(file)})`] : [];
  });
  return members.join(', ');
}

/** A style sheet is given by its address, so that the page can take it out again. */
function editionSource(edition: KeptEdition, parts: readonly GamePart[]): string {
  const files = parts.includes('view') ? (['styles', 'circuits'] as const) : [];
  const addresses = files.flatMap((kind) =>
    edition[kind] ? [`${kind}: () => import(${quoted(`${join(edition.folder, edition[kind])}?url`)})`] : [],
  );
  return `${quoted(edition.id)}: { parts: { ${loaders(edition, parts)} }, ${addresses.join(', ')} }`;
}

/** Gives the page its build as two modules (web/platform/virtual.d.ts), and writes its policy into it. */
export function pagePlugin({ games, compiled }: PageContents, parts: readonly GamePart[]): Plugin {
  const modules = ({ manifest, editions }: Compiled): Record<string, string> => ({
    'virtual:countersign': `
      export const hasOutsideGame = ${games.some(({ builtIn }) => !builtIn)};
      export const games = { ${games.map((game) => `${quoted(game.name)}: { ${loaders(game, parts)} }`).join(', ')} };
      export const editions = { ${editions.map((edition) => editionSource(edition, parts)).join(', ')} };`,
    'virtual:countersign/manifest': `export const manifest = ${quoted(manifest)};`,
  });
  return {
    name: 'countersign',
    enforce: 'pre',
    resolveId: { filter: { id: /^virtual:countersign/ }, handler: (id) => `\0${id}` },
    load: {
      filter: { id: /^\0virtual:countersign/ },
      handler: async (id) => modules(await compiled)[id.slice(1)],
    },
    transformIndexHtml: (html) =>
      html.replace(
        /<meta charset[^>]*>|<head>(?![\s\S]*<meta charset)/,
        `$&\n    <meta http-equiv="content-security-policy" content="${PAGE_POLICY}" />`,
      ),
  };
}
