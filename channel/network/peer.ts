import type SimplePeer from 'simple-peer';

export type PeerConstructor = new (options: SimplePeer.Options) => SimplePeer.Instance;
