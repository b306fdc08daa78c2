import type { IncomingMessage } from 'node:http';
import { isIP, isIPv6 } from 'node:net';
import { hostname } from 'node:os';

/** Who sent a request. */
export interface Caller {
  /** What limits are counted by: an IPv4 address, or an IPv6 network, since one machine owns a whole /64. */
  client: string;
  /** True for a page that this server did not serve. */
  foreign: boolean;
  /** True for a browser extension, such as a wallet. No website can take such an origin. */
  extension: boolean;
}

const EXTENSION_ORIGIN = /^(?:chrome|moz|safari-web)-extension:\/\/[\w-]+$/;

export function identifyCaller(request: IncomingMessage, trustProxy: boolean): Caller {
  const { origin, host } = request.headers;
  // Only the last entry is the proxy's own word. The client wrote any before it.
  const forwarded = trustProxy
    ? `${request.headers['x-forwarded-for']}`.split(',').at(-1)?.trim()
    : undefined;
  const address = forwarded && isIP(forwarded) ? forwarded : (request.socket.remoteAddress ?? '');
  return {
    client: networkOf(address),
    foreign: origin !== undefined && origin.replace(/^https?:\/\//, '') !== host,
    extension: EXTENSION_ORIGIN.test(origin ?? ''),
  };
}

/** The relay exempts programs and its own pages on this machine from the limits for each client. */
export function isLimited({ client, foreign }: Caller): boolean {
  return foreign || !isLoopback(client);
}

export function isLoopback(address: string): boolean {
  return address === '::1' || address.startsWith('127.');
}

/**
 * Guards against DNS rebinding, in which a stranger's page points its own name at this server and so shares
 * its origin. An address can't be rebound, so only names are checked.
 */
export function hostChecker(moreNames: string[]): (hostHeader: string | undefined) => boolean {
  const names = new Set(
    ['localhost', hostname(), `${hostname()}.local`, ...moreNames].map((n) => n.toLowerCase()),
  );
  return (hostHeader = '') => {
    const name = hostHeader.replace(/:\d+$/, '').toLowerCase();
    return names.has(name) || name.endsWith('.localhost') || isIP(name.replace(/^\[(.*)\]$/, '$1')) !== 0;
  };
}

function networkOf(address: string): string {
  const plain = address.replace(/^::ffff:(?=\d+\.)/, '');
  if (!isIPv6(plain) || isLoopback(plain)) return plain;
  const [head, tail = []] = plain.split('::').map((part) => part.split(':').filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill('0'), ...tail];
  return `${groups.slice(0, 4).join(':')}::/64`;
}
