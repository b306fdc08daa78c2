import {
  blank,
  commitTo,
  defineSecrets,
  EMPTY_COMMITMENT,
  field,
  freshSalt,
  type Infer,
  struct,
  uint,
} from 'countersign';
import game, { Move } from './rules.ts';

const Opening = struct({ number: uint(7), salt: field });
const commit = ({ number, salt }: Infer<typeof Opening>): bigint => commitTo(BigInt(number), salt);

export default defineSecrets(game, {
  opening: Opening,
  nothing: blank(Opening),
  commit,
  commitment: (table, seat) => (seat === 0 ? table.commitment : EMPTY_COMMITMENT),
  conceal({ state, opening }, number: number, entropy) {
    if (state.phase === 'guess') return { input: { ...blank(Move), guess: number }, opening };
    if (state.phase === 'answer')
      return { input: { ...blank(Move), isHigher: opening.number > state.guess }, opening };
    const hidden = { number, salt: freshSalt(entropy) };
    return { input: { ...blank(Move), commitment: commit(hidden) }, opening: hidden };
  },
  witness: ({ opening }) => ({ number: BigInt(opening.number), salt: opening.salt }),
  automatic: ({ state }) => (state.phase === 'answer' ? 0 : undefined),
  choices: () => [0, 1, 2, 3, 4, 5, 6, 7],
});
