// `countersign/channel/chain`: deploying, paying and watching, with no table or network.
export { burnerPurse } from './chain/burner-purse.ts';
export { type Chain, connectChain } from './chain/connect.ts';
export { type Deployable, type Deployer, deployIfMissing, deploymentOf } from './chain/deploy.ts';
export type { Call, ChainPort, ChainView, Receipt } from './model/chain-port.ts';
export { refutes } from './protocol/due-calls.ts';
export { ChainPoller } from './session/chain-poller.ts';
