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
