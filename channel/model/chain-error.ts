export type ChainErrorCode =
  /** The RPC gave no answer, or refused to. Trying again later may help. */
  | 'unreachable'
  /** The call would revert. Nothing was spent. */
  | 'reverted'
  /** The devnet no longer holds what it once did. */
  | 'wiped'
  /** The chain, or the code on it, is not what this build expects. */
  | 'deployment'
  | 'funds'
  /** The wallet's owner said no. */
  | 'declined'
  | 'wrong-network'
  /** A transaction was not mined, even at raised fees. */
  | 'stuck';

export class ChainError extends Error {
  override readonly name = 'ChainError';
  readonly code: ChainErrorCode;
  /** For `reverted`: the name of the adjudicator's error, such as `TooLate`. */
  readonly reason: string | undefined;

  constructor(code: ChainErrorCode, message: string, details: ErrorOptions & { reason?: string } = {}) {
    super(message, details);
    this.code = code;
    this.reason = details.reason;
  }
}

export function hasCode(error: unknown, code: ChainErrorCode): error is ChainError {
  return error instanceof ChainError && error.code === code;
}
