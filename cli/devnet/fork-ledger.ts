import { DEVNET_ID } from '../../channel/relay.ts';
import type { Anvil } from './anvil.ts';
import { askRpc } from './call-rpc.ts';
import { startDevnetAnvil } from './devnet-anvil.ts';
import type { Ledger } from './ledger.ts';
import type { Block } from './records.ts';

/**
 * Starts anvil as a fork of the ledger's last checkpoint, and replays what came after. It gives nothing if that
 * leads to other blocks than the ledger's.
 *
 * Anvil on its own keeps every block, and hashes and copies the whole state for each. As a fork it holds only
 * what it has used since it started, so its cost does not depend on the chain's length.
 */
export async function forkLedger(ledger: Ledger, sourceUrl: string): Promise<Anvil | undefined> {
  const anvil = await startDevnetAnvil([
    ...['--fork-url', sourceUrl, '--fork-block-number', `${ledger.base.block}`],
    ...['--fork-chain-id', `${DEVNET_ID}`, '--no-storage-caching', '--no-rate-limit'],
  ]);
  const offer = (signed: string): Promise<unknown> => askRpc(anvil.url, 'eth_sendRawTransaction', [signed]);
  try {
    for (const signed of ledger.base.waiting) await offer(signed);
    for (const record of ledger.recent) {
      if (record.kind === 'grant') await anvil.call('anvil_addBalance', record.address, record.wei);
      else {
        if (record.offered) await offer(record.offered);
        await anvil.call('evm_mine', Number(record.block.timestamp));
      }
    }
    // The last block's hash covers all before it.
    const { hash } = await anvil.call<Block>('eth_getBlockByNumber', 'latest', false);
    if (hash === ledger.block(ledger.head)?.block.hash) return anvil;
  } catch (error) {
    await anvil.stop();
    throw error;
  }
  await anvil.stop();
  return undefined;
}
