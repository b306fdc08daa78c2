import { NotationError } from '../parts/notation.ts';
import { type OptionSpecs, type Options, resolveOptions } from '../parts/options.ts';

const SHOWN_CHARACTERS = 40;

/** One value of a script. Each reader returns it, or throws a `NotationError` that says where it is wrong. */
export class ScriptValue {
  readonly line: number;
  readonly value: unknown;
  readonly #path: string;

  constructor(line: number, value: unknown, path = '') {
    this.line = line;
    this.value = value;
    this.#path = path;
  }

  /** Left out, or null. */
  get isAbsent(): boolean {
    return this.value === undefined || this.value === null;
  }

  /** Throws, saying that this value should be `wanted`. */
  fail(wanted: string): never {
    throw new NotationError(
      this.line,
      `${this.#path || 'the script'} is ${shown(this.value)}; give ${wanted}.`,
    );
  }

  /** An object's own fields. With `allowed`, any other field is an error, so that a typo can't pass for a default. */
  object(allowed?: readonly string[]): Record<string, unknown> {
    if (typeof this.value !== 'object' || !this.value || Array.isArray(this.value)) this.fail('an object');
    const stray = allowed && Object.keys(this.value).find((name) => !allowed.includes(name));
    if (stray !== undefined) {
      throw new NotationError(
        this.line,
        `${this.#path} has the field ${shown(stray)}; use ${allowed?.join(', ')}.`,
      );
    }
    return this.value as Record<string, unknown>;
  }

  field(name: string): ScriptValue {
    return new ScriptValue(this.line, this.object()[name], this.#path ? `${this.#path}.${name}` : name);
  }

  list(): ScriptValue[] {
    if (!Array.isArray(this.value)) this.fail('a list');
    return this.value.map((item, index) => new ScriptValue(this.line, item, `${this.#path}[${index}]`));
  }

  integer(min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER): number {
    const { value } = this;
    if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return value;
    return this.fail(
      max === Number.MAX_SAFE_INTEGER ? 'a whole number' : `a whole number from ${min} to ${max}`,
    );
  }

  /** A game's options, with the defaults for those that are left out. */
  options(specs: OptionSpecs): Options {
    const given = this.isAbsent ? {} : this.object();
    try {
      return resolveOptions(specs, given as Options);
    } catch (error) {
      throw new NotationError(this.line, (error as Error).message);
    }
  }

  /** False where it is absent. */
  flag(): boolean {
    return this.isAbsent || typeof this.value === 'boolean'
      ? this.value === true
      : this.fail('true or false');
  }
}

function shown(value: unknown): string {
  if (value === undefined) return 'missing';
  if (typeof value === 'object' && value) return Array.isArray(value) ? 'a list' : 'an object';
  const text = JSON.stringify(value);
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}
