import { isInMemory, type StructType, type Type } from '../model/types.ts';
import { localName, Names, typeName } from './names.ts';
import { block } from './text.ts';

const SCALARS: Record<string, string> = { number: 'int256', boolean: 'bool', string: 'bytes32' };

/** The structs and free functions of one Solidity file, each declared when it is first needed. */
export class Unit {
  readonly #names = new Names();
  readonly #structs = new Map<string, { name: string; fields: Map<string, string> }>();
  readonly #functions = new Map<string, string>();
  readonly #sections = { types: [] as string[], rules: [] as string[], support: [] as string[] };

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
    if (type.kind === 'array' && !type.table) return `${this.type(type.item)}[]`;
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
