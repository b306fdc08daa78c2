export interface TimedMove {
  readonly thinkMs: number;
  /** From the click until the page shows the next co-signed turn. */
  readonly ms: number;
}

/**
 * Runs inside a page at a Zenet table, and so uses nothing from outside itself. It clicks its way through the
 * game for `playMs`, and times the moves of hidden pieces, after a second's thought and after none by turns.
 */
export async function autoplay(playMs: number): Promise<TimedMove[]> {
  const deadline = performance.now() + playMs;
  const timed: TimedMove[] = [];
  const turn = (): number => Number(document.querySelector<HTMLElement>('[data-turn]')?.dataset.turn);
  const legal = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>('[data-target][data-legal]')];
  const isOver = (): boolean => document.querySelector('.status.won, .status.over') !== null;
  const says = (target: HTMLElement, words: RegExp): boolean => words.test(target.ariaLabel ?? '');
  const until = (isDone: () => boolean, latest: number): Promise<boolean> =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => isDone() && finish());
      const timer = setTimeout(() => finish(), isDone() ? 0 : latest - performance.now());
      const finish = (): void => {
        observer.disconnect();
        clearTimeout(timer);
        resolve(isDone());
      };
      observer.observe(document.body, { subtree: true, attributes: true });
    });

  // The first position may have stood for a while, with its moves proved ahead.
  for (let isFirst = true; await until(() => legal().length > 0 || isOver(), deadline); isFirst = false) {
    if (isOver() || performance.now() > deadline) break;
    const targets = legal();
    const ghost = targets.find((target) => says(target, /your hidden piece/) && !says(target, /your piece/));
    const entering = targets.find((target) => says(target, /move (to 15|into the water)/));
    const target = ghost ?? entering ?? targets[Math.floor(Math.random() * targets.length)];
    const isTimed = target === ghost && !isFirst;
    const thinkMs = isTimed && timed.length % 2 === 1 ? 1000 : 0;
    if (thinkMs > 0) await new Promise((resolve) => setTimeout(resolve, thinkMs));
    const [before, start] = [turn(), performance.now()];
    target.click();
    if (!(await until(() => turn() > before, start + 20_000))) throw new Error('A move was never co-signed.');
    if (isTimed) timed.push({ thinkMs, ms: performance.now() - start });
  }
  return timed;
}
