import { randomBytes } from 'node:crypto';
import { getAddress, pad, toHex } from 'viem';
import { generatePrivateKey } from 'viem/accounts';
import { addressOf } from '../../channel/model/signing/account-signature.ts';
import { requirePeer } from './require-peer.ts';

interface Nitro {
  signState(state: object, privateKey: string): object;
  getStateSignerAddress(signed: object): string;
}

/** The size of a packed Reversi position. */
const STATE_BYTES = 20;

/** Milliseconds for nitro-protocol to sign and check an update of a two-party channel, by both parties. It runs no rules. */
export function timeNitroUpdate(updates: number): number {
  const { signState, getStateSignerAddress } = requirePeer<Nitro>('@statechannels/nitro-protocol');
  const keys = [generatePrivateKey(), generatePrivateKey()];
  const participants = keys.map((key) => getAddress(addressOf(key)));
  const allocationItems = participants.map((address) => ({ destination: pad(address), amount: '0x01' }));
  const fixed = {
    channel: { chainId: '0x7a69', channelNonce: 1, participants },
    challengeDuration: 60,
    appDefinition: participants[0],
    outcome: [{ assetHolderAddress: participants[0], asset: participants[0], allocationItems }],
    isFinal: false,
  };
  const start = performance.now();
  for (let turnNum = 0; turnNum < updates; turnNum++) {
    const state = { ...fixed, turnNum, appData: toHex(randomBytes(STATE_BYTES)) };
    for (const [party, key] of keys.entries()) {
      if (getStateSignerAddress(signState(state, key)) !== participants[party])
        throw new Error('nitro-protocol refuses its own signature.');
    }
  }
  return (performance.now() - start) / updates;
}
