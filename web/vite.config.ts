import { createHash } from 'node:crypto';
import { defineConfig, type Plugin } from 'vite';

const SERVICE_WORKER = 'service-worker';

const isOfEdition = (name: string): boolean => name.startsWith('assets/edition-');

/** Tells the service worker which files make up this build. Its text so changes with every build. */
const listBuild: Plugin = {
  name: 'list-build',
  enforce: 'post',
  generateBundle(_, bundle): void {
    const worker = bundle[`${SERVICE_WORKER}.js`];
    const files = Object.keys(bundle)
      .filter((name) => name.startsWith('assets/'))
      .sort();
    const version = createHash('sha256').update(files.join()).digest('hex').slice(0, 16);
    // A style sheet that an edition shares with today's game is stored once, under the edition's name.
    const styles = Object.values(bundle).flatMap((file) =>
      file.type === 'chunk' && !isOfEdition(file.fileName) ? [...(file.viteMetadata?.importedCss ?? [])] : [],
    );
    const onDemand = files.filter((name) => isOfEdition(name) && !styles.includes(name));
    if (worker.type === 'chunk')
      worker.code = `const BUILD = ${JSON.stringify({ version, files, onDemand })};\n${worker.code}`;
  },
};

export default defineConfig({
  base: './',
  plugins: [listBuild],
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  build: {
    target: 'es2023',
    // The page's policy allows fonts only from its own origin, so nothing is inlined.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      // Of an index such as lucide's or viem's, it reads only the modules that are used.
      experimental: { lazyBarrel: true },
      input: { index: 'index.html', [SERVICE_WORKER]: 'offline/service-worker.ts' },
      output: {
        entryFileNames: ({ name }) => (name === SERVICE_WORKER ? '[name].js' : 'assets/[name]-[hash].js'),
        // Left alone, these make twenty files of a kilobyte each, which a guest waits for six at a time.
        codeSplitting: {
          groups: [
            {
              name: 'engine',
              test: /[\\/]src[\\/](schema|engine|subset|parts[\\/]game\.)(?!.poseidon)/,
            },
            { name: 'controls', test: /[\\/]web[\\/]ui[\\/]/ },
          ],
        },
      },
    },
  },
});
