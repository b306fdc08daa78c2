import {
  accept,
  array,
  bool,
  type Infer,
  isAccepted,
  type Random,
  refuse,
  struct,
  uint,
  type Verdict,
} from 'countersign';

export const SIZE = 8;
/** The ships' lengths. */
export const SHIPS = [4, 3, 3, 2];

/** Each ship's top left square, and whether it runs down from there. */
export const Fleet = array(
  struct({ row: uint(SIZE - 1), column: uint(SIZE - 1), isDown: bool }),
  SHIPS.length,
);
export type Fleet = Infer<typeof Fleet>;

export type Choice = { kind: 'place'; fleet: Fleet } | { kind: 'fire'; square: number };

export function squaresOf(fleet: Fleet): number[][] {
  return fleet.map(({ row, column, isDown }, ship) =>
    Array.from({ length: SHIPS[ship] }, (_, along) => SIZE * row + column + along * (isDown ? SIZE : 1)),
  );
}

export function covers(fleet: Fleet, square: number): boolean {
  return squaresOf(fleet).flat().includes(square);
}

export function checkFleet(fleet: Fleet): Verdict {
  if (fleet.some(({ row, column, isDown }, ship) => (isDown ? row : column) + SHIPS[ship] > SIZE))
    return refuse('off-the-board');
  const squares = squaresOf(fleet).flat();
  return squares.some((square, at) => squares.slice(0, at).includes(square))
    ? refuse('ships-overlap')
    : accept();
}

export function randomFleet(random: Random): Fleet {
  const line = (): number => Math.floor(random() * SIZE);
  for (;;) {
    const fleet = SHIPS.map(() => ({ row: line(), column: line(), isDown: random() < 0.5 }));
    if (isAccepted(checkFleet(fleet))) return fleet;
  }
}

export function squareName(square: number): string {
  return `${'ABCDEFGH'[square % SIZE]}${Math.floor(square / SIZE) + 1}`;
}
