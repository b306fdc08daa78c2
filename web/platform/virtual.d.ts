/** Supplied by the build: see cli/build/page-plugin.ts. */
declare module 'virtual:countersign' {
  type Part<Value> = () => Promise<{ default: Value }>;

  export const manifest: import('../../channel/model/manifest.ts').Manifest;
  export const hasOutsideGame: boolean;
  export const games: Record<
    string,
    {
      rules: Part<import('../../src/parts/game.ts').Game>;
      secrets?: Part<import('../../src/parts/secrets.ts').Secrets>;
      bot?: Part<import('../../src/parts/bot.ts').Bot>;
      notation?: Part<import('../../src/parts/notation.ts').Notation>;
      guide?: Part<import('../../src/parts/guide.ts').Guide>;
      view?: Part<import('../../src/view/contract.ts').View>;
    }
  >;
}

declare module '*.css';

declare module 'simple-peer/simplepeer.min.js' {
  const Peer: import('../../channel/network/peer.ts').PeerConstructor;
  export default Peer;
}
