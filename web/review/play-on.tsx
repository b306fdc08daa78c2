import { Swords } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { NOBODY, type Played, type SeatLook, seatList } from '../../src/index.ts';
import { botLevelFor, playerName } from '../app/preferences.ts';
import type { Recording } from '../replay/recording.ts';
import { hostTable } from '../screens/hand-over.ts';
import { attempt } from '../ui/attempt.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Segments } from '../ui/segments.tsx';
import { BOT_LEVELS, LEVELS } from '../ui/words.ts';

interface Props {
  recording: Recording;
  looks: readonly SeatLook[];
  /** Those that lead to the position on the board. */
  steps: readonly Played[];
}

function PlayOnDialog({
  recording,
  looks,
  steps,
  mover,
  onClose,
}: Props & { mover: number; onClose(): void }): VNode {
  const [side, setSide] = useState(mover);
  const [level, setLevel] = useState(botLevelFor(recording.title.game.name));
  const [isBusy, setBusy] = useState(false);
  async function start(): Promise<void> {
    setBusy(true);
    await hostTable({
      game: recording.title.game.name,
      options: recording.options,
      seats: looks.map((_, seat) => (seat === side ? 'me' : level)),
      name: playerName(),
      prelude: steps.map(({ inputs }) => inputs),
    }).finally(() => setBusy(false));
  }
  return (
    <Dialog title="Play on from here" onClose={onClose}>
      <Segments
        label="Your side"
        choices={looks.map(({ name }, seat) => [seat, name])}
        value={side}
        note={`${looks[mover].name} is to move.`}
        onChange={setSide}
      />
      <Segments
        label="Bot"
        choices={LEVELS.map((choice) => [choice, BOT_LEVELS[choice]])}
        value={level}
        onChange={setLevel}
      />
      <button type="button" class="button primary" disabled={isBusy} onClick={() => attempt(start)}>
        Start the game
      </button>
    </Dialog>
  );
}

/** Starts a new game against a bot, with the same moves so far. Throws and sealed moves can't be had again. */
export function PlayOn({ recording, looks, steps: all }: Props): VNode | null {
  const [isOpen, setOpen] = useState(false);
  const { game } = recording.title;
  if (game.hasChance || game.hasSeals) return null;
  const steps = all.filter(({ kind }) => kind === 'play');
  const awaited = game.awaited((steps.at(-1)?.after ?? recording.first).state);
  return (
    <>
      <button
        type="button"
        class="button compact"
        disabled={awaited === NOBODY}
        onClick={() => setOpen(true)}
      >
        <Swords /> Play on
      </button>
      {isOpen && (
        <PlayOnDialog
          {...{ recording, looks, steps }}
          mover={seatList(awaited)[0]}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
