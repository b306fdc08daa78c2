// A referee that reports where it is, for finding the line on which the real one reverts. A view can't log, so it
// calls an empty account with each mark, and the chain's call tracer lists those calls.

import type { ts } from 'ts-morph';
import type { Program } from '../model/program.ts';
import { isEngineNode } from '../source/modules.ts';
import { lineOf } from '../source/tree.ts';
import { assembly, block, call } from './text.ts';

export const TRACE_ADDRESS = `0x${'33'.repeat(20)}`;
const ENTER = 0;
const LEAVE = 1;
const FIRST_PLACE = 2;

function mark({ unit }: Program, number: number): string {
  const marker = unit.declare('mark', 'mark', (name) =>
    block(`function ${name}(uint256 place) view returns (bool)`, [
      ...assembly(['mstore(0, place)', `pop(staticcall(gas(), ${TRACE_ADDRESS}, 0, 32, 0, 0))`]),
      'return true;',
    ]),
  );
  return call(marker, number);
}

/** Code that reports this node's line and gives true; undefined unless the referee is traced. */
export function markOf(program: Program, node: ts.Node): string | undefined {
  const { places } = program.context;
  if (!places || isEngineNode(node)) return undefined;
  const place = lineOf(node);
  if (!places.includes(place)) places.push(place);
  return mark(program, FIRST_PLACE + places.indexOf(place));
}

export function isMark(line: string): boolean {
  return /^_mark(_\d+)?\(\d+\);$/.test(line);
}

/** Runs a statement that calls a function, so that the marks inside it are forgotten once it has returned. */
export function tracedCall(program: Program, statement: string): string[] {
  return [`${mark(program, ENTER)};`, statement, `${mark(program, LEAVE)};`];
}

/** Where a run that gave these marks stopped; undefined if that was outside the game's own functions. */
export function lastPlace(marks: readonly number[], places: readonly string[]): string | undefined {
  const stack: (string | undefined)[] = [];
  for (const number of marks) {
    if (number !== ENTER) stack.pop();
    if (number !== LEAVE) stack.push(places[number - FIRST_PLACE]);
  }
  return stack.findLast(Boolean);
}
