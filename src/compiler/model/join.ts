import {
  ABSENT,
  type ArrayType,
  arrayOf,
  isComposite,
  isInMemory,
  NEVER,
  optionalOf,
  partsOf,
  presentType,
  type StructType,
  type Type,
  VOID,
  withFields,
} from './types.ts';

/** Stops a value that is put inside itself from making ever deeper types. */
const MAX_DEPTH = 24;

function depthOf(type: Type): number {
  return 1 + Math.max(0, ...partsOf(type).map(depthOf));
}

/** A schema's objects and arrays have one form, which whatever meets them must take. */
export function isRigid(type: Type): boolean {
  return isComposite(type) && isInMemory(type) && type.site === undefined;
}

/** The narrowest type for the values of both, if there is one. It keeps the sites of `second`. */
export function joinTypes(first: Type, second: Type): Type | undefined {
  if (first.key === second.key || first === NEVER) return isRigid(first) ? first : second;
  if (second === NEVER) return first;
  if (first === VOID || second === VOID) return optionalOf(first === VOID ? second : first);
  if (first.kind === 'optional' || second.kind === 'optional') {
    const inner = joinTypes(presentType(first), presentType(second));
    return inner && optionalOf(inner);
  }
  if (!isComposite(first) || !isComposite(second) || first.table !== second.table) return undefined;
  const joined = depthOf(second) > MAX_DEPTH ? undefined : joinParts(first, second);
  const rigid = [first, second].filter(isRigid);
  if (!joined || rigid.length === 0) return joined && { ...joined, site: second.site };
  const hasRoom = rigid[0].kind === joined.kind && partsOf(rigid[0]).length === partsOf(joined).length;
  return rigid.length === 1 && hasRoom ? rigid[0] : undefined;
}

export function joinAll(types: readonly Type[]): Type | undefined {
  return types.reduce<Type | undefined>((joined, type) => joined && joinTypes(joined, type), NEVER);
}

function joinParts(
  first: ArrayType | StructType,
  second: ArrayType | StructType,
): ArrayType | StructType | undefined {
  if (first.kind === 'array' && second.kind === 'array') {
    const item = joinTypes(first.item, second.item);
    return item && arrayOf(item, first.table);
  }
  // `[null, 0]` passes for an array until it meets `[piece, 0]`.
  if (first.kind === 'array' || second.kind === 'array') {
    return [first, second].find((type) => type.kind === 'struct' && type.tuple && !type.table);
  }
  if (first.tuple !== second.tuple || (first.tuple && first.fields.size !== second.fields.size))
    return undefined;
  const fields = new Map<string, Type>();
  for (const name of new Set([...first.fields.keys(), ...second.fields.keys()])) {
    const field = joinTypes(first.fields.get(name) ?? ABSENT, second.fields.get(name) ?? ABSENT);
    if (!field) return undefined;
    fields.set(name, field);
  }
  return withFields(first, fields);
}
