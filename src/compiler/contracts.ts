// The two thin contracts around the translated functions: they decode, call and encode.
import type { Game } from '../parts/game.ts';
import type { Shape } from '../schema/shapes.ts';
import { everyone, MAX_SEATS } from '../subset/seats.ts';
import { CompileError, fail, problemAt } from './compile-error.ts';
import { coerce } from './model/coerce.ts';
import type { Syntax } from './model/frame.ts';
import { joinTypes } from './model/join.ts';
import type { Program } from './model/program.ts';
import { ones } from './model/ranges.ts';
import {
  arrayOf,
  BIGINT,
  BOOLEAN,
  describeType,
  hasTable,
  NEVER,
  NUMBER,
  presentType,
  STRING,
  structOf,
  type Type,
  VOID,
} from './model/types.ts';
import { computed, constant, type Value } from './model/value.ts';
import { fillLines, itemsOf } from './solidity/arrays.ts';
import { blankCode } from './solidity/blanks.ts';
import { shallowCopy } from './solidity/copies.ts';
import { decoded } from './solidity/decoder.ts';
import { encoded } from './solidity/encoder.ts';
import { runtime } from './solidity/runtime.ts';
import { typeOfShape } from './solidity/shapes.ts';
import { bare, block, call, stringLiteral, uncheckedFunction } from './solidity/text.ts';
import { engineName } from './source/library.ts';
import { nodeOfFunction } from './source/transpile.ts';
import type { FunctionNode } from './source/tree.ts';
import { condition, evaluate } from './syntax/expressions.ts';
import { invoke } from './syntax/functions.ts';
import { execute } from './syntax/statements.ts';

const SIGNALS = arrayOf(BIGINT);
const SHARES = arrayOf(NUMBER);
const CLAIM = structOf(
  [
    ['circuit', STRING],
    ['signals', SIGNALS],
  ],
  'Claim',
);

const SYNTAX: Syntax = { evaluate, condition, execute };
const ALL_SEATS = everyone(MAX_SEATS);
const MAY_CHANGE_STATE = ['step', 'roll', 'forfeit'];

function external(signature: string, returns: string, lines: readonly string[]): string[] {
  return ['', ...uncheckedFunction(`${signature} external view returns (${returns})`, lines)];
}

/** A uint256 argument as a number from 0 to `max`. */
function small({ unit }: Program, name: string, max: number): Value {
  return computed(NUMBER, call('int256', runtime(unit, 'atMost', name, max)), { min: 0n, max: BigInt(max) });
}

/** Decodes `bytes[] calldata inputs` into `items`, with a blank for each seat that gave none. */
function inputLines(program: Program, shape: Shape, seats: number): { lines: string[]; value: Value } {
  const type = arrayOf(typeOfShape(program, shape));
  const given = decoded(program, shape, 'inputs[i]').code;
  const item = `i < inputs.length && inputs[i].length > 0 ? ${given} : ${blankCode(program, shape)}`;
  const [first, ...rest] = fillLines(program.unit, type, seats, item);
  const lines = [`${runtime(program.unit, 'atMost', 'inputs.length', MAX_SEATS)};`];
  return {
    lines: [...lines, `${program.unit.located(type)} ${first}`, ...rest],
    value: computed(type, 'items'),
  };
}

/** Gives the schemas' structs names that a reader knows. */
export function nameTypes(program: Program, game: Game): void {
  typeOfShape(program, game.state, 'State');
  typeOfShape(program, game.input, 'Input');
  typeOfShape(program, game.position, 'Position');
  typeOfShape(program, game.stepInput, 'StepInput');
}

/** Calls one of the game's functions, and checks its result and what it changes. */
function ruleCall(
  program: Program,
  game: Game,
  name: keyof Game,
  type: Type,
  args: readonly Value[],
): string {
  const node = nodeOfFunction(game[name]);
  if (!node) {
    const reason = `The game has no \`${name}\` in its .ts files.`;
    throw new CompileError({ file: program.context.rulesFile, reason, remedy: 'rule' });
  }
  const { instance, value } = invoke({ program, syntax: SYNTAX }, { node }, args, node);
  for (const assignment of MAY_CHANGE_STATE.includes(name) ? [] : instance.changes.values()) {
    const reason = `This changes an argument of \`${name}\`, which may only read them.`;
    program.problems.add(problemAt(assignment, reason, 'changeCopy'));
  }
  const isTable = type === SHARES && value.type.kind === 'array' && value.type.table;
  const result = isTable ? shallowCopy(program, value, name, node) : value;
  const given = presentType(result.type);
  if (given === NEVER || given === VOID || !(hasTable(given) || joinTypes(given, type))) {
    fail(
      node,
      `\`${name}\` returns ${describeType(result.type)}, and must return ${describeType(type)}.`,
      'result',
    );
  }
  return bare(coerce(program, result, type, node).code);
}

