import type { IncomingMessage, ServerResponse } from 'node:http';

/** A request that the server turns down. The message is for the client. */
export class HttpError extends Error {
  override name = 'HttpError';
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** A request that may be made again after a wait. */
export class TooManyRequests extends HttpError {
  readonly seconds: number;

  constructor(reason: string, seconds: number) {
    super(429, `${reason} Try again in ${seconds} s.`);
    this.seconds = seconds;
  }
}

const MAX_DEPTH = 8;

/** Reads a JSON body, refusing one that is too large without holding it. */
export function readJson(request: IncomingMessage, maxBytes: number): Promise<unknown> {
  return new Promise<Buffer>((resolve, reject) => {
    const refuse = (): void =>
      reject(new HttpError(413, `The request is too large. Send at most ${maxBytes} bytes.`));
    if (Number(request.headers['content-length']) > maxBytes) return refuse();
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > maxBytes) refuse();
      else chunks.push(chunk);
    });
    request.once('end', () => resolve(Buffer.concat(chunks)));
    request.once('error', () => reject(new HttpError(400, 'The request was cut short. Send it again.')));
  }).then((body) => parseShallowJson(body.toString()));
}

/** Measures nesting before parsing: a deep value would overflow the stack when it is written out again. */
export function parseShallowJson(text: string): unknown {
  let depth = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '"') inString = !inString;
    else if (inString) index += character === '\\' ? 1 : 0;
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > MAX_DEPTH) {
      throw new HttpError(400, `The request is nested too deeply. Use at most ${MAX_DEPTH} levels.`);
    }
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new HttpError(400, 'The request is not JSON.');
  }
}

export function sendJson(response: ServerResponse, status: number, value: unknown): void {
  const body = JSON.stringify(value);
  response.writeHead(status, {
    'content-type': 'application/json',
    'content-length': Buffer.byteLength(body),
    'cache-control': 'no-store',
  });
  response.end(body);
}
