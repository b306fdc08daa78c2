import { array, bool, type Infer, int, oneOf, struct, uint } from '../../src/index.ts';

export const SEATS = 4;
/** The owner of a territory that no seat holds. */
export const NEUTRAL = 4;
export const MOST_TERRITORIES = 42;
export const MOST_MARCHES = 8;
export const MOST_TROOPS = 63;
export const MOST_HIDDEN = 15;
export const MOST_ROUNDS = 200;

const Territory = struct({
  owner: uint(NEUTRAL),
  troops: uint(MOST_TROOPS),
  /** At either end of one of this round's marches. */
  isInvolved: bool,
});
export type Territory = Infer<typeof Territory>;

/** A march of no troops is an empty place in a list. */
const March = struct({
  from: uint(MOST_TERRITORIES - 1),
  to: uint(MOST_TERRITORIES - 1),
  troops: uint(MOST_TROOPS),
});
export type March = Infer<typeof March>;

/** The fields up to the grid's last territory fill less than one 256-bit word. */
export const Board = struct({
  map: oneOf('grid', 'world'),
  battle: oneOf('coin', 'dice'),
  fog: bool,
  rounds: int(1, MOST_ROUNDS),
  seats: int(2, SEATS),
  round: uint(MOST_ROUNDS),
  phase: oneOf('deal', 'orders', 'muster', 'resolve', 'over'),
  /** Sets of seats. */
  playing: uint(15),
  winners: uint(15),
  /** Each seat's total of hidden troops. */
  hidden: array(uint(MOST_TERRITORIES * MOST_HIDDEN), SEATS),
  /** Those past the end of the map stay neutral and empty. */
  territories: array(Territory, MOST_TERRITORIES),
  /** Each seat's marches, from the reveal until they are resolved. */
  marches: array(array(March, MOST_MARCHES), SEATS),
});
export type Board = Infer<typeof Board>;

/** A seat's orders. A muster has the same form, with only `troops`. */
export const Orders = struct({
  /** By territory: the open deployment, or the hidden troops that a muster shows. */
  troops: array(uint(MOST_TROOPS), MOST_TERRITORIES),
  /** How many troops are deployed in hiding. */
  hidden: uint(MOST_TROOPS),
  marches: array(March, MOST_MARCHES),
});
export type Orders = Infer<typeof Orders>;
