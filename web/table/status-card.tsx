import { Film, Repeat } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Session } from '../../channel/session/session.ts';
import { has, seatList } from '../../src/index.ts';
import { pathTo } from '../app/route.ts';
import { PastePairing } from '../screens/paste-pairing.tsx';
import { attempt } from '../ui/attempt.ts';
import { playSound } from '../ui/sounds.ts';
import { toast } from '../ui/toast.tsx';
import { useNow } from '../ui/use-now.ts';
import { ether, listOf, messageOf } from '../ui/words.ts';
import type { Match } from './match.ts';
import { statusOf } from './status.ts';

interface Props {
  match: Match;
  session: Session;
}

const DISPUTE_PHASES = [
  ['refuting', 'Time to return'],
  ['forced', 'Last chance'],
  ['closed', 'Payout'],
] as const;

function Offer({ match, session }: Props): VNode | null {
  match.track();
  const { offer, seat } = session.view;
  if (!offer || match.isLocal) return null;
  const what = offer.kind === 'draw' ? 'a draw' : 'to abort';
  if (has(offer.seats, seat)) return <p>You offered {what}.</p>;
  return (
    <div class="row" role="alert">
      <strong class="small">
        {listOf(seatList(offer.seats).map((other) => match.names[other]))} offered {what}
      </strong>
      <button
        type="button"
        class="button compact primary"
        onClick={() => attempt(() => session.offer(offer.kind))}
      >
        Accept
      </button>
      <button type="button" class="button compact" onClick={() => attempt(() => session.decline())}>
        Decline
      </button>
    </div>
  );
}

function AfterGame({ match, session }: Props): VNode {
  match.track();
  const { table } = match;
  const { wanted } = table.state.rematch;
  const hasAsked = has(wanted, session.view.seat);
  const askers = seatList(wanted).filter((seat) => !match.mine.includes(seat) && !match.botLevel(seat));
  async function shareSecrets(): Promise<void> {
    await match.shareOpenings();
    toast('Your hidden moves now show in the replay of everyone who is still at the table.');
  }
  const isClosed = session.view.phase === 'closed';
  const isAllClosed = match.sessions.every(({ view }) => view.phase === 'closed' || view.phase === 'out');
  useEffect(() => {
    if (match.isLocal && match.hasSecrets && isAllClosed) void attempt(() => match.shareOpenings());
  }, [isAllClosed]);
  return (
    <>
      {askers.length > 0 && (
        <p role="alert">{listOf(askers.map((seat) => match.names[seat]))} asked for a rematch.</p>
      )}
      <div class="row">
        <button
          type="button"
          class="button primary"
          disabled={hasAsked || !isClosed}
          onClick={() => attempt(() => table.rematch())}
        >
          <Repeat /> {hasAsked ? 'Waiting…' : 'Rematch'}
        </button>
        <a class="button" href={pathTo('replay', table.id)}>
          <Film /> Replay
        </a>
      </div>
      {match.hasSecrets && !match.isLocal && isClosed && (
        <button type="button" class="button compact" onClick={() => attempt(shareSecrets)}>
          Show my hidden moves
        </button>
      )}
    </>
  );
}

export function StatusCard({ match, session }: Props): VNode {
  match.track();
  const { view } = session;
  const { stake, chainId } = match.terms;
  const { headline, detail, tone, isBusy, claim } = statusOf(
    match,
    view,
    useNow(chainId !== 0 && view.phase !== 'closed'),
  );
  const { error } = match.table.state;
  const trouble = error ?? view.chainTrouble;
  const isDisputed = view.phase === 'refuting' || view.phase === 'forced';
  const isCrowded = match.names.length > 2;
  const pot = stake > 0n ? `Playing for ${ether(stake * BigInt(match.names.length))}` : undefined;
  const isSigned = !match.isLocal && view.phase === 'playing' && view.turn > 0;
  const standing = [pot, isSigned && `Signed by ${isCrowded ? 'all' : 'both'} so far`]
    .filter(Boolean)
    .join(' · ');
  const card = useRef<HTMLElement>(null);

  useEffect(() => {
    // On a phone, a button in this card may lie below the screen's edge.
    if (claim === 'offered' || view.offer || view.ending) card.current?.scrollIntoView({ block: 'nearest' });
  }, [claim, view.offer?.seats, view.ending?.kind]);
  useEffect(() => {
    if (claim === 'due') void attempt(() => session.claim());
  }, [claim]);
  useEffect(() => {
    document.title = [view.canChoose && `● ${headline}`, match.title.guide.title, 'Countersign']
      .filter(Boolean)
      .join(' · ');
    return () => {
      document.title = 'Countersign';
    };
  }, [view.canChoose && headline]);
  useEffect(() => {
    if (tone === 'won' || tone === 'over') playSound(tone === 'won' ? 'win' : 'end');
  }, [tone]);

  return (
    <section
      ref={card}
      class={`status stack ${tone ?? ''}`}
      aria-label="Status"
      data-phase={view.phase}
      data-turn={view.turn}
    >
      <div>
        <div aria-live={view.canChoose || tone ? 'polite' : 'off'}>
          <h2 class="row">
            {headline} {isBusy && <span class="spinner" />}
          </h2>
        </div>
        {(detail || standing) && <p>{detail || standing}</p>}
      </div>
      {isDisputed && !isCrowded && (
        <ol class="phases" aria-label="Steps of a claim">
          {DISPUTE_PHASES.map(([phase, text]) => (
            <li key={phase} class="phase" aria-current={phase === view.phase ? 'step' : undefined}>
              {text}
            </li>
          ))}
        </ol>
      )}
      {claim === 'offered' && (
        <button type="button" class="button primary" onClick={() => attempt(() => session.claim())}>
          {isCrowded ? 'Put them on the clock' : 'Claim the game'}
        </button>
      )}
      {trouble && view.phase !== 'closed' && <p role="alert">{messageOf(trouble)} The page keeps trying.</p>}
      {!view.ending && <PastePairing table={match.table} />}
      <Offer match={match} session={session} />
      {view.ending && <AfterGame match={match} session={session} />}
    </section>
  );
}
