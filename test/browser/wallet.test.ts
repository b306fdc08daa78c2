import { createWalletClient, type Hex, http, numberToHex, parseEther } from 'viem';
import { privateKeyToAccount } from 'viem/accounts';
import { expect, test } from 'vitest';
import { playTurns } from '../support/page.ts';
import { expectAccessible, useSite } from '../support/page-site.ts';

const site = useSite();
const account = privateKeyToAccount(`0x${'42'.repeat(32)}`);

const ANNOUNCE = `{
  const info = { uuid: '350670db-19fa-4704-a166-e52e178b59d2', name: 'Test Wallet', icon: 'data:,', rdns: 'test.wallet' };
  const request = async (call) => { const { result, error } = await askWallet(call); if (error) throw error; return result; };
  const announce = () => dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail: { info, provider: { request } } }));
  addEventListener('eip6963:requestProvider', announce);
}`;

test('a browser wallet pays with one prompt and is paid back, after a wrong network and a refusal', async () => {
  await site.server.fund(account.address, parseEther('5'));
  const signer = createWalletClient({ account, transport: http(site.server.rpc) });
  const wallet = { chainId: 1, declines: true, signed: 0 };
  const [ann, ben] = await Promise.all([site.player('Ann'), site.player('Ben')]);
  await ann.page.exposeFunction(
    'askWallet',
    async ({ method, params }: { method: string; params: { to: Hex; value: Hex }[] }) => {
      if (method === 'eth_requestAccounts') return { result: [account.address] };
      if (method === 'eth_chainId') return { result: numberToHex(wallet.chainId) };
      if (method !== 'eth_sendTransaction' || wallet.declines) return { error: { code: 4001 } };
      wallet.signed++;
      return {
        result: await signer.sendTransaction({
          chain: null,
          to: params[0].to,
          value: BigInt(params[0].value),
        }),
      };
    },
  );
  await ann.page.addInitScript(ANNOUNCE);
  await ann.visit('wallet');
  await ann.press('Add practice money');
  await ann.sees('100 ETH');
  const friend = `0x${'77'.repeat(20)}`;
  await ann.page.getByText('Send money out').click();
  await ann.page.getByLabel('To address').fill(friend);
  await ann.page.getByLabel('Amount in ETH').fill('0.5');
  await ann.press('Send');
  await ann.sees('Sent 0.5 ETH.');
  expect(await site.balance(friend)).toBe(parseEther('0.5'));
  await ann.press('Use Test Wallet');
  await ann.sees(/^5 ETH/);
  await expectAccessible(ann);

  await ben.join(await ann.host({ pick: { Stake: '1 ETH' } }));
  await ann.sees('The wallet is on another network');
  wallet.chainId = await signer.getChainId();
  await ann.press('Try again');
  await ann.sees('declined in the wallet');
  wallet.declines = false;
  await ann.press('Try again');
  await playTurns([ann, ben], 1);
  await ben.press('Resign');
  await ben.answer('Resign');
  await ann.sees('2 ETH was paid to your wallet');
  await expect
    .poll(() => site.balance(account.address), { timeout: 15_000 })
    .toBeGreaterThan(parseEther('5.999'));
  expect(wallet.signed).toBe(1);
});
