import type { Seat } from '../../src/index.ts';
import type { DraftStore } from '../../src/view/index.ts';

const keyOf = (tableId: string, seat: Seat | undefined): string => `countersign/draft/1/${tableId}/${seat}`;

/** Drafts in the tab's own storage. One that can't be kept is no reason to stop the game. */
export function draftStore(tableId: string, viewer: () => Seat | undefined): DraftStore {
  return {
    save(draft): void {
      try {
        sessionStorage.setItem(keyOf(tableId, viewer()), JSON.stringify(draft));
      } catch (error) {
        console.warn('The draft will not outlast a reload.', error);
      }
    },
    load(): unknown {
      try {
        return JSON.parse(sessionStorage.getItem(keyOf(tableId, viewer())) ?? '');
      } catch {
        return undefined;
      }
    },
  };
}
