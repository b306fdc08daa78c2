import { BookOpen, Download, Eye, Microscope, MonitorSmartphone, TowerControl } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Inspector } from '../inspector/inspector.tsx';
import { saveTranscript, saveWatchFile } from '../replay/exports.ts';
import { ShareLink } from '../screens/share-link.tsx';
import { attempt } from '../ui/attempt.ts';
import { confirm } from '../ui/confirm.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { saveFile } from '../ui/save-file.ts';
import type { LiveTable } from './live-table.ts';

interface Props {
  live: LiveTable;
  onRules(): void;
  onClose(): void;
}

export function TableMenu({ live, onRules, onClose }: Props): VNode {
  live.track();
  const [watchLink, setWatchLink] = useState<string>();
  const [isInspecting, setInspecting] = useState(false);
  const { table, terms, furthest } = live;
  const { actions, outcome, money } = live.standing;

  async function exportForWatchtower(): Promise<void> {
    const text =
      'Run “countersign watch” on this file while you are away. It stops anyone from claiming the game with an old position. It holds no secrets, so it can’t make your moves: come back before your time runs out, and export again after you move.';
    if (await confirm({ title: 'Guard this game while you are away', text, yes: 'Save the file' }))
      await saveWatchFile(table, furthest);
  }

  async function saveGame(): Promise<void> {
    saveTranscript(table.id, terms, await furthest.log());
    onClose();
  }

  async function moveSeat(): Promise<void> {
    const winnings = money?.fixedPayout
      ? ` Winnings still go to ${money.fixedPayout}.`
      : ' Winnings go with the seat.';
    const text = `This device gives up the game, and saves it to a file. On the other device, open that file under My games. Whoever has the file can play your seat, so keep it private.${money ? winnings : ''}`;
    if (await confirm({ title: 'Move to another device?', text, yes: 'Move my seat' })) {
      saveFile(`${terms.game}-${table.id}.seat`, await table.exportSeat());
    }
  }

  if (isInspecting) return <Inspector live={live} onClose={onClose} />;
  if (watchLink) {
    return (
      <Dialog key="watch" title="Invite spectators" wide onClose={onClose}>
        <ShareLink
          label="Link for spectators"
          link={watchLink}
          text="Anyone with this link can watch. They see only what is public, and can’t play or chat."
        />
      </Dialog>
    );
  }
  const items = [
    [true, BookOpen, 'How to play', onRules],
    [
      table.state.link !== undefined,
      Eye,
      'Invite spectators',
      async () => setWatchLink(await table.watchLink()),
    ],
    [true, Download, 'Save this game', saveGame],
    [!outcome && terms.chainId !== 0, TowerControl, 'Guard while I am away', exportForWatchtower],
    [actions.includes('export'), MonitorSmartphone, 'Move to another device', moveSeat],
    [true, Microscope, 'Inspector', () => setInspecting(true)],
  ] as const;
  return (
    <Dialog title="This table" onClose={onClose}>
      <div class="stack tight menu">
        {items.map(
          ([isShown, Icon, text, action]) =>
            isShown && (
              <button key={text} type="button" class="button" onClick={() => attempt(action)}>
                <Icon /> {text}
              </button>
            ),
        )}
      </div>
    </Dialog>
  );
}
