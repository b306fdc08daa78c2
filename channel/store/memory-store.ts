import type { GameSummary } from '../model/summary.ts';
import type { TableRecord } from '../model/table-record.ts';
import { MemorySeatStore } from './memory-seat.ts';
import type { SeatRecord, SeatStore } from './store.ts';
import { heldElsewhere, missingGame } from './stored.ts';
import { type Lease, PAGE_SIZE, type Store } from './table-store.ts';

interface Game {
  record: TableRecord;
  summary: GameSummary;
  readonly seats: MemorySeatStore[];
  holder?: Lease;
}

function fencedSeat(game: Game, record: SeatRecord, fence: () => void): SeatStore {
  game.seats[record.seat] ??= new MemorySeatStore(record);
  const seat = game.seats[record.seat];
  return {
    record,
    saved: seat.saved,
    commit(write) {
      fence();
      seat.commit(write);
    },
    secret: (commitment) => seat.secret(commitment),
    secrets: () => seat.secrets(),
    log: (count) => seat.log(count),
  };
}

/** Games that last as long as the process, so it is no place for a stake. Several clients may share it. */
export function memoryStore(): Store {
  const games = new Map<string, Game>();
  const summaries = (): GameSummary[] =>
    [...games.values()]
      .map(({ summary }) => summary)
      .sort((first, second) => (first.id < second.id ? 1 : -1));

  function find(id: string): Game {
    const game = games.get(id);
    if (!game) throw missingGame();
    return game;
  }

  function take(game: Game): Lease {
    const fence = (): void => {
      if (game.holder !== lease) throw heldElsewhere();
    };
    const lease: Lease = {
      record: game.record,
      yields: false,
      async save(record, summary) {
        fence();
        Object.assign(game, { record, summary });
      },
      async describe(summary) {
        if (game.holder === lease) game.summary = summary;
      },
      seat: async (record) => fencedSeat(game, record, fence),
      async remove() {
        fence();
        game.holder = undefined;
        games.delete(game.record.id);
      },
      async release() {
        if (game.holder === lease) game.holder = undefined;
      },
    };
    const previous = game.holder;
    game.holder = lease;
    previous?.onLost?.();
    return lease;
  }

  return {
    async create(record, summary) {
      games.set(record.id, { record, summary, seats: [] });
      return take(find(record.id));
    },
    async lease(id, mode) {
      const game = find(id);
      if (game.holder && mode !== 'force' && !(mode === 'ask' && game.holder.yields)) throw heldElsewhere();
      return take(game);
    },
    list: async ({ status, before, limit = PAGE_SIZE } = {}) =>
      summaries()
        .filter((game) => (!status || game.status === status) && (!before || game.id < before))
        .slice(0, limit),
    inRoom: async (room) => summaries().filter((game) => game.room === room),
    summary: async (id) => find(id).summary,
    record: async (id) => find(id).record,
    log: async (id, seat) => find(id).seats[seat]?.log() ?? [],
    close() {},
  };
}
