import zenet from '../../games/zenet/rules.ts';
import secrets from '../../games/zenet/secrets.ts';
import { bit } from '../../games/zenet/squares.ts';
import {
  type Claim,
  encode,
  freshSalt,
  openingPosition,
  prepareChoice,
  secureEntropy,
  type Witness,
} from '../../src/index.ts';
import { bindClaim } from '../../src/proving/prover.ts';

/** A quiet move of Zenet, with fresh secrets each time. */
export function hiddenMove(): { claim: Claim; witness: Witness } {
  const opening = { mask: Number(secureEntropy() & 15n), hidden: bit(16), salt: freshSalt(secureEntropy) };
  const [commitment, start] = [secrets.commit(opening), openingPosition(zenet, {}, 2)];
  const state = { ...start.state, phase: 'move', hiddenCount: [1, 0] };
  const position = { ...start, phase: 'play' as const, hidden: [commitment, 0n], state };
  const kept = new Map([[commitment, encode(secrets.opening, opening)]]);
  const standpoint = {
    kit: { game: zenet, secrets },
    channel: secureEntropy(),
    position,
    seat: 0,
    secrets: kept,
  };
  const prepared = prepareChoice(standpoint, { kind: 'move', from: 16, hidden: true }, secureEntropy);
  if ('refused' in prepared) throw new Error(`The sample move is refused: ${prepared.refused}.`);
  return { claim: bindClaim(prepared.claim, standpoint.channel, 0), witness: prepared.witness ?? {} };
}
