/** Supplied by the build: see cli/build/page-plugin.ts. */
declare module 'virtual:countersign' {
  type Part<Value> = () => Promise<{ default: Value }>;

  export interface GivenParts {
    rules: Part<import('../../src/index.ts').Game>;
    secrets?: Part<import('../../src/index.ts').Secrets>;
    bot?: Part<import('../../src/index.ts').Bot>;
    notation?: Part<import('../../src/index.ts').Notation>;
    guide?: Part<import('../../src/index.ts').Guide>;
    view?: Part<import('../../src/view/index.ts').View>;
  }

  export const hasOutsideGame: boolean;
  export const games: Record<string, GivenParts>;
  /** The earlier editions by id, each with the addresses of its style sheet and its proving files. */
  export const editions: Record<
    string,
    { parts: GivenParts; styles?: Part<string>; circuits?: Part<string> }
  >;
}

/** Apart, since the front page needs none of its keys. */
declare module 'virtual:countersign/manifest' {
  export const manifest: import('../../channel/index.ts').Manifest;
}

declare module '*.css';

declare module 'simple-peer/simplepeer.min.js' {
  const Peer: import('../../channel/index.ts').PeerConstructor & { readonly WEBRTC_SUPPORT: boolean };
  export default Peer;
}
