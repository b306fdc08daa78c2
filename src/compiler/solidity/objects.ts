import type { ts } from 'ts-morph';
import { coerce, mismatch } from '../model/coerce.ts';
import type { Program } from '../model/program.ts';
import { merge, putInto, slotOf } from '../model/sharing.ts';
import { type StructType, type Type, withFields } from '../model/types.ts';
import { computed, type Value } from '../model/value.ts';
import { MISSING } from './optional-words.ts';
import { bare } from './text.ts';

/** A new object or tuple like `like`, in the form that the facts about `site` ask for. */
export function newObject(
  program: Program,
  like: StructType,
  given: ReadonlyMap<string, Value>,
  site: string,
  node: ts.Node,
): Value {
  const own = withFields(
    like,
    [...given].map(([name, value]): [string, Type] => [name, program.typeKept(value, node)]),
    false,
  );
  const type = program.typeMadeAt(site, own);
  if (type.kind !== 'struct') return mismatch(own, type, node);
  const canLack = (name: string): boolean =>
    given.has(name) || (!type.tuple && type.fields.get(name)?.kind === 'optional');
  if (![...type.fields.keys()].every(canLack) || [...given.keys()].some((name) => !type.fields.has(name)))
    mismatch(own, type, node);
  const fields = new Map(
    [...given].map(([name, value]) => [name, coerce(program, value, type.fields.get(name) as Type, node)]),
  );
  for (const [name, { range }] of fields) program.fieldRange(type, name, range);
  const code = program.unit.construct(type, (name) => bare(fields.get(name)?.code ?? `${MISSING}`));
  const sharing = merge(...[...fields].map(([name, value]) => putInto(slotOf(type, name), value.sharing)));
  return { ...computed(type, code), sharing };
}
