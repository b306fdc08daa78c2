import { type IncomingMessage, type Server, type ServerResponse, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { isRoomId, TABLE_TOKEN_HEADER } from '../../channel/relay.ts';
import { describeError } from '../terminal/errors.ts';
import { type Caller, identifyCaller } from './caller.ts';
import { SECURITY_HEADERS } from './content-security-policy.ts';
import { HttpError, sendJson, TooManyRequests } from './json-exchange.ts';
import type { Relay } from './relay.ts';
import { type StaticFiles, sendStaticFile } from './static-files.ts';

/** A JSON endpoint, which a page from another origin may use only with a table's token. */
export interface Endpoint {
  method: 'GET' | 'POST';
  /** A wallet extension needs no token: its user installed it, and it knows no table. */
  forWallets?: true;
  answer(request: IncomingMessage, client: string): Promise<unknown>;
}

export interface Routes {
  relay: Relay;
  files: StaticFiles;
  endpoints: Map<string, Endpoint>;
  isOwnHost(hostHeader: string | undefined): boolean;
  /** Whether a table is in the room, or has left mail there. */
  isOpen(roomId: string): Promise<boolean>;
  isTableToken(token: string, client: string): Promise<boolean>;
  trustProxy: boolean;
  log(line: string): void;
}

const CROSS_ORIGIN_HEADERS = new Map([
  ['access-control-allow-origin', '*'],
  ['access-control-allow-headers', `content-type, ${TABLE_TOKEN_HEADER}`],
  ['access-control-expose-headers', 'retry-after'],
  ['access-control-max-age', '7200'],
]);

export function attachRoutes(server: Server, routes: Routes): void {
  server.on('request', (request, response) => {
    const caller = identifyCaller(request, routes.trustProxy);
    response.setHeaders(SECURITY_HEADERS);
    route(routes, caller, request, response).catch((error) => {
      const refusal = explain(routes, caller, request, error);
      if (refusal.status === 413) response.setHeader('connection', 'close');
      if (refusal instanceof TooManyRequests) response.setHeader('retry-after', refusal.seconds);
      sendJson(response, refusal.status, { error: refusal.message });
    });
  });

  server.on('upgrade', (request, stream: Duplex, head) => {
    const caller = identifyCaller(request, routes.trustProxy);
    try {
      checkHost(routes, request);
      const roomId = roomOf(pathOf(request));
      if (!roomId) throw new HttpError(404, 'A WebSocket goes to /relay/<room id>.');
      routes.relay.accept(roomId, caller, request, stream, head);
      // A guest may first need the chain after a restart, when the room is gone. A refusal can wait until then.
      if (caller.foreign && routes.endpoints.has('/rpc'))
        routes.isTableToken(roomId, caller.client).catch(() => {});
    } catch (error) {
      const { status, message } = explain(routes, caller, request, error);
      const answer = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nconnection: close\r\n\r\n${message}`;
      stream.on('error', () => {}).end(answer, () => stream.destroy());
    }
  });
}

async function route(
  routes: Routes,
  caller: Caller,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const path = pathOf(request);
  // A load balancer asks under any name, and the answer gives a rebinding page nothing.
  if (path === '/health') {
    return sendJson(response, 200, {
      status: 'ok',
      instance: routes.relay.instance,
      ...routes.relay.count(),
    });
  }
  checkHost(routes, request);

  const endpoint = routes.endpoints.get(path);
  if (endpoint) {
    response.setHeaders(caller.foreign ? CROSS_ORIGIN_HEADERS : new Map());
    if (request.method === 'OPTIONS') return void response.writeHead(204).end();
    checkMethod(request, response, endpoint.method);
    const needsToken = caller.foreign && !(caller.extension && endpoint.forWallets);
    if (needsToken && !(await routes.isTableToken(`${request.headers[TABLE_TOKEN_HEADER]}`, caller.client))) {
      throw new HttpError(
        403,
        'A page from another server needs the link of a table that is open on this one.',
      );
    }
    return sendJson(response, 200, await endpoint.answer(request, caller.client));
  }

  checkMethod(request, response, 'GET');
  const roomId = roomOf(path);
  if (!roomId) return sendStaticFile(routes.files, path, request, response);
  const open = await routes.isOpen(roomId);
  sendJson(response, open ? 200 : 404, { open });
}

function checkHost(routes: Routes, request: IncomingMessage): void {
  if (routes.isOwnHost(request.headers.host)) return;
  throw new HttpError(
    421,
    'The server does not go by this name. Use its address, or start it with --public-url.',
  );
}

function checkMethod(request: IncomingMessage, response: ServerResponse, method: Endpoint['method']): void {
  if (request.method === method || (method === 'GET' && request.method === 'HEAD')) return;
  response.setHeader('allow', method);
  throw new HttpError(405, `Use ${method} here.`);
}

function pathOf(request: IncomingMessage): string {
  return `${request.url}`.split('?', 1)[0];
}

function roomOf(path: string): string | undefined {
  const roomId = path.slice('/relay/'.length);
  return path.startsWith('/relay/') && isRoomId(roomId) ? roomId : undefined;
}

/** Logs what went wrong, and returns what the client may know of it. A room id is a token, so it is never logged. */
function explain({ log }: Routes, { client }: Caller, request: IncomingMessage, error: unknown): HttpError {
  const refusal =
    error instanceof HttpError ? error : new HttpError(500, 'The server failed. Its log says why.');
  const section = JSON.stringify(pathOf(request).split('/', 2).join('/').slice(0, 40));
  if (refusal.status !== 404)
    log(`${refusal.status} ${client} ${request.method} ${section} ${describeError(error)}`);
  return refusal;
}
