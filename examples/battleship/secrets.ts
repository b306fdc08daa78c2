import {
  bits,
  blank,
  commitTo,
  defineSecrets,
  field,
  freshSalt,
  type Infer,
  type Knowledge,
  struct,
  type Witness,
} from 'countersign';
import { Fleet, fleetFault, randomFleet, squaresOf } from './fleet.ts';
import game, { Move, type Sea, SIZE } from './rules.ts';

/** `board` has a bit for each square with a ship, and is all that the commitment hides. */
const Opening = struct({ fleet: Fleet, board: bits(SIZE * SIZE), salt: field });
export type Opening = Infer<typeof Opening>;

export type Choice = { fleet: Fleet } | { square: number } | 'answer';

const commit = ({ board, salt }: Opening): bigint => commitTo(board, salt);

export default defineSecrets(game, {
  opening: Opening,
  nothing: blank(Opening),
  commit,
  commitment: (sea, seat) => sea.commitments[seat],
  conceal({ state, opening }: Knowledge<Sea, Opening>, choice: Choice, entropy) {
    if (state.phase === 'answer') {
      const isHit = ((opening.board >> BigInt(state.target)) & 1n) === 1n;
      return { input: { ...blank(Move), isHit }, opening };
    }
    if (choice === 'answer' || 'fleet' in choice !== (state.phase === 'place'))
      return { refused: 'wrong-phase' };
    if ('square' in choice) return { input: { ...blank(Move), square: choice.square }, opening };
    const refused = fleetFault(choice.fleet);
    if (refused) return { refused };
    const board = squaresOf(choice.fleet)
      .flat()
      .reduce((sum, square) => sum | (1n << BigInt(square)), 0n);
    const placed = { fleet: choice.fleet, board, salt: freshSalt(entropy) };
    return { input: { ...blank(Move), commitment: commit(placed) }, opening: placed };
  },
  witness({ state }, _move, { fleet, board, salt }): Witness {
    if (state.phase === 'answer') return { board, salt };
    return {
      row: fleet.map(({ row }) => BigInt(row)),
      column: fleet.map(({ column }) => BigInt(column)),
      isDown: fleet.map(({ isDown }) => BigInt(isDown)),
      salt,
    };
  },
  automatic: ({ state }): Choice | undefined => (state.phase === 'answer' ? 'answer' : undefined),
  sample: ({ state }, random): Choice =>
    state.phase === 'place' ? { fleet: randomFleet(random) } : { square: Math.floor(random() * SIZE * SIZE) },
});
