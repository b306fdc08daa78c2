// circomlib's Poseidon of three elements, which `poseidon3` computes in TypeScript and on chain.
import { Field } from '@noble/curves/abstract/modular.js';
import { grainGenConstants } from '@noble/curves/abstract/poseidon.js';
import {
  combine,
  constantIn,
  inverseOf,
  minus,
  NOTHING,
  type Sum,
  scaled,
  shifted,
} from '../../../proving/gates/sums.ts';
import { FIELD_MODULUS } from '../../../subset/field.ts';
import type { Wiring } from '../model/wiring.ts';

const ROUNDS = { roundsFull: 8, roundsPartial: 56 };
let constants: ReturnType<typeof grainGenConstants> | undefined;

export function poseidon(wiring: Wiring, first: Sum, second: Sum, third: Sum): Sum {
  constants ??= grainGenConstants({ Fp: Field(FIELD_MODULUS), t: 4, sboxPower: 5, ...ROUNDS });
  const { mds, roundConstants } = constants;
  const named = (of: Sum): Sum => (constantIn(of) === undefined ? wiring.add({ kind: 'sum', of })[0] : of);
  const fourth = (lane: Sum): Sum => {
    const square = wiring.product(lane, lane);
    return wiring.product(square, square);
  };
  let lanes = [NOTHING, first, second, third].map((lane, at) => shifted(lane, roundConstants[0][at]));
  for (const round of roundConstants.keys()) {
    const mixed = (row: number, powers: readonly Sum[]): Sum =>
      combine(
        powers.map((power, at) => [mds[row][at], power]),
        roundConstants[round + 1]?.[row],
      );
    const [head, ...others] = lanes;
    const sinceFull = round - ROUNDS.roundsFull / 2;
    if (sinceFull < 0 || sinceFull >= ROUNDS.roundsPartial) {
      const powers = lanes.map((lane) => wiring.product(fourth(lane), lane));
      lanes = lanes.map((_, row) => named(mixed(row, powers)));
      continue;
    }
    // The wire is the next round's head rather than this one's fifth power. The long sums of these rounds then
    // stand only on the result's side of a constraint, which a proving key doesn't hold.
    const rest = named(mixed(0, [NOTHING, ...others]));
    const next = wiring.product(fourth(head), scaled(head, mds[0][0]), rest);
    const power = named(scaled(minus(next, rest), inverseOf(mds[0][0])));
    // After the last of these rounds, every lane is raised again.
    const kept = sinceFull === ROUNDS.roundsPartial - 1 ? (lane: Sum): Sum => wiring.wire(lane) : named;
    lanes = [next, ...others.map((_, at) => kept(mixed(at + 1, [power, ...others])))];
  }
  return lanes[0];
}
