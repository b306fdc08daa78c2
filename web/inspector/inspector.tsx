import { bytesToHex } from '@noble/hashes/utils.js';
import { Fragment, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { keccak256 } from 'viem';
import type { StepEntry } from '../../channel/index.ts';
import { decode } from '../../src/index.ts';
import type { LiveTable } from '../table/live-table.ts';
import { attempt } from '../ui/attempt.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Segments } from '../ui/segments.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { costsOf } from './costs.ts';
import { Mischief } from './mischief.tsx';

type Fact = readonly [name: string, value: string | number | undefined];

const TABS = [
  ['channel', 'Channel'],
  ['turns', 'Turns'],
  ['chain', 'Chain'],
  ['log', 'Log'],
] as const;
const RECENT_TURNS = 50;

const hex = (bytes?: Uint8Array): string | undefined => bytes && `0x${bytesToHex(bytes)}`;
const json = (value: unknown): string =>
  JSON.stringify(value, (_, part) => (typeof part === 'bigint' ? `0x${part.toString(16)}` : part));

function Facts({ facts }: { facts: readonly Fact[] }): VNode {
  return (
    <dl class="facts small">
      {facts.map(
        ([name, value]) =>
          value !== undefined && (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>
                <code>{value}</code>
              </dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}

function channelFacts({ table, terms, furthest: { view }, names }: LiveTable): Fact[] {
  const hasChain = terms.chainId !== 0;
  return [
    ['Channel', table.state.channelId],
    ['Phase', `${view.phase}, epoch ${view.epoch}, turn ${view.turn}`],
    ['Chain', hasChain ? terms.chainId : 'none'],
    ['Adjudicator', hasChain ? terms.adjudicator : undefined],
    ['Referee', hasChain ? terms.referee : undefined],
    ...terms.seats.flatMap(({ key, account }, seat): Fact[] => [
      [`Seat ${seat}`, names[seat]],
      [`Seat ${seat} route`, view.routes[seat]],
      [`Seat ${seat} key`, key],
      [`Seat ${seat} account`, hasChain ? account : undefined],
    ]),
  ];
}

function turnFacts({ title, names }: LiveTable, entry: StepEntry): Fact[] {
  return [
    ['State hash', keccak256(entry.state)],
    ['State', json(decode(title.game.position, entry.state))],
    ['Transaction', entry.transaction],
    ...names.flatMap((_, seat): Fact[] => [
      [`Seat ${seat} input`, hex(entry.inputs[seat]?.input)],
      [`Seat ${seat} proof`, hex(entry.inputs[seat]?.proof)],
      [`Seat ${seat} signature`, hex(entry.signatures[seat])],
    ]),
  ];
}

function Turns({ live }: { live: LiveTable }): VNode {
  live.track();
  const [count, setCount] = useState(RECENT_TURNS);
  useEffect(() => void attempt(() => live.loadEarlier()), []);
  const entries = live.sheet.entries.filter(Boolean);
  return (
    <div>
      {entries
        .slice(-count)
        .reverse()
        .map((entry) => {
          const ms = live.trace.timings.get(entry.turn);
          return (
            <details key={entry.turn}>
              <summary>
                Turn {entry.turn}
                <span class="muted small">
                  {' '}
                  · {live.sheet.history[entry.turn - 1]?.kind ?? 'opening'} ·{' '}
                  {entry.transaction ? 'on chain' : 'co-signed'}
                  {ms !== undefined && ` in ${ms.toFixed(0)} ms`}
                </span>
              </summary>
              <Facts facts={turnFacts(live, entry)} />
            </details>
          );
        })}
      {entries.length > count && (
        <button type="button" class="button compact" onClick={() => setCount(entries.length)}>
          Show all turns
        </button>
      )}
    </div>
  );
}

function Chain({ live, onClose }: { live: LiveTable; onClose(): void }): VNode {
  live.track();
  const costs = useLoaded(() => costsOf(live), [live.sheet.entries.length]);
  if (live.terms.chainId === 0)
    return (
      <p>
        This game uses no chain. Start one with a stake to see transactions, and to make a seat misbehave.
      </p>
    );
  const facts = live.trace.receipts.map(
    ({ call, gas, hash, succeeded }, index): Fact => [
      `${index + 1}. ${call}`,
      `${gas.toLocaleString('en')} gas${succeeded ? '' : ', reverted'} ${hash}`,
    ],
  );
  return (
    <div class="stack">
      <p class="muted small">
        Transactions that this page has sent since it opened the table. A co-signed move needs none.
      </p>
      <Facts facts={facts} />
      <Facts
        facts={[
          [
            'Closed by',
            live.furthest.view.closing && 'transaction' in live.furthest.view.closing
              ? live.furthest.view.closing.transaction
              : undefined,
          ],
        ]}
      />
      <h3>What a whole transaction would cost</h3>
      <Facts facts={costs.value ?? []} />
      {live.isLocal && <Mischief live={live} onDone={onClose} />}
    </div>
  );
}

export function Inspector({ live, onClose }: { live: LiveTable; onClose(): void }): VNode {
  live.track();
  const [tab, setTab] = useState<(typeof TABS)[number][0]>('channel');
  return (
    <Dialog title="Inspector" wide onClose={onClose}>
      <div class="stack inspector">
        <Segments label="Show" choices={TABS} value={tab} onChange={setTab} />
        {tab === 'channel' && <Facts facts={channelFacts(live)} />}
        {tab === 'turns' && <Turns live={live} />}
        {tab === 'chain' && <Chain live={live} onClose={onClose} />}
        {tab === 'log' && (
          <pre>{live.trace.lines.join('\n') || 'Nothing has happened since the table was opened.'}</pre>
        )}
      </div>
    </Dialog>
  );
}
