// A seat of a game with private rules, at a position that a test makes up.
import { findGame } from '../../cli/games/load-game.ts';
import { compilePrivateRules } from '../../src/compiler/index.ts';
import {
  blank,
  checkInput,
  claimOf,
  encode,
  isAccepted,
  openingPosition,
  prepareAutomatic,
  prepareChoice,
  seededEntropy,
} from '../../src/index.ts';
import { bindClaim } from '../../src/proving/prover.ts';
import { circuitInputs } from '../../src/proving/wire-calculator.ts';
import { Cheat } from './cheat.ts';

const CHANNEL = 1n;

/** The position in which the seat has committed to its opening. A sealed step stands open. */
export function standpointOf(kit, { state, seat, opening }) {
  const commitment = kit.secrets.commit(opening);
  const start = openingPosition(kit.game, {}, 2);
  const position = { ...start, phase: 'play', hidden: start.hidden.with(seat, commitment), state };
  const secrets = new Map([[commitment, encode(kit.secrets.opening, opening)]]);
  return {
    kit: { ...kit, game: { ...kit.game, hasSeals: false } },
    channel: CHANNEL,
    position,
    seat,
    secrets,
  };
}

/** An honest seat's step input, unbound claim and witness. */
export function honestly(kit, known, choice, entropy = seededEntropy('honest')) {
  const standpoint = standpointOf(kit, known);
  return prepareAutomatic(standpoint, entropy) ?? prepareChoice(standpoint, choice, entropy);
}

/** Says whether the others would take an input and a next commitment, from a prover with any of these witnesses. */
export function judgeOf(kit, folder = findGame(kit.game.name).folder) {
  const circuits = compilePrivateRules(`${folder}/rules.ts`);
  const cheats = new Map(Object.entries(circuits).map(([name, { gates }]) => [name, new Cheat(gates)]));
  function accepts({ known, input, next, witnesses, signals = {} }) {
    const {
      kit: { game },
      position,
      seat,
    } = standpointOf(kit, known);
    const given = { ...blank(game.stepInput), input, hidden: next };
    if (!isAccepted(checkInput(game, CHANNEL, position, seat, given, false))) return false;
    const claim = bindClaim(claimOf(game, position, seat, given), CHANNEL, seat);
    return witnesses.some((witness) => {
      const inputs = circuitInputs(game.circuits[claim.circuit], claim, witness);
      for (const [name, more] of Object.entries(signals)) inputs[name] += more;
      return cheats.get(claim.circuit).outcome(inputs) !== undefined;
    });
  }
  return { circuits, cheats, accepts };
}
