const layer = (name, from, to) => ({ name, severity: 'error', from, to });
const NODE_ONLY =
  '^src/(compiler/|proving/(circom|compile-circuits|key-record|node-prover|node-threads)\\.ts)';

module.exports = {
  forbidden: [
    layer(
      'engine-imports-only-libraries',
      { path: '^src/' },
      { path: '^(channel|games|web|cli|test|bench)/' },
    ),
    layer('channel-imports-only-the-engine', { path: '^channel/' }, { path: '^(games|web|cli|test|bench)/' }),
    layer(
      'game-imports-only-the-engine',
      { path: '^games/([^/]+)/' },
      { path: '^(channel|games|web|cli|test|bench)/', pathNot: '^games/$1/' },
    ),
    layer(
      'game-imports-no-library-but-pixi',
      { path: '^games/' },
      { dependencyTypes: ['core', 'npm', 'npm-dev'], pathNot: 'node_modules/pixi\\.js/' },
    ),
    layer(
      'only-views-import-pixi',
      { path: '^games/', pathNot: '^games/[^/]+/view' },
      { path: 'node_modules/pixi\\.js/|^src/view/' },
    ),
    layer('page-names-no-game-or-command', { path: '^web/' }, { path: '^(games|cli|test|bench)/' }),
    layer('command-names-no-game-or-page-code', { path: '^cli/' }, { path: '^(games|web|test|bench)/' }),
    layer('engine-runs-in-browsers', { path: '^src/', pathNot: NODE_ONLY }, { dependencyTypes: ['core'] }),
    layer(
      'protocol-is-pure',
      { path: '^channel/protocol/' },
      { path: '^channel/(session|store|network|client|keys)/', dependencyTypesNot: ['type-only'] },
    ),
    layer(
      'no-cycle',
      {},
      {
        circular: true,
        viaOnly: { pathNot: '\\.d\\.ts$', dependencyTypesNot: ['type-only', 'dynamic-import'] },
      },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default'],
    },
  },
};
