import { Unplug } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { getAddress } from 'viem';
import { type ChainAccess, drawFromFaucet, ether, type Purse } from '../../channel/index.ts';
import { prefer, preferences } from '../app/preferences.ts';
import { pageChain } from '../platform/client.ts';
import { runningGames } from '../platform/running-games.ts';
import { Trouble } from '../screens/trouble.tsx';
import { attempt } from '../ui/attempt.ts';
import { CopyField } from '../ui/copy-field.tsx';
import { Notice } from '../ui/notice.tsx';
import { toast } from '../ui/toast.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { messageOf } from '../ui/words.ts';
import { BackupTools } from './backup-tools.tsx';
import { addChain, openPurse, wallets } from './purse.ts';
import { SendForm } from './send-form.tsx';

const REFRESH_MS = 4000;

function Balance({ purse, faucet }: { purse: Purse; faucet?: string }): VNode {
  const [balance, setBalance] = useState<bigint>();
  const refresh = (): Promise<void> => purse.balance().then(setBalance, () => setBalance(undefined));
  useEffect(() => {
    void refresh();
    const timer = setInterval(refresh, REFRESH_MS);
    return () => clearInterval(timer);
  }, [purse]);
  const staked = runningGames.value.reduce((sum, game) => sum + (game.standing.money?.atStake ?? 0n), 0n);
  return (
    <>
      <div class="row">
        <div class="grow">
          <output class="balance" aria-label="Balance">
            {balance === undefined ? '…' : ether(balance)}
          </output>
          {staked > 0n && <p class="muted small">and {ether(staked)} at stake in running games</p>}
        </div>
        {faucet && (
          <button
            type="button"
            class="button"
            onClick={() => attempt(() => drawFromFaucet(faucet, purse.address).then(refresh))}
          >
            Add practice money
          </button>
        )}
      </div>
      <p class="muted small">
        Stakes are paid from here. Winnings, and whatever a game did not spend on fees, come back by
        themselves.
        {faucet && ' This server runs a practice chain: its money is free, and worth nothing.'}
      </p>
      <CopyField label="Address" text={getAddress(purse.address)} isQuiet />
    </>
  );
}

function Wallet({ chain }: { chain: ChainAccess }): VNode {
  const chosen = preferences.value.wallet;
  // Only a stake draws on the faucet by itself. What is sent from here must be in the wallet.
  const { value: purse, error } = useLoaded(
    () => openPurse({ ...chain, faucet: undefined }, chosen),
    [chosen, wallets.value],
  );
  async function choose(wallet?: string): Promise<void> {
    await openPurse(chain, wallet);
    prefer({ wallet });
  }
  const choices = [{ rdns: undefined, name: 'Built-in wallet' }, ...wallets.value.map(({ info }) => info)];
  return (
    <main class="page narrow stack">
      <h1>Wallet</h1>
      <div class="card stack">
        {error !== undefined && (
          <p class="callout bad" role="alert">
            {messageOf(error)}
          </p>
        )}
        {purse && <Balance purse={purse} faucet={chain.faucet} />}
        {purse && !chosen && (
          <>
            <details class="more">
              <summary>Send money out</summary>
              <SendForm purse={purse} />
            </details>
            <details class="more">
              <summary>Back up or restore</summary>
              <BackupTools access={chain} purse={purse} />
            </details>
          </>
        )}
        {chosen && (
          <button
            type="button"
            class="button"
            onClick={() =>
              attempt(() => addChain(chain, chosen).then(() => toast('Your wallet has this chain now.')))
            }
          >
            Add this chain to your wallet
          </button>
        )}
      </div>
      <section class="card stack tight">
        <h2>Pay with</h2>
        <ul class="list">
          {choices.map(({ rdns, name }) => (
            <li key={name}>
              <strong class="grow">{name}</strong>
              {rdns === chosen ? (
                <span class="badge good">In use</span>
              ) : (
                <button
                  type="button"
                  class="button compact"
                  aria-label={`Use ${name}`}
                  onClick={() => attempt(() => choose(rdns))}
                >
                  Use
                </button>
              )}
            </li>
          ))}
        </ul>
        <p class="muted small">
          The built-in wallet never prompts. A browser wallet, if you have one installed, asks once a game.
        </p>
      </section>
    </main>
  );
}

export function WalletScreen(): VNode {
  const { value, error } = useLoaded(async () => ({ chain: await pageChain() }), []);
  if (error) return <Trouble error={error} />;
  if (!value) return <main />;
  if (value.chain) return <Wallet chain={value.chain} />;
  return (
    <Notice
      icon={<Unplug />}
      title="No chain is in reach"
      text="This page is offline, or its server has no chain. Games with no stake need no wallet."
    />
  );
}
