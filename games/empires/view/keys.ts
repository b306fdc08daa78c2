import type { Draft } from './draft.ts';

/** What a key does to a draft; undefined for one that means nothing here. */
export function editForKey(event: KeyboardEvent): ((draft: Draft) => void) | undefined {
  if (event.target instanceof HTMLInputElement || event.altKey) return undefined;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) return key === 'z' ? (draft): void => draft.undo() : undefined;
  switch (key) {
    case 'd':
      return (draft) => draft.use('deploy');
    case 'h':
      return (draft) => draft.use(draft.known.state.fog ? 'hide' : draft.tool);
    case 'm':
      return (draft) => draft.use('march');
    case '[':
    case ']':
      return (draft) => draft.add(key === ']' ? 1 : -1);
    case 'backspace':
    case 'delete':
      return (draft) => draft.remove();
    default:
      return undefined;
  }
}
