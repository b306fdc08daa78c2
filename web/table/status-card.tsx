import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { describeStanding, ether, namesOf, type Session, type Standing } from '../../channel/index.ts';
import { countSeats, has, NOBODY } from '../../src/index.ts';
import { tableTitle } from '../app/attention.ts';
import { goTo } from '../app/route.ts';
import { finalScore } from '../platform/catalogue.ts';
import { PastePairing } from '../screens/paste-pairing.tsx';
import { Rivalries } from '../screens/rivals.tsx';
import { attempt } from '../ui/attempt.ts';
import { followSize } from '../ui/follow-size.ts';
import { playSound } from '../ui/sounds.ts';
import { AfterGame } from './after-game.tsx';
import type { LiveTable } from './live-table.ts';

interface Props {
  live: LiveTable;
  /** That of the person who holds the device. */
  session: Session;
}

const DISPUTE_STAGES = [
  ['refuting', 'Time to return'],
  ['forced', 'Last chance'],
  ['over', 'Result'],
] as const;

function claimText({ claimSeconds, names, out }: Standing): string {
  const isCrowded = names.length - countSeats(out) > 2;
  if (claimSeconds === undefined) return isCrowded ? 'Play on without them' : 'Take the win';
  return isCrowded ? 'Put them on the clock' : 'Claim the game';
}

function Offer({ live, session }: Props): VNode | null {
  live.track();
  const { offer, out } = live.standing;
  const { seat } = session.view;
  if (!offer || live.isLocal || has(out, seat)) return null;
  const what = offer.kind === 'draw' ? 'a draw' : 'to abort';
  if (has(offer.seats, seat)) return <p>You offered {what}.</p>;
  return (
    <div class="row" role="alert">
      <strong class="small">
        {namesOf(live.standing, offer.seats)} offered {what}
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

export function StatusCard({ live, session }: Props): VNode {
  live.track();
  const { standing, table, title, names } = live;
  const { stage, turn, actions, offer, outcome, money, trouble } = standing;
  const score = outcome && finalScore(title, live.sheet.history.at(-1)?.after);
  const { headline, detail, tone, isBusy } = describeStanding(standing, {
    now: Date.now(),
    seat: session.view.seat,
    score,
  });
  const isCrowded = names.length > 2;
  const mayClaim = actions.includes('claim');
  const isOwnTurn = standing.toChoose !== NOBODY;
  const footnote = [
    money && `Playing for ${ether(money.stake * BigInt(names.length))}`,
    !live.isLocal &&
      stage === 'playing' &&
      turn > 0 &&
      `${isCrowded ? 'All' : 'Both'} of you have agreed to every move`,
  ].filter(Boolean);
  const card = useRef<HTMLElement>(null);

  useEffect(() => {
    if (!mayClaim && !offer && !outcome) return undefined;
    // On a phone, a button in this card may lie below the screen's edge, or be pushed there by a line that comes later.
    return followSize(card.current, (element) => element.scrollIntoView({ block: 'nearest' }));
  }, [mayClaim, offer?.seats, outcome?.kind]);
  useEffect(() => {
    tableTitle.value = [isOwnTurn && `● ${headline}`, title.guide.title];
    return () => {
      tableTitle.value = [];
    };
  }, [isOwnTurn && headline]);
  useEffect(() => {
    if (tone === 'won' || tone === 'over') playSound(tone === 'won' ? 'win' : 'end');
  }, [tone]);

  return (
    <section
      ref={card}
      class={`status stack ${tone ?? ''}`}
      aria-label="Status"
      data-phase={session.view.phase}
      data-turn={turn}
    >
      <div>
        <div aria-live={isOwnTurn || tone ? 'polite' : 'off'}>
          <h2 class="row">
            {headline} {isBusy && <span class="spinner" />}
          </h2>
        </div>
        {(detail || footnote.length > 0) && <p>{detail || footnote.join(' · ')}</p>}
      </div>
      {(stage === 'refuting' || stage === 'forced') && !isCrowded && (
        <ol class="phases" aria-label="Steps of a claim">
          {DISPUTE_STAGES.map(([name, text]) => (
            <li key={name} class="phase" aria-current={name === stage ? 'step' : undefined}>
              {text}
            </li>
          ))}
        </ol>
      )}
      {mayClaim && (
        <button type="button" class="button primary" onClick={() => attempt(() => table.claim())}>
          {claimText(standing)}
        </button>
      )}
      {actions.includes('leave') && !live.isLocal && (
        <button type="button" class="button" onClick={() => attempt(() => table.leave().then(() => goTo()))}>
          Cancel the game
        </button>
      )}
      {trouble && <p role="alert">{trouble}</p>}
      {table.state.error && (
        <button type="button" class="button compact" onClick={() => table.retry()}>
          Try again
        </button>
      )}
      {!outcome && <PastePairing table={table} />}
      <Offer live={live} session={session} />
      {(outcome || actions.includes('abort')) && <Rivalries game={{ id: table.id, standing }} />}
      {outcome && <AfterGame live={live} />}
    </section>
  );
}
