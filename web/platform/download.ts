import { ClientError } from '../../channel/index.ts';

/** How browsers word a script or a file that did not arrive. */
const NOT_ARRIVED = /fetch|network|load|import/i;

/** Marks a failed download as worth trying again. Whatever else a loader throws is a bug. */
export function downloading<Value>(loading: Promise<Value>): Promise<Value> {
  return loading.catch((cause) => {
    if (cause?.name !== 'TypeError' || !NOT_ARRIVED.test(cause.message)) throw cause;
    throw new ClientError('unreachable', 'A part of the game did not download. Check the connection.', {
      cause,
    });
  });
}
