import type { Facts } from '../model/facts.ts';
import { type ArrayType, isInMemory, type StructType, type Type } from '../model/types.ts';
import { localName, Names, typeName } from './names.ts';
import { block } from './text.ts';

const SCALARS: Record<string, string> = { number: 'int256', boolean: 'bool', string: 'bytes32' };

/** The structs and free functions of one Solidity file, each declared when it is first needed. */
export class Unit {
  readonly #facts: Facts;
  readonly #names = new Names();
  readonly #lists = new Map<string, string>();
  readonly #structs = new Map<string, { name: string; fields: Map<string, string> }>();
  readonly #functions = new Map<string, string>();
  readonly #sections = { types: [] as string[], rules: [] as string[], support: [] as string[] };

  constructor(facts: Facts) {
    this.#facts = facts;
  }

  /** Whether the rules lengthen any array of this type. All such arrays then keep their items behind a pointer. */
  grows(type: ArrayType): boolean {
    return this.#facts.holds(`${type.key} grows`);
  }

  letGrow(type: ArrayType): void {
    this.#facts.raise(`${type.key} grows`);
  }

  /** Declares a function once for each `key`, and returns its name. */
  declare(
    key: string,
    wanted: string,
    write: (name: string) => readonly string[],
    section: 'rules' | 'support' = 'support',
  ): string {
    let name = this.#functions.get(key);
    if (name === undefined) {
      name = this.#names.take(`_${localName(wanted)}`);
      this.#functions.set(key, name);
      const text = write(name).join('\n');
      this.#sections[section].push(text);
    }
    return name;
  }

  has(key: string): boolean {
    return this.#functions.has(key);
  }

  type(type: Type): string {
    if (type.kind === 'array' && !type.table)
      return this.grows(type) ? this.#list(type) : `${this.type(type.item)}[]`;
    if (type.kind === 'struct' && !type.table) return this.#struct(type).name;
    return SCALARS[type.kind] ?? 'uint256';
  }

  /** The type as a variable, parameter or result has it. */
  located(type: Type): string {
    return isInMemory(type) ? `${this.type(type)} memory` : this.type(type);
  }

  /** A word for the type, to build function names from. */
  label(type: Type): string {
    if (type.kind === 'array') return `${this.label(type.item)}Array`;
    if (type.kind === 'optional') return `Optional${this.label(type.inner)}`;
    return type.kind === 'struct' && !type.table ? this.type(type) : typeName(type.kind);
  }

  field(type: StructType, name: string): string {
    return this.#struct(type).fields.get(name) as string;
  }

  construct(type: StructType, codeOf: (field: string) => string): string {
    const fields = [...type.fields.keys()].map((name) => `${this.field(type, name)}: ${codeOf(name)}`);
    return `${this.type(type)}({${fields.join(', ') || 'none: false'}})`;
  }

  print(): string {
    const { types, rules, support } = this.#sections;
    return [...types, ...rules, ...support].join('\n\n');
  }

  #list(type: ArrayType): string {
    const known = this.#lists.get(type.key);
    if (known) return known;
    const name = this.#names.take(`${this.label(type.item)}List`);
    this.#lists.set(type.key, name);
    const members = [`${this.type(type.item)}[] items;`, 'uint256 room;'];
    this.#sections.types.push(block(`struct ${name}`, members).join('\n'));
    return name;
  }

  #struct(type: StructType): { name: string; fields: Map<string, string> } {
    const known = this.#structs.get(type.key);
    if (known) return known;
    const names = new Names();
    const fields = new Map([...type.fields.keys()].map((name) => [name, names.take(localName(name))]));
    const struct = { name: this.#names.take(typeName(type.label)), fields };
    this.#structs.set(type.key, struct);
    const members = [...type.fields].map(([name, inner]) => `${this.type(inner)} ${fields.get(name)};`);
    // Solidity has no empty struct.
    const lines = block(`struct ${struct.name}`, members.length > 0 ? members : ['bool none;']);
    this.#sections.types.push(lines.join('\n'));
    return struct;
  }
}
