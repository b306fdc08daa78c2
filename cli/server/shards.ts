/** The other relays behind the same proxy. */

const POLL_MS = 2000;

/** Asks whether any of them holds the table. */
export async function isOpenOnShards(shards: string[], roomId: string): Promise<boolean> {
  const answers = await Promise.all(shards.map((shard) => ask<{ open: boolean }>(shard, `relay/${roomId}`)));
  return answers.some((answer) => answer?.open);
}

/**
 * Calls back whenever one of them has started anew. The proxy then sends that relay's rooms to it again, so
 * sockets that moved away while it was down must reconnect, or they would never meet those that come later.
 */
export function watchShards(shards: string[], onStart: (shard: string) => void): () => void {
  const instances = new Map<string, string>();
  async function poll(shard: string): Promise<void> {
    const instance = (await ask<{ instance: string }>(shard, 'health'))?.instance;
    if (!instance || instance === instances.get(shard)) return;
    instances.set(shard, instance);
    onStart(shard);
  }
  const pollAll = (): void => void shards.map(poll);
  const timer = setInterval(pollAll, POLL_MS);
  pollAll();
  return () => clearInterval(timer);
}

async function ask<Answer>(shard: string, path: string): Promise<Answer | undefined> {
  try {
    return await (await fetch(new URL(path, shard), { signal: AbortSignal.timeout(POLL_MS) })).json();
  } catch {
    return undefined;
  }
}
