import { MAPS } from '../../games/empires/maps.ts';
import { type Episode, reportRound } from '../../games/empires/report.ts';
import empires from '../../games/empires/rules.ts';
import { type Board, MOST_TROOPS, NEUTRAL, type Orders, SEATS } from '../../games/empires/state.ts';
import { chanceCommitment, rollOf } from '../../src/engine/steps.ts';
import { blank, openingPosition, type Position, type StepInput } from '../../src/index.ts';

export interface CostliestRound {
  readonly before: Position<Board>;
  readonly inputs: StepInput<Orders>[];
  readonly episodes: readonly Episode[];
}

const { neighbours, marches } = MAPS.world;

/** The march that promises most duels. A territory that no march has named yet is free to be anyone's. */
function bloodiestMarch(start: Board, now: Board, seat: number): { from: number; to: number } {
  const isFree = (at: number): boolean => start.territories[at].owner === NEUTRAL;
  const isHeld = (at: number): boolean =>
    start.territories[at].owner === seat && now.territories[at].owner === seat;
  const candidates = neighbours.flatMap((others, from) =>
    others
      .filter((to) => (isFree(from) || isHeld(from)) && now.territories[to].owner !== seat)
      .map((to) => {
        const duels = Math.min(now.territories[from].troops - 1, now.territories[to].troops);
        // Pairing off the corners of the map first leaves no full territory without a partner.
        const company = [...neighbours[from], ...neighbours[to]].filter(isFree).length;
        return { from, to, merit: 100 * duels - company };
      }),
  );
  return candidates.reduce((best, candidate) => (candidate.merit > best.merit ? candidate : best));
}

/**
 * The chance step that resolves a last round on the world map: four seats, 63 troops everywhere, and all 32
 * marches chosen, with the roll known, to be the longest battles. Gas grows with duels, each of which costs a troop.
 */
export function costliestRound(battle: Board['battle'], channel = 0n): CostliestRound {
  const before = openingPosition(empires, { map: 'world', battle, rounds: 1 }, SEATS);
  const board = before.state;
  const inputs = before.commitments.map((_, seat) => ({
    ...blank(empires.stepInput),
    secret: BigInt(seat + 1),
    commitment: 1n,
  }));
  before.commitments = inputs.map(({ secret }, seat) => chanceCommitment(channel, seat, secret));
  before.phase = 'play';
  board.phase = 'resolve';
  for (const territory of board.territories) territory.troops = MOST_TROOPS;
  const roll = rollOf(empires, inputs);
  for (let slot = 0; slot < marches * SEATS; slot++) {
    const seat = slot % SEATS;
    const { from, to } = bloodiestMarch(board, reportRound(board, roll).at(-1)?.after ?? board, seat);
    const [source, target] = [board.territories[from], board.territories[to]];
    source.owner = seat;
    if (target.owner === NEUTRAL) target.owner = (seat + 1) % SEATS;
    source.isInvolved = target.isInvolved = true;
    board.marches[seat][Math.floor(slot / SEATS)] = { from, to, troops: MOST_TROOPS };
  }
  return { before, inputs, episodes: reportRound(board, roll) };
}
