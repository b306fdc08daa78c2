import type { BotLevel } from '../../src/index.ts';

export const BOT_LEVELS: Record<BotLevel, string> = { 1: 'Easy', 2: 'Medium', 3: 'Hard' };

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return 'shortMessage' in error ? String(error.shortMessage) : error.message;
}

export const LEVELS = [1, 2, 3] as const;
