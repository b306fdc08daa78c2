const layer = (name, from, to) => ({ name, severity: 'error', from, to });
const NODE_ONLY =
  '^src/(build-cache\\.ts|compiler/|proving/(circom|compile-circuits|key-record|node|node-prover|node-threads)\\.ts)';

/** The folders of `channel/`, from the top down. Each imports only from floors below its own. */
const FLOORS = [
  ['client', 'display'],
  ['table', 'spectate'],
  ['session'],
  ['chain', 'store', 'network', 'transcript'],
  ['protocol'],
  ['model', 'wire'],
];
const floorRules = FLOORS.flatMap((folders, floor) =>
  folders.map((folder) =>
    layer(
      `${folder}-imports-only-downwards`,
      { path: `^channel/${folder}/` },
      { path: '^channel/', pathNot: `^channel/(${[folder, ...FLOORS.slice(floor + 1).flat()].join('|')})/` },
    ),
  ),
);

/** The sources of what package.json exports. */
const ENTRIES = Object.values(require('./package.json').exports)
  .map((file) => `^${file.replace('./dist/', '').replace('*', '[^/]+').replace(/\.js$/, '\\.ts')}$`)
  .join('|');

module.exports = {
  forbidden: [
    ...floorRules,
    layer(
      'every-folder-has-a-floor',
      {},
      { path: '^channel/[^/]+/', pathNot: `^channel/(${FLOORS.flat().join('|')})/` },
    ),
    layer(
      'embedders-use-the-entry-points',
      { path: '^(web|cli|examples|template)/' },
      { path: '^(src|channel)/', pathNot: ENTRIES },
    ),
    layer(
      'engine-imports-only-libraries',
      { path: '^src/' },
      { path: '^(channel|games|examples|web|cli|test|bench)/' },
    ),
    layer(
      'channel-imports-only-the-engine',
      { path: '^channel/' },
      { path: '^(games|examples|web|cli|test|bench)/' },
    ),
    layer(
      'game-imports-only-the-engine',
      { path: '^((?:games|examples)/[^/]+)/' },
      { path: '^(channel|games|examples|web|cli|test|bench)/', pathNot: '^$1/' },
    ),
    layer(
      'game-imports-no-library-but-pixi-and-a-table-reader',
      { path: '^(games|examples)/' },
      { dependencyTypes: ['core', 'npm', 'npm-dev'], pathNot: 'node_modules/(pixi\\.js|(@types/)?d3-dsv)/' },
    ),
    layer(
      'only-views-import-pixi',
      { path: '^(games|examples)/', pathNot: '^(games|examples)/[^/]+/view' },
      { path: 'node_modules/pixi\\.js/|^src/view/' },
    ),
    layer('page-names-no-game-or-command', { path: '^web/' }, { path: '^(games|examples|cli|test|bench)/' }),
    layer(
      'command-names-no-game-or-page-code',
      { path: '^cli/' },
      { path: '^(games|examples|web|test|bench)/' },
    ),
    layer('engine-runs-in-browsers', { path: '^src/', pathNot: NODE_ONLY }, { dependencyTypes: ['core'] }),
    layer(
      'a-table-s-life-is-pure',
      { path: '^channel/table/life/' },
      { path: '^channel/(table/runner|session|chain|store|network)/', dependencyTypesNot: ['type-only'] },
    ),
    layer('no-cycle', {}, { circular: true }),
  ],
  options: {
    exclude: '^(games|examples)/[^/]+/(editions|build)/',
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default'],
    },
  },
};
