import type { MailAnswer, MailRefusal, MailRequest, Slot } from '../../channel/relay.ts';
import type { Mailroom, Wanted } from '../mail/mailroom.ts';
import { describeError } from '../terminal/errors.ts';
import { type Caller, isLimited } from './caller.ts';
import { allowEachClient } from './rate-limit.ts';

/** A socket, as mail sees it. */
export interface Visitor {
  roomId: string;
  caller: Caller;
  answer(answer: MailAnswer): void;
  /** Offers a slot that this socket has stored to the others in its room. */
  announce(slot: Slot): void;
}

export interface MailSession {
  /** Returns false if the socket asks so far ahead of its answers that it must be closed. */
  ask(request: MailRequest): boolean;
  wants(slot: Slot): boolean;
}

export type MailDesk = (visitor: Visitor) => MailSession;

/** Of one socket's waiting requests, so many are worked on. Further ones are declined, each in its turn. */
const MAX_WORKING = 32;
const MAX_WAITING = 4096;
/** Bodies that wait for the store, over all sockets. */
const MAX_WAITING_BYTES = 128 * 1024 * 1024;
/** Counted for each client, since a new socket would bring a new allowance. */
const BYTE_RATE = { perSecond: 4 * 1024 * 1024, burst: 64 * 1024 * 1024 };
const BYTES_PER_REQUEST = 8 * 1024;

/** Answers each socket's mail requests in order. Nothing here holds up the socket's other frames. */
export function mailDesk(
  mailroom: Mailroom,
  isTable: (roomId: string, client: string) => Promise<boolean>,
  log: (line: string) => void,
): MailDesk {
  const take = allowEachClient(BYTE_RATE);
  const affords = (caller: Caller, bytes: number): boolean =>
    !isLimited(caller) || take(caller.client, bytes);
  let waitingBytes = 0;

  async function fetch({ roomId, caller, answer }: Visitor, wanted: Wanted): Promise<MailAnswer> {
    const listing = await mailroom.list(roomId, wanted);
    if (!affords(caller, listing.bodyBytes)) return { type: 'fetched', isWhole: false };
    for (const slot of await mailroom.read(listing)) answer({ type: 'slot', slot });
    return { type: 'fetched', isWhole: true };
  }

  async function put({ roomId, caller, announce }: Visitor, slot: Slot): Promise<MailAnswer> {
    const { client, foreign } = caller;
    if (foreign && !(await isTable(roomId, client))) return receipt(slot, 'foreign');
    const refusal = await mailroom.put(roomId, slot, { client, hasQuota: isLimited(caller) });
    if (!refusal) announce(slot);
    if (refusal === 'full' || refusal === 'quota') log(`refused mail of ${client}: ${refusal}`);
    return receipt(slot, refusal);
  }

  /** Reserves a place for the request's work, or returns `undefined`. The work never throws. */
  function admit(visitor: Visitor, request: MailRequest): (() => Promise<MailAnswer>) | undefined {
    const bytes = request.type === 'put' ? request.slot.body.length : 0;
    if (waitingBytes + bytes > MAX_WAITING_BYTES) return undefined;
    if (!affords(visitor.caller, BYTES_PER_REQUEST + bytes)) return undefined;
    waitingBytes += bytes;
    return async () => {
      try {
        return await (request.type === 'put' ? put(visitor, request.slot) : fetch(visitor, request));
      } catch (error) {
        log(`the mail store failed: ${describeError(error)}`);
        return decline(request);
      } finally {
        waitingBytes -= bytes;
      }
    };
  }

  return (visitor) => {
    let wanted: Wanted | undefined;
    let waiting = 0;
    let working = 0;
    let queue = Promise.resolve();

    function enqueue(work: (() => Promise<MailAnswer>) | MailAnswer): void {
      const isWork = typeof work === 'function';
      waiting++;
      if (isWork) working++;
      queue = queue.then(async () => {
        visitor.answer(isWork ? await work() : work);
        waiting--;
        if (isWork) working--;
      });
    }

    return {
      ask(request) {
        if (waiting >= MAX_WAITING) return false;
        // Before the read, so that a slot stored meanwhile is pushed if it is not read.
        if (request.type === 'fetch') wanted = request;
        enqueue((working < MAX_WORKING && admit(visitor, request)) || decline(request));
        return true;
      },
      wants({ shelf, sender }) {
        if (!wanted) return false;
        const named = shelf === 'keys' ? (wanted.keys ?? []) : wanted.senders;
        return shelf === 'door' ? wanted.door : named.some((key) => !Buffer.compare(key, sender));
      },
    };
  };
}

function receipt({ shelf, serial }: Slot, refusal: MailRefusal | undefined): MailAnswer {
  return { type: 'receipt', shelf, serial, ...(refusal && { refusal }) };
}

function decline(request: MailRequest): MailAnswer {
  return request.type === 'put' ? receipt(request.slot, 'unavailable') : { type: 'fetched', isWhole: false };
}
