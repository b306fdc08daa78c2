// CBOR has many encodings of one value, and a file that another program has saved again may use any of them.
import { CborError, type CborLimits, type Head, MAJOR, readHead } from './cbor.ts';

const BREAK = 0xff;
/** Tags that change no value: bytes as a typed array, a map as a Map, and "this is CBOR". */
const IDLE_TAGS = [64, 259, 55_799];
/** A head that gives its size in the next four bytes. */
const LONG_HEAD = { info: 26, bytes: 5 };

/** Copies items, with definite lengths and without idle tags. */
class Rewriter {
  readonly #source: Uint8Array;
  readonly #limits: CborLimits;
  readonly #output: Uint8Array;
  #read = 0;
  #written = 0;
  #items = 0;

  constructor(source: Uint8Array, limits: CborLimits) {
    this.#source = source;
    this.#limits = limits;
    // An item grows by three bytes at most, and takes two at least if it does.
    this.#output = new Uint8Array(
      source.length + 3 * Math.min(source.length, limits.items) + LONG_HEAD.bytes,
    );
  }

  rewrite(): Uint8Array {
    this.#item(0);
    this.#copyTo(this.#source.length);
    return this.#output.subarray(0, this.#written);
  }

  #head(): Head {
    if (++this.#items > this.#limits.items)
      throw new CborError('too-large', `it has more than ${this.#limits.items} items`);
    return readHead(this.#source, this.#read);
  }

  #copyTo(end: number): void {
    if (end > this.#source.length) throw new CborError('malformed', 'it is cut short');
    while (this.#read < end) this.#output[this.#written++] = this.#source[this.#read++];
  }

  #item(depth: number): void {
    if (depth > this.#limits.depth + 1)
      throw new CborError('too-large', `it nests deeper than ${this.#limits.depth}`);
    let head = this.#head();
    for (; head.major === MAJOR.tag && IDLE_TAGS.includes(head.size ?? 0); head = this.#head())
      this.#read = head.end;
    const { major, size, end } = head;
    if (size === undefined) return void this.#indefinite(head, depth);
    this.#copyTo(major === MAJOR.bytes || major === MAJOR.text ? end + size : end);
    const inner = major === MAJOR.array ? size : major === MAJOR.map ? 2 * size : Number(major === MAJOR.tag);
    for (let item = 0; item < inner; item++) this.#item(depth + 1);
  }

  #indefinite({ major, end }: Head, depth: number): void {
    if (major < MAJOR.bytes || major > MAJOR.map) throw new CborError('malformed', 'it is not valid CBOR');
    const start = this.#written;
    this.#written += LONG_HEAD.bytes;
    this.#read = end;
    let size = 0;
    for (; this.#source[this.#read] !== BREAK; size++) {
      if (major >= MAJOR.array) this.#item(depth + 1);
      else this.#chunk(major);
    }
    this.#read++;
    if (major < MAJOR.array) size = this.#written - start - LONG_HEAD.bytes;
    this.#output[start] = (major << 5) | LONG_HEAD.info;
    new DataView(this.#output.buffer).setUint32(start + 1, major === MAJOR.map ? size / 2 : size);
  }

  #chunk(kind: number): void {
    const { major, size, end } = this.#head();
    if (major !== kind || size === undefined) throw new CborError('malformed', 'it has a broken string');
    this.#read = end;
    this.#copyTo(end + size);
  }
}

/** The same values, in the form that `decodeCbor` takes. Throws a `CborError`. */
export function plainForm(bytes: Uint8Array, limits: CborLimits): Uint8Array {
  return bytes.length > limits.bytes ? bytes : new Rewriter(bytes, limits).rewrite();
}

/** Turns each whole number that fits into a `number`, however wide its encoding was. */
export function withPlainNumbers(value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (Array.isArray(value)) return value.map(withPlainNumbers);
  if (!(value instanceof Object) || value instanceof Uint8Array) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, withPlainNumbers(item)]));
}
