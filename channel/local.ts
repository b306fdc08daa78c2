// `countersign/channel/local`: all the seats of a game in one process, honest or not.
export { deltasOf, type KeyChain, withDeltas } from '../src/proving/table-keys/key-chain.ts';
export { keyHashesOf } from './model/edition.ts';
export { addressOf } from './model/signing/account-signature.ts';
export { createIdentity } from './model/signing/identity.ts';
export { Switchboard } from './network/switchboard.ts';
export { type LocalPlan, localSeats } from './session/local-seats.ts';
export { FAULT_KINDS, type FaultKind, Saboteur } from './session/saboteur.ts';
export { Session, type SessionParts } from './session/session.ts';
export { MemorySeatStore } from './store/memory-seat.ts';
export type { SeatRecord } from './store/store.ts';
