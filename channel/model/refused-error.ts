/** A request that the rules or the channel don't allow. It changed nothing. */
export class RefusedError extends Error {
  override name = 'RefusedError';
  /** Such as `reversi/no-flip` or `not-your-turn`. */
  readonly reason: string;

  constructor(reason: string) {
    super(`Refused: ${reason}.`);
    this.reason = reason;
  }
}

export function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}
