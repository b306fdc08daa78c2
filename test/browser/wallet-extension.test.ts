import { fileURLToPath } from 'node:url';
import { type Hex, parseEther, parseGwei } from 'viem';
import { privateKeyToAccount } from 'viem/accounts';
import { expect, onTestFinished, test } from 'vitest';
import { launchWithExtension } from '../support/chromium.ts';
import { Player, playTurns } from '../support/page.ts';
import { useSite } from '../support/page-site.ts';

const site = useSite();
const account = privateKeyToAccount(`0x${'43'.repeat(32)}`);

test('a wallet extension is offered the devnet, and pays a stake on it', async () => {
  await site.server.fund(account.address, parseEther('5'));
  const context = await launchWithExtension(fileURLToPath(new URL('wallet-extension', import.meta.url)));
  onTestFinished(() => context.close());
  const isWallet = (worker) => worker.url().endsWith('/background.js');
  const wallet =
    context.serviceWorkers().find(isWallet) ?? (await context.waitForEvent('serviceworker', isWallet));
  await wallet.evaluate(`address = '${account.address}'`);
  const ann = await Player.inProfile(context, site.server.url, 'Ann');
  const ben = await site.player('Ben');

  await ann.visit('wallet');
  await ann.press('Use Test Extension');
  await ann.sees(/^5 ETH/);
  await ben.join(await ann.host({ pick: { Stake: '1 ETH' } }));
  const refusal = ann.page.getByText('The wallet is on another network').innerText();
  const transfer = await Promise.race([
    wallet.evaluate<Record<string, Hex>>('nextTransfer'),
    refusal.then((text) => Promise.reject(new Error(text))),
  ]);
  const signed = await account.signTransaction({
    chainId: Number(transfer.chainId),
    nonce: Number(transfer.nonce),
    to: transfer.to,
    value: BigInt(transfer.value),
    gas: 21_000n,
    maxFeePerGas: parseGwei('10'),
    maxPriorityFeePerGas: parseGwei('1'),
  });
  await wallet.evaluate(`takeSigned('${signed}')`);
  await playTurns([ann, ben], 1);
  expect(await site.balance(account.address)).toBeLessThan(parseEther('4'));

  await ann.visit('wallet');
  await ann.press('Add this chain to your wallet');
  await ann.sees('Your wallet has this chain now.');
  expect(ann.errors).toEqual([]);
});
