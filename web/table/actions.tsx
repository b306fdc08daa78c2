import { BookOpen, Ellipsis, Flag, Handshake, Undo2, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Session } from '../../channel/index.ts';
import { ether, undoTurn } from '../../channel/index.ts';
import { has, seatsWith } from '../../src/index.ts';
import { RuleSheet } from '../screens/rule-sheet.tsx';
import { attempt } from '../ui/attempt.ts';
import { confirm } from '../ui/confirm.tsx';
import type { LiveTable } from './live-table.ts';
import { RECENT_STEPS } from './live-table.ts';
import { TableMenu } from './table-menu.tsx';

/** The rules are also in the menu, so theirs is the button that gives way. */
const ROOM_FOR = 3;

export function Actions({ live, session }: { live: LiveTable; session: Session }): VNode {
  live.track();
  const [open, setOpen] = useState<'rules' | 'menu'>();
  const { actions, money, resigned, offer: standingOffer, mine, out, names } = live.standing;
  const { seat } = session.view;
  const mayUndo = actions.includes('undo') && !live.hasSecrets && !live.title.game.hasSeals;
  const own = seatsWith(names.map((_, other) => mine.includes(other)));
  const target = mayUndo ? undoTurn(live.title.game, live.sheet.recent(RECENT_STEPS), own) : undefined;

  async function resign(): Promise<void> {
    const title = mine.length > 1 ? `Resign for ${names[seat]}?` : 'Resign this game?';
    const cost =
      money &&
      (live.title.game.hasForfeit
        ? `whatever its rules take of your ${ether(money.stake)}`
        : `your stake of ${ether(money.stake)}`);
    const text = cost ? `You lose the game, and ${cost}.` : 'It counts as a loss.';
    if (await confirm({ title, text, yes: 'Resign', no: 'Keep playing' })) await session.resign();
  }

  async function offer(kind: 'draw' | 'abort'): Promise<void> {
    const question = { title: 'Agree to a draw?', text: 'The game ends here, with no winner.', yes: 'Draw' };
    if (kind === 'draw' && live.isLocal && !(await confirm(question))) return;
    // Bots held here never stand in the way of an abort.
    for (const own of kind === 'abort' ? live.sessions : live.people)
      if (own.view.phase === 'playing') await own.offer(kind);
  }

  const isOffered = standingOffer !== undefined;
  const controls = [
    {
      text: 'Undo',
      Icon: Undo2,
      isShown: mayUndo,
      isOff: target === undefined,
      act: () => live.table.undo(target ?? 0),
    },
    {
      text: 'Abort',
      Icon: X,
      isShown: actions.includes('abort'),
      isOff: isOffered,
      act: () => offer('abort'),
    },
    {
      text: 'Draw',
      Icon: Handshake,
      isShown: actions.includes('draw'),
      isOff: isOffered,
      act: () => offer('draw'),
    },
    {
      text: 'Resign',
      Icon: Flag,
      isShown: actions.includes('resign'),
      isOff: has(resigned | out, seat),
      act: resign,
    },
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
      {open === 'rules' && <RuleSheet guide={live.title.guide} onClose={() => setOpen(undefined)} />}
      {open === 'menu' && (
        <TableMenu live={live} onRules={() => setOpen('rules')} onClose={() => setOpen(undefined)} />
      )}
    </div>
  );
}
