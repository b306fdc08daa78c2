// These run inside a page. `installInPage` makes them globals there, so that other such functions can call them.
import type { BrowserContext } from 'playwright-core';

/** Resolves in the same task as the change to the page that makes `find` truthy. */
export function until<Found>(find: () => Found, patienceMs = 20_000): Promise<NonNullable<Found>> {
  return new Promise((resolve, reject) => {
    const observer = new MutationObserver(look);
    const timer = setTimeout(() => {
      observer.disconnect();
      reject(new Error(`Waited in vain for ${find}. The page says: ${document.body.textContent}`));
    }, patienceMs);
    function look(): void {
      const found = find();
      if (!found) return;
      observer.disconnect();
      clearTimeout(timer);
      resolve(found);
    }
    observer.observe(document, { subtree: true, attributes: true, childList: true });
    look();
  });
}

export function select(selector: string): HTMLElement | null {
  return document.querySelector<HTMLElement>(selector);
}

export function buttonNamed(text: string): HTMLButtonElement | undefined {
  const buttons = [...document.querySelectorAll('button')];
  return buttons.find((button) => !button.disabled && button.textContent?.trim() === text);
}

/** The latest turn that is co-signed and stored. */
export function shownTurn(): number {
  return Number(select('[data-turn]')?.dataset.turn);
}

export function isOver(): boolean {
  return select('.status.won, .status.over') !== null;
}

export function legalTargets(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>('[data-target][data-legal]')];
}

/** Undefined when there is no legal target. */
export function randomTarget(): HTMLElement {
  const targets = legalTargets();
  return targets[Math.floor(Math.random() * targets.length)];
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** In milliseconds. */
export interface TimedClick {
  readonly shown: number;
  /** Each durable write by itself. */
  readonly writes: number[];
}

/** Clicks, and waits until the page shows that so many more turns are co-signed and stored. */
export async function timeClick(target: HTMLElement, turns = 1): Promise<TimedClick> {
  const wanted = shownTurn() + turns;
  const writes: number[] = [];
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (stores, mode, options): IDBTransaction {
    const begun = performance.now();
    const watched = transaction.call(this, stores, mode, options);
    if (options?.durability !== 'strict') return watched;
    watched.addEventListener('complete', () => writes.push(performance.now() - begun));
    return watched;
  };
  const start = performance.now();
  target.click();
  await until(() => shownTurn() >= wanted);
  IDBDatabase.prototype.transaction = transaction;
  return { shown: performance.now() - start, writes };
}

export async function installInPage(context: BrowserContext): Promise<void> {
  const shared = {
    until,
    select,
    buttonNamed,
    shownTurn,
    isOver,
    legalTargets,
    randomTarget,
    pause,
    timeClick,
  };
  // tsx wraps named functions in `__name`, and functions reach a page as text.
  const lines = Object.entries({ __name: '(named) => named', ...shared }).map(
    ([name, code]) => `globalThis.${name} = ${code};`,
  );
  await context.addInitScript(lines.join('\n'));
}
