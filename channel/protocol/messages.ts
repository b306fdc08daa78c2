import * as v from 'valibot';
import { MAX_SEATS } from '../../src/index.ts';
import { ENDING_KINDS } from '../model/ending.ts';
import * as field from '../model/fields.ts';
import { CborError, decodeCbor, encodeCbor } from '../wire/cbor.ts';

const WIRE_VERSION = 1;
const at = { epoch: field.counter, turn: field.counter, seat: field.seat };

const messageSchemas = {
  /** `signature` is on the input, or on the next state where only this seat is awaited. */
  input: v.object({
    type: v.literal('input'),
    ...at,
    input: field.packed,
    proof: field.proof,
    signature: field.signature,
  }),
  signature: v.object({ type: v.literal('signature'), ...at, signature: field.signature }),
  resume: v.object({ type: v.literal('resume'), ...at, signature: field.accountSignature }),
  result: v.object({
    type: v.literal('result'),
    seat: field.seat,
    result: field.result,
    signature: field.accountSignature,
  }),
  leave: v.object({ type: v.literal('leave'), ...field.leave }),
  note: v.object({ type: v.literal('note'), ...field.note }),
  /** For or against ending the game level. Each decline or lapse starts a new round. */
  offer: v.object({
    type: v.literal('offer'),
    seat: field.seat,
    round: field.counter,
    agrees: v.boolean(),
    signature: field.signature,
  }),
  /** With the signatures that the sender holds, which may not be all yet. */
  'put-out': v.object({ type: v.literal('put-out'), ...field.putOut }),
  /** What the sender holds, so that others can pass on what it lacks. */
  status: v.object({
    type: v.literal('status'),
    epoch: field.counter,
    turn: field.wholeNumber(-1, 2 ** 32 - 1),
    inputs: field.seatSet,
    signatures: field.seatSet,
    leaves: field.seatSet,
    results: field.seatSet,
    resumes: field.seatSet,
    round: field.counter,
    /** The sender has seen every stake. That only makes the receiver read the chain. */
    funded: v.optional(v.boolean()),
    resigning: v.optional(v.boolean()),
    /** By seat, the serial of its last note. */
    notes: v.optional(v.pipe(v.array(field.counter), v.maxLength(MAX_SEATS))),
    /** The seats that the sender would play on without, and those that it knows to be put out. */
    wish: v.optional(field.seatSet),
    absent: v.optional(field.seatSet),
    /** The sender signs no put-out in this epoch: it has followed a dispute, or its game is over. */
    declines: v.optional(v.boolean()),
    /** How a game ended from which a seat was put out. */
    ending: v.optional(v.object({ kind: v.picklist(ENDING_KINDS), shares: field.shares })),
  }),
};

type MessageType = keyof typeof messageSchemas;
export type MessageOf<Type extends MessageType> = v.InferOutput<(typeof messageSchemas)[Type]>;
export type Message = MessageOf<MessageType>;

const envelope = v.strictTuple([
  v.number(),
  v.custom<{ type?: unknown }>((value) => value instanceof Object),
]);

export function encodeMessage(message: Message): Uint8Array {
  return encodeCbor([WIRE_VERSION, message]);
}

/** The message, or the reason why the bytes are refused. */
export function decodeMessage(bytes: Uint8Array): Message | string {
  try {
    const [version, body] = decodeCbor(bytes, envelope);
    if (version !== WIRE_VERSION) return 'unknown-version';
    if (typeof body.type !== 'string' || !Object.hasOwn(messageSchemas, body.type)) return 'malformed';
    const parsed = v.safeParse(messageSchemas[body.type as MessageType], body, { abortEarly: true });
    return parsed.success ? parsed.output : 'malformed';
  } catch (error) {
    if (error instanceof CborError) return error.reason;
    throw error;
  }
}
