import { blank, encode, type Game, type Workload } from '../../src/index.ts';
import { MOVE_GAS, typicalGas, type Work } from './gas-estimates.ts';

/** A `play` or an `advance` of its own: the transaction, the terms in its data, and the adjudicator's storage. */
const CALL = { gas: 55_000, bytes: 1100 };
/** A byte of a state or an input is paid for as data, in an event, and in copies. */
const GAS_PER_BYTE = 30;
/** A proof, and a verifying key with ten signals. */
const PROOF_BYTES = 1400;
/** For a game whose guide gives no figures: three times Reversi's length, and a proof with every input if it has any. */
const UNMEASURED = { steps: 200, inputs: 200, refereeGas: 200 * 30_000 };

/**
 * What one seat could have to pay for if a whole game is forced on chain: opening the dispute, each of its own
 * inputs, and every step, since the other seats can leave all of those to it.
 */
export function disputeCost(game: Game, seats: number, workload?: Workload): Work {
  const hasProofs = Object.keys(game.circuits).length > 0;
  const { steps, inputs, proofs, refereeGas } = workload ?? {
    ...UNMEASURED,
    proofs: hasProofs ? UNMEASURED.inputs : 0,
  };
  const stateBytes = encode(game.position, blank(game.position)).length;
  const inputBytes = encode(game.stepInput, blank(game.stepInput)).length;
  const calls = inputs + steps;
  const carried = calls * stateBytes + (inputs + steps * seats) * inputBytes;
  const gas = typicalGas(seats).dispute + calls * CALL.gas + carried * GAS_PER_BYTE + proofs * MOVE_GAS.proof;
  return {
    gas: BigInt(Math.ceil(gas + refereeGas)),
    bytes: (calls + 1) * CALL.bytes + carried + proofs * PROOF_BYTES,
  };
}
