import { useLayoutEffect, useState } from 'preact/hooks';

interface Source<State> {
  readonly state: State;
  subscribe(listener: (state: State) => void): () => void;
}

/** With `keyOf`, the component is drawn again only when that key changes. */
export function useSubscribed<State>(
  source: Source<State>,
  keyOf: (state: State) => unknown = (state) => state,
): State {
  const [, setKey] = useState(keyOf(source.state));
  useLayoutEffect(() => {
    setKey(keyOf(source.state));
    return source.subscribe((state) => setKey(keyOf(state)));
  }, [source]);
  return source.state;
}
