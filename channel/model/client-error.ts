import { ChainError, type ChainErrorCode } from './chain-error.ts';

export type ClientErrorCode =
  /** The text is no link, or the link is cut short, mistyped or from a newer version. */
  | 'not-a-link'
  | 'cut'
  | 'version'
  /** The table can't be joined. */
  | 'full'
  | 'finished'
  | 'cancelled'
  | 'removed'
  /** This client refuses the host's proposal or terms. */
  | 'refused'
  /** The game was started by a build with other rules or verifying keys. */
  | 'other-rules'
  /** The server or its chain does not answer, or its devnet was wiped. */
  | 'unreachable'
  | 'wiped'
  /** The purse did not pay the stake and the gas reserve. */
  | 'funds'
  /** The game is open in another tab, or was exported to another device. */
  | 'elsewhere'
  | 'moved'
  /** Storage is full, refused or damaged, or holds no such game. */
  | 'storage'
  | 'missing'
  | 'bad-file'
  /** The call makes no sense with these arguments, or at this moment. */
  | 'usage'
  /** Something threw that should not have: in Countersign, in a game, or in the platform. */
  | 'bug';

/** Its message is for the player, and names the cause and the remedy. */
export class ClientError extends Error {
  override readonly name = 'ClientError';
  readonly code: ClientErrorCode;

  constructor(code: ClientErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

const CHAIN_CODES: Record<ChainErrorCode, ClientErrorCode> = {
  unreachable: 'unreachable',
  stuck: 'funds',
  wiped: 'wiped',
  deployment: 'refused',
  reverted: 'funds',
  funds: 'funds',
  declined: 'funds',
  'wrong-network': 'funds',
};

export function asClientError(cause: unknown): ClientError {
  if (cause instanceof ClientError) return cause;
  if (cause instanceof ChainError) return new ClientError(CHAIN_CODES[cause.code], cause.message, { cause });
  const what = cause instanceof Error ? cause.message : String(cause);
  return new ClientError('bug', `A bug has stopped this: ${what.replace(/\.$/, '')}. Please report it.`, {
    cause,
  });
}

export function rethrow(cause: unknown): never {
  throw asClientError(cause);
}
