export function sameBytes(first: Uint8Array, second: Uint8Array): boolean {
  return (
    first === second ||
    (first.length === second.length && first.every((byte, index) => byte === second[index]))
  );
}
