import { copy, type Seat } from '../../src/index.ts';
import { resolveMarches } from './resolve.ts';
import { Board, type March } from './state.ts';

/** The troops that are still standing. */
interface Tally {
  readonly attackers: number;
  readonly defenders: number;
}

/** What became of one march. */
export interface Episode {
  readonly seat: Seat;
  readonly march: March;
  readonly result: 'skipped' | 'transfer' | 'conquest' | 'repelled';
  /** How many set out. */
  readonly troops: number;
  /** After each duel of a battle. */
  readonly duels: readonly Tally[];
  readonly before: Board;
  readonly after: Board;
}

/** Watches the rules resolve a round, from the state before its roll. */
export function reportRound(start: Board, roll: bigint): Episode[] {
  const board = copy(Board, start);
  const episodes: Episode[] = [];
  let duels: Tally[] = [];
  resolveMarches(
    board,
    roll,
    (seat, march, troops) => {
      const battle = board.territories[march.to].owner === seat ? 'conquest' : 'repelled';
      const result = troops === 0 ? 'skipped' : duels.length === 0 ? 'transfer' : battle;
      const before = episodes.at(-1)?.after ?? start;
      episodes.push({ seat, march, result, troops, duels, before, after: copy(Board, board) });
      duels = [];
    },
    ({ attackers, defenders }) => duels.push({ attackers, defenders }),
  );
  return episodes;
}
