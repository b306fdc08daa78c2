import { computed, effect, signal } from '@preact/signals';
import type { BotLevel } from '../../src/index.ts';

interface Preferences {
  readonly version: 1;
  readonly name: string;
  readonly muted: boolean;
  readonly theme?: 'light' | 'dark';
  /** The reverse domain name of the browser wallet that pays, in place of the burner. */
  readonly wallet?: string;
  /** Show a notification when a game waits, and the player is looking elsewhere. */
  readonly notifies?: boolean;
  /** By game, the level that "Play a bot" starts. */
  readonly botLevels?: Readonly<Record<string, BotLevel>>;
  /** The names last given to the other people at this device. */
  readonly partners?: readonly string[];
  /** Set with the first game. Until then the front page has nothing to watch, and loads no client. */
  readonly hasPlayed?: boolean;
}

const SHADES = [
  'Amber',
  'Cedar',
  'Copper',
  'Hazel',
  'Indigo',
  'Juniper',
  'Maple',
  'Olive',
  'Saffron',
  'Slate',
];
const ANIMALS = ['Badger', 'Crane', 'Fox', 'Hare', 'Heron', 'Lynx', 'Marten', 'Otter', 'Owl', 'Wren'];

function inventName(): string {
  return [SHADES, ANIMALS].map((words) => words[Math.floor(Math.random() * words.length)]).join(' ');
}

const KEY = 'countersign-preferences';
const DEFAULTS: Preferences = { version: 1, name: inventName(), muted: false };

function readPreferences(): Preferences {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? '{}');
    return stored.version === DEFAULTS.version ? { ...DEFAULTS, ...stored } : DEFAULTS;
  } catch {
    return DEFAULTS;
  }
}

export const preferences = signal(readPreferences());

// Otherwise this tab would pay from a wallet that another has put aside, and undo that choice at its next write.
addEventListener('storage', ({ key }) => {
  if (key === KEY) preferences.value = readPreferences();
});

export function prefer(changes: Partial<Preferences>): void {
  preferences.value = { ...preferences.value, ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences.value));
  } catch {
    // With storage refused, a preference lasts for this visit.
  }
}

const darkQuery = matchMedia('(prefers-color-scheme: dark)');
const systemIsDark = signal(darkQuery.matches);
darkQuery.addEventListener('change', () => {
  systemIsDark.value = darkQuery.matches;
});

export const theme = computed(() => preferences.value.theme ?? (systemIsDark.value ? 'dark' : 'light'));

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

export function prefersReducedMotion(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}

export function playerName(): string {
  return preferences.value.name.trim() || DEFAULTS.name;
}

export function botLevelFor(game: string): BotLevel {
  return preferences.value.botLevels?.[game] ?? 2;
}
