import { isOver, legalTargets, pause, randomTarget, timeClick, until } from '../pages/in-page.ts';

export interface TimedMove {
  readonly thinkMs: number;
  /** From the click until the page shows the next co-signed turn. */
  readonly ms: number;
}

/**
 * Runs inside a page at a Zenet table. It clicks its way through the
 * game for `playMs`, and times the moves of hidden pieces, after a second's thought and after none by turns.
 */
export async function autoplay(playMs: number): Promise<TimedMove[]> {
  const deadline = performance.now() + playMs;
  const timed: TimedMove[] = [];
  const says = (target: HTMLElement, words: RegExp): boolean => words.test(target.ariaLabel ?? '');
  const isAwaited = (): Promise<unknown> =>
    until(() => randomTarget() || isOver(), deadline - performance.now()).catch(() => false);

  // The first position may have stood for a while, with its moves proved ahead.
  for (let isFirst = true; await isAwaited(); isFirst = false) {
    if (isOver() || performance.now() > deadline) break;
    const targets = legalTargets();
    const ghost = targets.find((target) => says(target, /your hidden piece/) && !says(target, /your piece/));
    const entering = targets.find((target) => says(target, /move (to 15|into the water)/));
    const target = ghost ?? entering ?? randomTarget();
    const isTimed = target === ghost && !isFirst;
    const thinkMs = isTimed && timed.length % 2 === 1 ? 1000 : 0;
    if (thinkMs > 0) await pause(thinkMs);
    const { shown } = await timeClick(target);
    if (isTimed) timed.push({ thinkMs, ms: shown });
  }
  return timed;
}
