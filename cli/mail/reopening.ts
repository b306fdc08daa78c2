interface Closable {
  close(): Promise<void>;
}

export interface Reopening<Resource> extends Closable {
  /** The resource stays open until `work` has ended. */
  use<Result>(work: (resource: Resource) => Result | Promise<Result>): Promise<Result>;
}

const USES_BETWEEN_CHECKS = 32;

/**
 * Opens a mapped file anew whenever the process has grown by `growthBytes`. Each page that was read through a map
 * counts as the process's memory until the file is closed, so otherwise a relay grows to the size of all its mail.
 */
export async function reopening<Resource extends Closable>(
  open: () => Promise<Resource>,
  growthBytes: number,
): Promise<Reopening<Resource>> {
  let current: Promise<Resource> = Promise.resolve(await open());
  let leastBytes = process.memoryUsage.rss();
  let uses = 0;
  let state: 'open' | 'opening' | 'failed' | 'closed' = 'open';

  const underWay = new Set<Promise<unknown>>();

  async function release(): Promise<void> {
    const [opened] = await Promise.allSettled([current, ...underWay]);
    if (opened.status === 'fulfilled') await opened.value.close();
  }

  function hasGrown(): boolean {
    if (++uses % USES_BETWEEN_CHECKS !== 0) return false;
    const bytes = process.memoryUsage.rss();
    leastBytes = Math.min(leastBytes, bytes);
    return bytes - leastBytes > growthBytes;
  }

  function reopen(): void {
    const settle = (outcome: 'open' | 'failed') => (): void => {
      if (state === 'opening') state = outcome;
      leastBytes = process.memoryUsage.rss();
    };
    state = 'opening';
    current = release().then(open);
    current.then(settle('open'), settle('failed'));
  }

  return {
    async use(work) {
      if (state === 'closed') throw new Error('the store is closed');
      if (state === 'failed' || (state === 'open' && hasGrown())) reopen();
      const result = current.then(work);
      underWay.add(result);
      return result.finally(() => underWay.delete(result));
    },
    close() {
      state = 'closed';
      return release();
    },
  };
}
