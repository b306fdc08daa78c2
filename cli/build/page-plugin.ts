import { join } from 'node:path';
import type { Plugin } from 'vite';
import type { Manifest } from '../../channel/relay.ts';
import { PACKAGE_ROOT } from '../files/package-paths.ts';
import { type GameFolder, type GamePart, gamePartFile } from '../games/load-game.ts';
import { PAGE_POLICY } from '../server/content-security-policy.ts';

const MODULE = 'virtual:countersign';

/** Gives the page this build's manifest and games as `virtual:countersign`, and writes its policy into it. */
export function pagePlugin(manifest: Manifest, games: GameFolder[], parts: readonly GamePart[]): Plugin {
  return {
    name: 'countersign',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^(?:virtual:countersign|countersign(?:\/.*)?)$/ },
      async handler(id: string): Promise<string | undefined> {
        if (id === MODULE) return `\0${MODULE}`;
        // An outside game imports the package. It must get the sources that the page uses, not a second engine.
        const compiled = await this.resolve(id, join(PACKAGE_ROOT, 'package.json'));
        return compiled?.id.replace(/^(.*)\/dist\/(.*)\.js$/, '$1/$2.ts');
      },
    },
    load: {
      filter: { id: /^\0virtual:countersign$/ },
      handler: () =>
        `export const manifest = ${JSON.stringify(manifest)};\nexport const hasOutsideGame = ${games.some(({ builtIn }) => !builtIn)};\nexport const games = { ${games.map((game) => loaders(game, parts)).join(', ')} };`,
    },
    transformIndexHtml: (html) =>
      html.replace(
        /<meta charset[^>]*>|<head>(?![\s\S]*<meta charset)/,
        `$&\n    <meta http-equiv="content-security-policy" content="${PAGE_POLICY}" />`,
      ),
  };
}

function loaders(game: GameFolder, parts: readonly GamePart[]): string {
  const members = parts.flatMap((part) => {
    const file = gamePartFile(game, part);
    return file ? [`${part}: () => import(${JSON.stringify(file)})`] : [];
  });
  return `${JSON.stringify(game.name)}: { ${members.join(', ')} }`;
}
