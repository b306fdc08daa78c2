// What the form for a new table starts with.
import { formatEther } from 'viem';
import { isLive, type TimeControl, type WINDOWS } from '../../channel/index.ts';
import { type Options, resolveOptions } from '../../src/index.ts';
import { preferences } from '../app/preferences.ts';
import { suggestedOptions, type Title } from '../platform/catalogue.ts';
import { pageClient } from '../platform/client.ts';
import type { Seating } from './seat-fields.tsx';

export interface FirstChoices {
  readonly options: Options;
  readonly seating: Seating;
  /** In ether. */
  readonly stake: string;
  readonly pace: keyof typeof WINDOWS;
  readonly clock?: TimeControl;
  readonly prefersPaste: boolean;
}

async function choicesLike({ game, guide }: Title, id: string): Promise<FirstChoices> {
  const {
    seats,
    name,
    options = {},
    stake = 0n,
    windows,
    clock,
    pasted = false,
  } = await (await pageClient()).planOf(id);
  const mine = Math.max(0, seats.indexOf('me'));
  // The game may have been played under an edition with other options.
  const kept = Object.entries(options).filter(
    ([option]) => game.options[option] && !guide.options?.[option]?.isUnasked,
  );
  return {
    options: { ...resolveOptions(game.options), ...Object.fromEntries(kept) },
    seating: {
      mine,
      others: seats.toSpliced(mine, 1),
      names: seats.map((kind, seat) => (kind === 'me' ? name[seat] : '')).toSpliced(mine, 1),
    },
    stake: formatEther(stake),
    pace: typeof windows === 'object' && !isLive(windows) ? 'correspondence' : 'live',
    clock,
    prefersPaste: pasted,
  };
}

/** `like` is `here` for a game at one device, or the id of a game to play again. */
export async function firstChoices(title: Title, like?: string): Promise<FirstChoices> {
  if (like && like !== 'here') return choicesLike(title, like);
  const others = Array(title.game.minSeats - 1).fill(like ? 'me' : 'open');
  return {
    options: suggestedOptions(title),
    seating: { mine: 0, others, names: preferences.value.partners ?? [] },
    stake: '0',
    pace: 'live',
    prefersPaste: false,
  };
}
