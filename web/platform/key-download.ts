import { signal } from '@preact/signals';

/** How much of a game's proving keys has arrived, from 0 to 1, while they load. */
export const keyDownload = signal<number>();

/** The games whose proving keys this page has asked for. */
export const gamesWithKeys = new Set<string>();
