import { BookOpen, Ellipsis, Flag, Handshake, Undo2, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { undoTurn } from '../../channel/session/rewind.ts';
import type { Session } from '../../channel/session/session.ts';
import { seatsWith } from '../../src/index.ts';
import { RuleSheet } from '../screens/rule-sheet.tsx';
import { attempt } from '../ui/attempt.ts';
import { confirm } from '../ui/confirm.tsx';
import { ether } from '../ui/words.ts';
import type { Match } from './match.ts';
import { TableMenu } from './table-menu.tsx';

/** The rules are also in the menu, so theirs is the button that gives way. */
const ROOM_FOR = 3;

export function Actions({ match, session }: { match: Match; session: Session }): VNode {
  match.track();
  const [open, setOpen] = useState<'rules' | 'menu'>();
  const { view } = session;
  const { stake, chainId } = match.terms;
  const isRunning = !view.ending && ['playing', 'refuting', 'forced'].includes(view.phase);
  const hasBots = match.names.some((_, seat) => match.botLevel(seat));
  const mayUndo = match.isLocal && chainId === 0 && !match.hasSecrets && !match.title.game.hasSeals;
  const target = mayUndo
    ? undoTurn(
        match.title.game,
        match.recentSteps,
        seatsWith(match.names.map((_, seat) => match.mine.includes(seat))),
      )
    : undefined;

  async function resign(): Promise<void> {
    const title = match.people.length > 1 ? `Resign for ${match.names[view.seat]}?` : 'Resign this game?';
    const text =
      stake > 0n ? `You lose the game, and your stake of ${ether(stake)}.` : 'It counts as a loss.';
    if (await confirm({ title, text, yes: 'Resign', no: 'Keep playing' })) await session.resign();
  }

  async function offer(kind: 'draw' | 'abort'): Promise<void> {
    const question = { title: 'Agree to a draw?', text: 'The game ends here, with no winner.', yes: 'Draw' };
    if (kind === 'draw' && match.isLocal && !(await confirm(question))) return;
    // Bots held here never stand in the way of an abort.
    for (const own of kind === 'abort' ? match.sessions : match.people)
      if (own.view.phase === 'playing') await own.offer(kind);
  }

  const isOffered = view.offer !== undefined;
  const controls = [
    {
      text: 'Undo',
      Icon: Undo2,
      isShown: isRunning && mayUndo,
      isOff: target === undefined,
      act: () => match.table.undo(target ?? 0),
    },
    { text: 'Abort', Icon: X, isShown: view.canAbort, isOff: isOffered, act: () => offer('abort') },
    {
      text: 'Draw',
      Icon: Handshake,
      isShown: isRunning && !view.canAbort && !hasBots,
      isOff: isOffered || view.phase !== 'playing',
      act: () => offer('draw'),
    },
    { text: 'Resign', Icon: Flag, isShown: isRunning, isOff: view.resigning, act: resign },
    { text: 'Rules', Icon: BookOpen, isShown: true, isOff: false, act: () => setOpen('rules') },
  ].filter(({ isShown }) => isShown);

  return (
    <div class="row actions">
      {controls.slice(0, ROOM_FOR).map(({ text, Icon, isOff, act }) => (
        <button key={text} type="button" class="button" disabled={isOff} onClick={() => attempt(act)}>
          <Icon /> {text}
        </button>
      ))}
      <button type="button" class="button icon" aria-label="More" onClick={() => setOpen('menu')}>
        <Ellipsis />
      </button>
      {open === 'rules' && <RuleSheet guide={match.title.guide} onClose={() => setOpen(undefined)} />}
      {open === 'menu' && (
        <TableMenu match={match} onRules={() => setOpen('rules')} onClose={() => setOpen(undefined)} />
      )}
    </div>
  );
}
