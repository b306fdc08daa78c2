import { useLayoutEffect, useState } from 'preact/hooks';

export interface Loaded<Value> {
  readonly value?: Value;
  readonly error?: unknown;
}

/** Runs `load` whenever `inputs` change, and drops the result of any earlier run. */
export function useLoaded<Value>(
  load: (signal: AbortSignal) => Promise<Value>,
  inputs: unknown[],
): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  // A plain effect waits for a frame, and screens load one inside another.
  useLayoutEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    load(signal).then(
      (value) => signal.aborted || setLoaded({ value }),
      (error) => signal.aborted || setLoaded({ error }),
    );
    return () => {
      controller.abort();
      setLoaded({});
    };
  }, inputs);
  return loaded;
}

/** Closes what a load has opened once it is no longer wanted, which may be already. */
export function whenDropped(signal: AbortSignal, close: () => unknown): void {
  if (signal.aborted) close();
  else signal.addEventListener('abort', () => close());
}
