import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Server, TablePlan } from '../../channel/index.ts';
import { duration, MIN_WINDOW, visitsText, WINDOWS } from '../../channel/index.ts';
import { resolveOptions } from '../../src/index.ts';
import { playerName, prefer } from '../app/preferences.ts';
import { loadTitle, type Title } from '../platform/catalogue.ts';
import { pageServer } from '../platform/client.ts';
import { Segments } from '../ui/segments.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { messageOf } from '../ui/words.ts';
import { readAmount } from '../wallet/amount.ts';
import { StakeRisks } from '../wallet/stake-risks.tsx';
import { ClockField } from './clock-field.tsx';
import { type FirstChoices, firstChoices } from './first-choices.ts';
import { hostTable } from './hand-over.ts';
import { NameField } from './name-field.tsx';
import { OptionFields } from './option-fields.tsx';
import { SeatFields, seatsOf } from './seat-fields.tsx';
import { TableHeading } from './table-heading.tsx';
import { Trouble } from './trouble.tsx';

const STAKES = [
  ['0', 'None'],
  ['0.1', '0.1 ETH'],
  ['1', '1 ETH'],
  ['other', 'Other'],
] as const;
const PACES = [
  ['live', 'Live'],
  ['correspondence', 'Correspondence'],
] as const;
const MEETINGS = [
  [false, 'By link'],
  [true, 'By copy and paste, with no server'],
] as const;

const NO_CLOCK =
  'A game for a stake has no clock, and keeps time by the move: the contract that holds the stakes can’t see who took how long.';

/** Every seat pays out to the same wallet, so short windows risk nothing, and a dispute is quick to watch. */
const LOCAL_WINDOWS = { refuteWindow: MIN_WINDOW, moveWindow: MIN_WINDOW };

interface Props {
  title: Title;
  server?: Server;
  first: FirstChoices;
}

function TableForm({ title, server, first }: Props): VNode {
  const [options, setOptions] = useState(first.options);
  const [seating, setSeating] = useState(first.seating);
  const isUsualStake = STAKES.some(([amount]) => amount === first.stake);
  const [stake, setStake] = useState(isUsualStake ? first.stake : 'other');
  const [otherStake, setOtherStake] = useState(isUsualStake ? '0.5' : first.stake);
  const [pace, setPace] = useState(first.pace);
  const [clock, setClock] = useState(first.clock);
  const [prefersPaste, setPrefersPaste] = useState(first.prefersPaste);
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState('');

  const seats = ['me', ...seating.others];
  const isOpen = seats.includes('open');
  const pasted = isOpen && (!server || (prefersPaste && seats.length === 2));
  const chain = pasted ? undefined : server?.config.chain;
  const amount = readAmount(stake === 'other' ? otherStake : stake);
  const isByMail = isOpen && !pasted && pace === 'correspondence';
  const isStaked = Boolean(chain) && amount !== 0n;

  function plan(): TablePlan {
    const wei = chain && typeof amount === 'bigint' ? amount : 0n;
    return {
      game: title.name,
      options: resolveOptions(title.game.options, options),
      ...seatsOf(seating, playerName()),
      stake: wei,
      windows: isOpen ? (pasted ? 'live' : pace) : LOCAL_WINDOWS,
      clock: isByMail || isStaked ? undefined : clock,
      pasted,
    };
  }

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    setBusy(true);
    if (seating.others.includes('me')) prefer({ partners: seating.names });
    try {
      await hostTable(plan());
    } catch (error) {
      setProblem(messageOf(error));
      setBusy(false);
    }
  }

  const stakeNote = `Each player pays in, and the winner takes the pot.${seats.some(Number) ? ' You also pay each bot’s stake, and get what it wins.' : ''}${chain?.faucet ? ' This is practice money, and it is free.' : ''}`;
  const paceNote = `Up to ${duration(WINDOWS[pace].moveWindow)} a move${pace === 'live' ? ', with everyone at the table.' : `, and you need never be online together. ${visitsText(title.game, seats.length)}`}`;
  return (
    <form class="card stack" onSubmit={submit}>
      <TableHeading guide={title.guide} text={`New game of ${title.guide.title}`} />
      <SeatFields title={title} options={options} seating={seating} onChange={setSeating} />
      <OptionFields title={title} options={options} onChange={setOptions} />
      {chain && (
        <Segments<string>
          label="Stake"
          choices={STAKES}
          value={stake}
          onChange={setStake}
          note={stake === '0' ? undefined : stakeNote}
        />
      )}
      {chain && stake === 'other' && (
        <label class="field">
          <span class="field-label">Stake in ETH</span>
          <input
            class="input"
            required
            inputMode="decimal"
            ref={(input) => input?.setCustomValidity(typeof amount === 'string' ? amount : '')}
            value={otherStake}
            onInput={({ currentTarget }) => setOtherStake(currentTarget.value)}
          />
        </label>
      )}
      {isOpen && !pasted && (
        <Segments
          label="Pace"
          choices={PACES}
          value={pace}
          onChange={setPace}
          note={clock && !isByMail && !isStaked ? undefined : paceNote}
        />
      )}
      {!isByMail &&
        (isStaked ? <p class="muted small">{NO_CLOCK}</p> : <ClockField clock={clock} onChange={setClock} />)}
      <StakeRisks title={title} options={options} seats={seats.length} chainId={chain?.id} stake={amount} />
      <NameField />
      {server && isOpen && seats.length === 2 && (
        <details class="more">
          <summary>More options</summary>
          <div class="stack">
            <Segments label="Meet" choices={MEETINGS} value={prefersPaste} onChange={setPrefersPaste} />
          </div>
        </details>
      )}
      {pasted && (
        <p class="callout">
          With no server, two players on the same network swap a short text each way, and play with no stake.
        </p>
      )}
      {problem && (
        <p class="callout bad" role="alert">
          {problem}
        </p>
      )}
      <div class="stack submit">
        <button type="submit" class="button primary" disabled={isBusy}>
          {pasted ? 'Create invitation' : isOpen ? 'Create link' : 'Start the game'}
        </button>
      </div>
    </form>
  );
}

export function NewTable({ argument }: { argument: string }): VNode {
  const [name, like] = argument.split('/');
  const { value, error } = useLoaded(async () => {
    const [title, server] = await Promise.all([loadTitle(name), pageServer()]);
    return { title, server, first: await firstChoices(title, like) };
  }, []);
  if (error) return <Trouble error={error} />;
  return <main class="page narrow">{value && <TableForm {...value} />}</main>;
}
