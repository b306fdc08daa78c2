import { join } from 'node:path';
import { commitTo } from '../../src/index.ts';

export const circuitFile = (name: string) =>
  join(import.meta.dirname, `../../games/empires/circuits/${name}.circom`);

/** So many troops on one territory, as a layer. */
export const on = (at: number, troops: number) => BigInt(troops) << BigInt(4 * at);
export const among = (...places: number[]) => places.reduce((set, at) => set | (1n << BigInt(at)), 0n);

const SALTS = { salt: 11n, nextSalt: 12n };
const HELD = on(3, 15) + on(20, 2) + on(41, 7);
const OWNED = among(3, 4, 20, 41);

/** `committed` is the layer that the seat really has, and `next` the one that it commits to. */
export function hiding(
  added: bigint,
  count: number,
  { layer = HELD, committed = layer, owned = OWNED, next = layer + added } = {},
) {
  const signals = [commitTo(committed, SALTS.salt), commitTo(next, SALTS.nextSalt), owned, BigInt(count)];
  return { claim: { circuit: 'hide', signals }, witness: { layer, added, ...SALTS } };
}

export function showing(
  shown: bigint,
  involved: bigint,
  { layer = HELD, committed = layer, next = layer - shown } = {},
) {
  const signals = [commitTo(committed, SALTS.salt), commitTo(next, SALTS.nextSalt), involved, shown];
  return { claim: { circuit: 'muster', signals }, witness: { layer, ...SALTS } };
}

export const HONEST = [
  hiding(on(4, 1) + on(41, 8), 9),
  showing(on(20, 2), among(4, 20)),
  showing(0n, among(4)),
];

export const FORGERIES = {
  'hiding from another layer than the committed one': hiding(on(4, 1), 1, {
    layer: on(4, 9),
    committed: HELD,
  }),
  "hiding on another's territory": hiding(on(5, 1), 1),
  'hiding more than the count': hiding(on(4, 3), 2),
  'hiding fewer than the count': hiding(on(4, 1), 2),
  'a sixteenth troop, which carries into the next territory': hiding(on(3, 1), 1),
  'moving a troop that is already hidden': hiding(on(41, 2) - on(20, 1), 1),
  'hiding past the last territory': hiding(on(4, 1) + on(42, 1), 1),
  'a set of own territories that is too wide': hiding(on(4, 1), 1, { owned: OWNED + among(42) }),
  'committing to more than was hidden': hiding(on(4, 1), 1, { next: HELD + on(4, 2) }),
  'mustering from another layer than the committed one': showing(0n, among(20), {
    layer: on(4, 2),
    committed: HELD,
  }),
  'keeping troops hidden on an involved territory': showing(on(20, 1), among(20)),
  'showing troops that are elsewhere': showing(on(4, 2), among(4)),
  'showing troops that are not involved': showing(on(20, 2), among(4)),
  'showing troops and keeping them too': showing(on(20, 2), among(20), { next: HELD }),
  'moving troops during a muster': showing(0n, among(4), { next: HELD - on(20, 1) + on(4, 1) }),
  'a set of involved territories that is too wide': showing(0n, among(4, 42)),
  'mustering from a layer that is too wide': showing(0n, among(4), { layer: HELD + on(42, 1) }),
};
