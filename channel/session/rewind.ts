// Undo, for games whose seats are all held in one place and that have no chain.
import { type Game, has, NOBODY, type SeatSet } from '../../src/index.ts';
import { unsignedState } from '../protocol/inputs.ts';
import type { SeatStore } from '../store/store.ts';
import type { PlayedEntry } from '../transcript/history.ts';
import { stepEntries } from '../transcript/history.ts';

/** The turn before the latest decision by one of `seats`; undefined if a throw, seal or secret lies between. */
export function undoTurn(game: Game, steps: readonly PlayedEntry[], seats: SeatSet): number | undefined {
  for (const { entry, played } of steps.toReversed()) {
    const isSecret = game.hasSeals || entry.inputs.some((given) => given?.proof);
    if (played.kind !== 'play' || isSecret) return undefined;
    if (entry.inputs.some((given, seat) => given && has(seats, seat))) return entry.turn - 1;
  }
  return undefined;
}

/** Takes a seat whose session is closed back to an earlier turn. Do the same for every other seat. */
export async function rewind(store: SeatStore, turn: number): Promise<void> {
  if (store.record.terms.chainId !== 0) throw new Error('Only a local game with no chain can be taken back.');
  const entry = stepEntries(await store.log()).find((step) => step.turn === turn);
  if (!entry || !store.saved) throw new RangeError(`This game has no turn ${turn}.`);
  const firm = { ...unsignedState(entry.epoch, turn, entry.state), signatures: entry.signatures };
  const saved = {
    ...store.saved,
    firm,
    inputs: [],
    next: undefined,
    answer: undefined,
    result: undefined,
    resigning: false,
    offer: { round: 0, seats: NOBODY },
  };
  await store.commit({ saved, entries: [entry], secrets: [] });
}
