// `countersign/node`: what only runs in Node.

export { fileStore, NodeWebSocket, nodeEd25519 } from '../channel/node.ts';
export type { Site } from './build/built.ts';
export { loadSite } from './build/site.ts';
export { type DeployedDevnet, withDevnet } from './devnet/with-devnet.ts';
export { builtInGames, findGame, type GameFolder } from './games/load-game.ts';
export { type RunningServer, type ServerOptions, startServer } from './server/start-server.ts';
