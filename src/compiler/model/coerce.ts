import type { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { unwrapped, wrapped } from '../solidity/optionals.ts';
import { joinTypes } from './join.ts';
import type { Program } from './program.ts';
import { ABSENT, describeType, hasTable, isComposite, presentType, type Type } from './types.ts';
import { AlwaysReverts, constant, type Value } from './value.ts';

/** The value without null and undefined, on which its code reverts. TypeScript has checked that they can't come. */
export function present(program: Program, value: Value, node: ts.Node): Value {
  const { type } = value;
  if (type.kind !== 'optional') return value;
  if (value.constant)
    fail(node, `${quote(node)} is ${value.constant.data} where a value is needed.`, 'sameType');
  if (type === ABSENT) throw new AlwaysReverts();
  const code = unwrapped(program.unit, type.inner, value.code);
  return { type: type.inner, code, range: value.range, sharing: value.sharing };
}

/**
 * The value at run time, as a `type`. An object is never converted, since another name may stand for it: the
 * place that makes it is told to make it in the wider form, and the next pass finds that the two agree.
 */
export function coerce(program: Program, value: Value, type: Type, node: ts.Node): Value {
  // A place that has room for undefined is ready for a read that misses.
  if (type.kind === 'optional' && value.lookup) program.context.facts.raise(value.lookup);
  if (value.type.key === type.key || value.type.kind === 'static' || value.type.kind === 'void') {
    return program.lower(value, node);
  }
  if (type.kind !== 'optional' && value.type.kind === 'optional') {
    return coerce(program, present(program, value, node), type, node);
  }
  if (value.type === ABSENT) return { ...program.lower(value, node), type, constant: undefined };
  if (type.kind === 'optional' && value.type.kind !== 'optional') {
    const inner = coerce(program, value, type.inner, node);
    const code = wrapped(program.unit, type.inner, inner.code);
    return { type, code, range: inner.range, sharing: inner.sharing };
  }
  const [found, needed] = [presentType(value.type), presentType(type)];
  if (value.constant && joinTypes(found, needed)?.key === needed.key) {
    return program.lower(constant(value.constant.data, value.constant.name, needed), node);
  }
  program.widen(found, needed);
  program.widen(needed, found);
  if (program.context.facts.hasGrown) return { ...program.lower(value, node), type, constant: undefined };
  return mismatch(found, needed, node);
}

export function mismatch(found: Type, needed: Type, node: ts.Node): never {
  const [is, wanted] = [found, needed].map((type) => describeType(presentType(type)));
  if ([found, needed].map(presentType).every(isComposite) && [found, needed].some(hasTable)) {
    fail(node, 'A constant table meets an object or array of another form here.', 'copyTable');
  }
  const isNumeric = [is, wanted].sort().join() === 'bigint,number';
  return fail(node, `${quote(node)} is ${is} where ${wanted} is needed.`, isNumeric ? 'convert' : 'sameType');
}
