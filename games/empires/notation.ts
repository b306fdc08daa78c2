import {
  type Entropy,
  type Notation,
  type Replayed,
  readScripts,
  type ScriptValue,
  seatList,
} from '../../src/index.ts';
import { type Opening, sum } from './fog.ts';
import { countTerritories, countTroops } from './holdings.ts';
import { MAPS } from './maps.ts';
import empires from './rules.ts';
import { Run } from './run.ts';
import { readScript } from './script.ts';
import { type Board, NEUTRAL, type Orders } from './state.ts';
import { countOf } from './words.ts';

/** By owner, with the neutrals last. */
const SIGNS = ['R', 'B', 'Y', 'G', '.'];

function replayScript(script: ScriptValue, entropy: Entropy): Replayed<Board, Orders, Opening> {
  const { options, seats, deal, rounds } = readScript(script);
  const run = new Run(options, seats, deal, entropy);
  let refusal = {};
  for (const [at, round] of rounds.entries()) {
    const reason = run.playRound(round);
    if (reason === undefined) continue;
    refusal = { refused: { at, reason } };
    break;
  }
  const territories = run.board.territories.slice(0, MAPS[run.board.map].size);
  const report = {
    owners: territories.map(({ owner }) => (owner === NEUTRAL ? null : owner)),
    troops: territories.map(({ troops }) => troops),
    hidden: territories.map((_, at) => sum(run.openings.map(({ hidden }) => hidden[at]))),
    winners: seatList(run.board.winners),
    ...refusal,
  };
  return { line: script.line, options, seats, steps: run.steps, report };
}

function* replay(text: string, entropy: Entropy): Iterable<Replayed<Board, Orders, Opening>> {
  for (const script of readScripts(text, empires.name)) yield replayScript(script, entropy);
}

function print(board: Board): string {
  const { names, regions } = MAPS[board.map];
  const army = (at: number): string => SIGNS[board.territories[at].owner] + board.territories[at].troops;
  const rows =
    board.map === 'grid'
      ? [0, 4, 8, 12].map((first) =>
          [0, 1, 2, 3]
            .map((column) => army(first + column).padEnd(4))
            .join(' ')
            .trimEnd(),
        )
      : regions.map(
          ({ name, territories }) =>
            `${name}: ${territories.map((at) => `${names[at]} ${army(at)}`).join(', ')}`,
        );
  const totals = SIGNS.slice(0, board.seats).map((sign, seat) => {
    const territories = countOf(countTerritories(board, seat), 'territory', 'territories');
    return `${sign} (seat ${seat}): ${territories}, ${countOf(countTroops(board, seat), 'troop')}, ${board.hidden[seat]} of them hidden`;
  });
  return [...rows, ...totals].join('\n');
}

const notation: Notation<Board, Orders, Opening> = { replay, print };
export default notation;
