import { InvalidArgumentError } from 'commander';
import type { IceServer } from '../../channel/relay.ts';

const ADDRESS = String.raw`(?:[\w.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?`;
const STUN = new RegExp(`^(?:(stuns?):(?://)?)?(${ADDRESS})$`, 'i');
const TURN = new RegExp(`^(turns?):(?://)?(?:([^:]+):(.+)@)?(${ADDRESS}(?:\\?transport=(?:udp|tcp))?)$`, 'i');

export function parseStun(text: string): IceServer {
  const [, scheme = 'stun', address] = STUN.exec(text) ?? [];
  if (!address) throw new InvalidArgumentError('Write it as stun:HOST[:PORT].');
  return { urls: `${scheme}:${address}` };
}

/** A browser throws on a TURN server without credentials, so they are asked for here. */
export function parseTurn(text: string): IceServer {
  const [, scheme, username, credential, address] = TURN.exec(text) ?? [];
  if (!username) throw new InvalidArgumentError('Write it as turn:USER:PASSWORD@HOST[:PORT].');
  return { urls: `${scheme}:${address}`, username, credential };
}
