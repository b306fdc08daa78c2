// Which of a function's arguments a value may share objects with. That decides whether a call has effects, and
// whether a rule changes what it may only read.
import { isInMemory, presentType, type Type } from './types.ts';

/**
 * A set of links, each from a slot of this value to an origin: the slot of a parameter that the object there may
 * have come from. A slot is one field of one type of object, or the items of one type of array, at any depth.
 */
export type Sharing = ReadonlySet<string>;

export const UNSHARED: Sharing = new Set();
/** The slot of the value itself. */
export const ITSELF = '';

const link = (slot: string, origin: string): string => `${slot}\n${origin}`;
const linksOf = (sharing: Sharing): string[][] => [...sharing].map((each) => each.split('\n'));

export function slotOf(container: Type, field?: string): string {
  return `${container.key}${field === undefined ? '[]' : JSON.stringify(field)}`;
}

function slotsIn(whole: Type): string[] {
  const type = presentType(whole);
  if (!isInMemory(type)) return [];
  const parts =
    type.kind === 'struct'
      ? [...type.fields]
      : type.kind === 'array'
        ? [[undefined, type.item] as const]
        : [];
  return parts.flatMap(([field, part]) =>
    isInMemory(presentType(part)) ? [slotOf(type, field), ...slotsIn(part)] : [],
  );
}

export function merge(...all: Sharing[]): Sharing {
  return new Set(all.flatMap((sharing) => [...sharing]));
}

export function originsAt(sharing: Sharing, slot: string): string[] {
  return linksOf(sharing).flatMap(([at, origin]) => (at === slot ? origin : []));
}

export function sharingOfParameter(index: number, type: Type): Sharing {
  if (!isInMemory(presentType(type))) return UNSHARED;
  return new Set([ITSELF, ...slotsIn(type)].map((slot) => link(slot, `${index} ${slot}`)));
}

/** What is read from this slot of a container. */
export function takenFrom(container: Sharing, slot: string, part: Type): Sharing {
  if (!isInMemory(presentType(part))) return UNSHARED;
  const inside = slotsIn(part);
  return new Set(
    linksOf(container).flatMap(([at, origin]) => {
      if (at === slot) return link(ITSELF, origin);
      return inside.includes(at) ? link(at, origin) : [];
    }),
  );
}

/** What a container gains when a value is put into this slot. */
export function putInto(slot: string, value: Sharing): Sharing {
  return new Set(linksOf(value).map(([at, origin]) => link(at === ITSELF ? slot : at, origin)));
}

/** A caller's origins behind one of its callee's. `stored` is what the caller may have put into any object. */
export function originsBehind(origin: string, args: readonly Sharing[], stored: Sharing): string[] {
  const gap = origin.indexOf(' ');
  return originsAt(merge(args[Number(origin.slice(0, gap))], stored), origin.slice(gap + 1));
}

export function sharingBehind(callee: Sharing, args: readonly Sharing[], stored: Sharing): Sharing {
  return new Set(
    linksOf(callee).flatMap(([slot, origin]) =>
      originsBehind(origin, args, stored).map((own) => link(slot, own)),
    ),
  );
}