/** The game's own functions, below the engine. */
export function rulesContract(program: Program, game: Game): string[] {
  const state = decoded(program, game.state, 'state');
  const input = decoded(program, game.input, 'input');
  const seat = small(program, 'seat', MAX_SEATS - 1);
  const inputs = inputLines(program, game.input, game.maxSeats);
  const rule = (name: keyof Game, type: Type, ...args: Value[]): string =>
    program.problems.attempt(() => ruleCall(program, game, name, type, [state, ...args])) ?? '';
  const reader = (name: keyof Game, type: Type): string[] =>
    external(`${name}(bytes calldata state)`, program.unit.located(type), [`return ${rule(name, type)};`]);
  const next = (name: keyof Game, parameter: string, arg: Value, lines: string[] = []): string[] =>
    external(`${name}(bytes calldata state, ${parameter})`, 'bytes memory', [
      ...lines,
      `return ${encoded(program, game.state, rule(name, state.type, arg))};`,
    ]);
  const move = '(bytes calldata state, uint256 seat, bytes calldata input)';
  return block('contract Rules', [
    ...reader('awaited', NUMBER),
    ...reader('out', NUMBER),
    ...reader('isChance', BOOLEAN),
    ...reader('isSealed', BOOLEAN),
    ...external('outcome(bytes calldata state)', 'int256[] memory', [
      `return ${itemsOf(program.unit, SHARES, `(${rule('outcome', SHARES)})`)};`,
    ]),
    ...external(`check${move}`, 'bytes32', [`return ${rule('check', STRING, seat, input)};`]),
    ...external(`proof${move}`, 'bytes32, uint256[] memory', [
      `${program.unit.located(CLAIM)} claim = ${rule('proof', CLAIM, seat, input)};`,
      `return (claim.circuit, ${itemsOf(program.unit, SIGNALS, 'claim.signals')});`,
    ]),
    ...next('step', 'bytes[] calldata inputs', inputs.value, inputs.lines),
    ...next('roll', 'uint256 word', computed(BIGINT, 'word')),
    ...next('forfeit', 'uint256 seats', small(program, 'seats', ALL_SEATS)),
  ]);
}

/** IReferee, over the engine's steps. */
export function refereeContract(program: Program, game: Game, steps: Record<string, unknown>): string[] {
  const { unit } = program;
  const engine = (name: string, type: Type, ...args: Value[]): string => {
    const node = nodeOfFunction(steps[name]) as FunctionNode;
    const { value } = invoke({ program, syntax: SYNTAX }, { node }, [constant(game), ...args], node);
    return type === VOID ? value.code : program.typed(coerce(program, value, type, node));
  };
  const local = (name: string, shape: Shape, bytes: string): [Value, string] => {
    const { type, code } = decoded(program, shape, bytes);
    return [computed(type, name), `${unit.located(type)} ${name} = ${code};`];
  };
  const bounded = (code: string, max: bigint | number): string =>
    runtime(unit, 'atMost', call('uint256', code), `${max}`);
  const [position, decodePosition] = local('position', game.position, 'state');
  const [given, decodeGiven] = local('given', game.stepInput, 'input');
  const inputs = inputLines(program, game.stepInput, game.maxSeats);
  const seat = small(program, 'seat', MAX_SEATS - 1);
  const returnPosition = `return ${encoded(program, game.position, 'position')};`;
  const eachSeat = computed(NUMBER, 'seat', { min: 0n, max: BigInt(game.maxSeats - 1) });
  const channel = computed(BIGINT, 'uint256(channel)');
  const circuitLines = program.context.circuits.map(
    (name, index) => `if (claim.circuit == ${stringLiteral(name)}) circuit = ${index + 1};`,
  );
  const functions = [
    external('inspect(bytes calldata state)', 'uint256 awaited, uint256 out, uint256 shares', [
      decodePosition,
      `awaited = ${bounded(engine('awaitedSeats', NUMBER, position), ALL_SEATS)};`,
      `out = ${bounded(engine('outSeats', NUMBER, position), ALL_SEATS)};`,
      ...block('for (int256 seat = 0; awaited == 0 && seat < position.seats; seat++)', [
        `shares |= ${bounded(engine('shareOf', NUMBER, position, eachSeat), ones(32))} << uint256(32 * seat);`,
      ]),
    ]),
    external(
      'check(bytes32 channel, bytes calldata state, uint256 seat, bytes calldata input, bool resigning)',
      'bytes32 reason, bool resigns, uint256 circuit, uint256[] memory signals',
      [
        decodePosition,
        decodeGiven,
        `reason = ${engine('checkInput', STRING, channel, position, seat, given, computed(BOOLEAN, 'resigning'))};`,
        'if (reason != 0) return (reason, false, 0, signals);',
        'resigns = given.kind == "resign";',
        ...(program.context.circuits.length > 0 || engineName(game.proof) !== 'noProof'
          ? [
              `${unit.located(CLAIM)} claim = ${engine('claimOf', CLAIM, position, seat, given)};`,
              ...circuitLines,
              'if (circuit == 0 && claim.circuit != 0) revert Thrown();',
              `signals = ${itemsOf(unit, SIGNALS, 'claim.signals')};`,
            ]
          : []),
      ],
    ),
    external('step(bytes calldata state, bytes[] calldata inputs)', 'bytes memory', [
      decodePosition,
      ...inputs.lines,
      `${engine('applyStep', VOID, position, inputs.value)};`,
      returnPosition,
    ]),
    external('forfeit(bytes calldata state, uint256 seats)', 'bytes memory', [
      decodePosition,
      `${engine('applyForfeit', VOID, position, small(program, 'seats', ALL_SEATS))};`,
      returnPosition,
    ]),
  ];
  return block('contract Referee', functions.flat().slice(1));
}
