import type { Hex } from 'viem';
import type { KeyChain } from '../../../src/proving/table-keys/key-chain.ts';
import { type Envelope, LINK_HOLDERS } from '../../network/envelopes.ts';
import { keyChainId, keysMessage } from '../life/keys.ts';
import type { KeysMail } from '../life/keys-mail.ts';
import { encodeLobbyMessage } from '../life/messages.ts';
import { envelopeOf } from './mail-content.ts';
import { OwnSlot } from './own-slot.ts';

/** A client's slot on the shelf of keys. */
export class KeysSlot extends OwnSlot {
  /** A chain is large, and so is encoded once. */
  #latest?: { readonly chain: KeyChain; readonly envelopes: readonly Envelope[] };

  constructor() {
    super('keys');
  }

  /** The id of the chain that was last due, once the relay holds it. */
  get heldChain(): Hex | undefined {
    return this.#latest && this.holds(this.#latest.envelopes) ? keyChainId(this.#latest.chain) : undefined;
  }

  due(mail?: KeysMail): readonly Envelope[] | undefined {
    if (!mail?.chain) return mail && this.held?.envelopes.length ? [] : undefined;
    const { chain, to = LINK_HOLDERS, isNeeded } = mail;
    if (!isNeeded && !this.held) return undefined;
    if (this.#latest?.chain !== chain) {
      const lobby = [encodeLobbyMessage(keysMessage(chain))];
      this.#latest = { chain, envelopes: [envelopeOf(to, { lobby })] };
    }
    return this.#latest.envelopes;
  }
}
