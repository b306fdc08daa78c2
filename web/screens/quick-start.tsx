import type { VNode } from 'preact';
import type { SeatPlan } from '../../channel/index.ts';
import { botLevelFor, playerName } from '../app/preferences.ts';
import { loadTitle, suggestedOptions } from '../platform/catalogue.ts';
import { Notice } from '../ui/notice.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { hostTable } from './hand-over.ts';
import { Trouble } from './trouble.tsx';

export function BotGame({ argument: name }: { argument: string }): VNode {
  const { error } = useLoaded(async () => {
    const title = await loadTitle(name);
    const seats = Array.from(
      { length: title.game.minSeats },
      (_, seat): SeatPlan => (seat === 0 ? 'me' : botLevelFor(name)),
    );
    await hostTable({ game: name, options: suggestedOptions(title), seats, name: playerName() });
  }, []);
  return error ? <Trouble error={error} /> : <Notice title="Setting the table" />;
}
