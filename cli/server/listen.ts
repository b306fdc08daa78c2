import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { describeError, errorCode, InputError } from '../terminal/errors.ts';

export interface Listening {
  address: string;
  /** Where this machine reaches the server. Ends in a slash. */
  url: string;
  /** Where other machines do, if it listens on all addresses. */
  networkUrls: string[];
}

/** `true` stands for all of this machine's addresses. A failure names the option to change. */
export async function listen(
  server: Server,
  port: number,
  host: string | true = '127.0.0.1',
): Promise<Listening> {
  try {
    await once(server.listen({ port, host: host === true ? undefined : host, backlog: 4096 }), 'listening');
  } catch (cause) {
    const messages: Record<string, string> = {
      EADDRINUSE: `Port ${port} is in use. Stop the program that has it, or choose another with --port (0 takes a free one).`,
      EACCES: `Port ${port} needs more rights than this user has. Choose one above 1023 with --port.`,
    };
    const badHost = `The server can't listen on ${host} (${describeError(cause)}). Give --host an address of this machine.`;
    throw new InputError(messages[`${errorCode(cause)}`] ?? badHost, { cause });
  }
  return reachedAt(server.address() as AddressInfo);
}

function reachedAt({ address, port }: AddressInfo): Listening {
  const urlOf = (name: string): string => `http://${isIPv6(name) ? `[${name}]` : name}:${port}/`;
  return address === '::' || address === '0.0.0.0'
    ? { address, url: urlOf('127.0.0.1'), networkUrls: networkAddresses().map(urlOf) }
    : { address, url: urlOf(address), networkUrls: [] };
}

function networkAddresses(): string[] {
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ internal, family }) => !internal && family === 'IPv4')
    .map(({ address }) => address);
}
