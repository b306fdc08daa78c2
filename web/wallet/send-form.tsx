import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isAddress, zeroAddress } from 'viem';
import { ChainError, ether, type Purse } from '../../channel/index.ts';
import { toast } from '../ui/toast.tsx';
import { messageOf } from '../ui/words.ts';
import { readAmount } from './amount.ts';

async function send(purse: Purse, form: FormData): Promise<void> {
  const to = String(form.get('to')).trim();
  if (!isAddress(to)) throw new Error('That address is cut short or mistyped. Copy it again.');
  if (to === zeroAddress)
    throw new Error('Nobody has the zero address, so the money would be gone for good.');
  const wei = readAmount(String(form.get('amount')));
  if (typeof wei === 'string') throw new Error(wei);
  if (wei === 0n) throw new Error('Type an amount above zero.');
  try {
    await purse.send(to, wei);
  } catch (cause) {
    if (!(cause instanceof ChainError && cause.code === 'funds')) throw cause;
    throw new Error(
      `The wallet holds ${ether(await purse.balance())}, too little to send that and pay the fee.`,
      { cause },
    );
  }
  toast(`Sent ${ether(wei)}.`);
}

export function SendForm({ purse }: { purse: Purse }): VNode {
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState('');

  async function submit(form: HTMLFormElement): Promise<void> {
    setBusy(true);
    setProblem('');
    await send(purse, new FormData(form)).then(
      () => form.reset(),
      (error) => setProblem(messageOf(error)),
    );
    setBusy(false);
  }

  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        void submit(event.currentTarget);
      }}
    >
      <label class="field">
        <span class="field-label">To address</span>
        <input class="input" name="to" required />
      </label>
      <label class="field">
        <span class="field-label">Amount in ETH</span>
        <input class="input" name="amount" required inputMode="decimal" />
      </label>
      {problem && (
        <p class="callout bad" role="alert">
          {problem}
        </p>
      )}
      <button type="submit" class="button primary" disabled={isBusy}>
        Send
      </button>
    </form>
  );
}
