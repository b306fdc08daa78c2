import zenet from '../../games/zenet/rules.ts';
import secrets from '../../games/zenet/secrets.ts';
import { bit } from '../../games/zenet/squares.ts';
import type { Board } from '../../games/zenet/state.ts';
import { type Claim, freshSalt, secureEntropy, type Witness } from '../../src/index.ts';
import { bindClaim } from '../../src/proving/prover.ts';

/** A quiet move of Zenet, with fresh secrets each time. */
export function hiddenMove(): { claim: Claim; witness: Witness } {
  const opening = { mask: Number(secureEntropy() & 15n), hidden: bit(16), salt: freshSalt(secureEntropy) };
  const commitments = [secrets.commit(opening), secrets.commit(secrets.nothing)];
  const state: Board = { ...zenet.setup({}, 2), phase: 'move', hiddenCount: [1, 0], commitments };
  const known = { state, seat: 0, opening };
  const concealed = secrets.conceal(known, { kind: 'move', from: 16, hidden: true }, secureEntropy);
  if ('refused' in concealed) throw new Error(`The sample move is refused: ${concealed.refused}.`);
  return {
    claim: bindClaim(zenet.proof(state, 0, concealed.input), secureEntropy(), 0),
    witness: secrets.witness(known, concealed.input, concealed.opening),
  };
}
