// `countersign/channel/node`: the parts of a client that only run in Node.
import ws from 'ws';

export { nodeEd25519 } from './model/signing/node-ed25519.ts';
export { fileStore } from './store/file-store.ts';

/** Node 20 has no WebSocket of its own. This one has all of the browser's that a client uses. */
export const NodeWebSocket = ws as unknown as typeof WebSocket;
