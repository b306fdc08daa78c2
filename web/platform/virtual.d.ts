/** Supplied by the build: see cli/build/page-plugin.ts. */
declare module 'virtual:countersign' {
  type Part<Value> = () => Promise<{ default: Value }>;

  export const manifest: import('../../channel/index.ts').Manifest;
  export const hasOutsideGame: boolean;
  export const games: Record<
    string,
    {
      rules: Part<import('../../src/index.ts').Game>;
      secrets?: Part<import('../../src/index.ts').Secrets>;
      bot?: Part<import('../../src/index.ts').Bot>;
      notation?: Part<import('../../src/index.ts').Notation>;
      guide?: Part<import('../../src/index.ts').Guide>;
      view?: Part<import('../../src/view/index.ts').View>;
    }
  >;
}

declare module '*.css';

declare module 'simple-peer/simplepeer.min.js' {
  const Peer: import('../../channel/index.ts').PeerConstructor;
  export default Peer;
}
