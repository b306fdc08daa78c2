import { array, bool, type Infer, type Random, struct, uint } from 'countersign';
import { SHIPS, SIZE } from './rules.ts';

/** Each ship's top left square, and whether it runs down from there. */
export const Fleet = array(
  struct({ row: uint(SIZE - 1), column: uint(SIZE - 1), isDown: bool }),
  SHIPS.length,
);
export type Fleet = Infer<typeof Fleet>;

export function squaresOf(fleet: Fleet): number[][] {
  return fleet.map(({ row, column, isDown }, ship) =>
    Array.from({ length: SHIPS[ship] }, (_, along) => SIZE * row + column + along * (isDown ? SIZE : 1)),
  );
}

export function fleetFault(fleet: Fleet): string | undefined {
  if (fleet.some(({ row, column, isDown }, ship) => (isDown ? row : column) + SHIPS[ship] > SIZE))
    return 'off-the-board';
  const squares = squaresOf(fleet).flat();
  return new Set(squares).size < squares.length ? 'ships-overlap' : undefined;
}

export function randomFleet(random: Random): Fleet {
  const line = (): number => Math.floor(random() * SIZE);
  for (;;) {
    const fleet = SHIPS.map(() => ({ row: line(), column: line(), isDown: random() < 0.5 }));
    if (!fleetFault(fleet)) return fleet;
  }
}

export function squareName(square: number): string {
  return `${'ABCDEFGH'[square % SIZE]}${Math.floor(square / SIZE) + 1}`;
}
