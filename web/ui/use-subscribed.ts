import { useLayoutEffect, useState } from 'preact/hooks';

interface Source<State> {
  readonly state: State;
  subscribe(listener: (state: State) => void): () => void;
}

export function useSubscribed<State>(source: Source<State>): State {
  const [, setState] = useState(source.state);
  useLayoutEffect(() => source.subscribe(setState), [source]);
  return source.state;
}
