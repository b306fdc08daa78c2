import { FIELD_MODULUS } from '../../subset/field.ts';
import { LENGTH_BITS } from '../model/pools.ts';
import { SAFE } from '../model/ranges.ts';
import type { ArrayType } from '../model/types.ts';
import { POSEIDON_LIBRARY } from '../poseidon-library.ts';
import { assembly, block, call, uncheckedFunction } from './text.ts';
import type { Unit } from './unit.ts';

export const ERRORS = `/// A number, bigint, index or encoding is outside what TypeScript and the EVM agree on.
error OutOfRange();

/// The rules threw, or ended without a result.
error Thrown();`;

export const REFUSE = 'revert OutOfRange();';

/** The fixed functions that generated code calls: a signature without the name, then the body. */
const RUNTIME = {
  safe: [
    '(int256 value) pure returns (int256)',
    `if (uint256(value + ${SAFE.max}) > ${2n * SAFE.max}) ${REFUSE}`,
    'return value;',
  ],
  atMost: [
    '(uint256 value, uint256 limit) pure returns (uint256)',
    `if (value > limit) ${REFUSE}`,
    'return value;',
  ],
  add: ['(uint256 a, uint256 b) pure returns (uint256 sum)', 'sum = a + b;', `if (sum < a) ${REFUSE}`],
  subtract: ['(uint256 a, uint256 b) pure returns (uint256)', `if (b > a) ${REFUSE}`, 'return a - b;'],
  multiply: [
    '(uint256 a, uint256 b) pure returns (uint256 product)',
    'product = a * b;',
    `if (a != 0 && product / a != b) ${REFUSE}`,
  ],
  shiftLeft: [
    '(uint256 value, uint256 count) pure returns (uint256 shifted)',
    'shifted = value << count;',
    `if (shifted >> count != value) ${REFUSE}`,
  ],
  min: ['(int256 a, int256 b) pure returns (int256)', 'return a < b ? a : b;'],
  max: ['(int256 a, int256 b) pure returns (int256)', 'return a > b ? a : b;'],
  abs: ['(int256 value) pure returns (int256)', 'return value < 0 ? -value : value;'],
  placeInPool: [
    '(uint256 table, uint256 index) pure returns (uint256)',
    `if (index >= table % ${2 ** LENGTH_BITS}) ${REFUSE}`,
    `return (table >> ${LENGTH_BITS}) + index;`,
  ],
  readBits: [
    '(uint256 bit, uint256 width) pure returns (uint256 value)',
    ...assembly(['value := shr(sub(256, width), shl(and(bit, 7), calldataload(shr(3, bit))))']),
  ],
  writeBits: [
    '(uint256 bit, uint256 width, uint256 value) pure',
    ...assembly([
      'let word := shr(3, bit)',
      'mstore(word, or(mload(word), shl(sub(sub(256, width), and(bit, 7)), value)))',
    ]),
  ],
  poseidon3: [
    '(uint256 a, uint256 b, uint256 c) view returns (uint256)',
    `uint256 modulus = ${FIELD_MODULUS};`,
    `if (a >= modulus || b >= modulus || c >= modulus) ${REFUSE}`,
    `(bool done, bytes memory hash) = ${POSEIDON_LIBRARY.address}.staticcall(`,
    '    abi.encodeWithSignature("hash(uint256[3])", a, b, c)',
    ');',
    'if (!done || hash.length != 32) revert Thrown();',
    'return uint256(bytes32(hash));',
  ],
};

export type RuntimeFunction = keyof typeof RUNTIME;

export function runtime(unit: Unit, wanted: RuntimeFunction, ...args: (string | number)[]): string {
  const [signature, ...body] = RUNTIME[wanted];
  const declared = unit.declare(wanted, wanted, (name) => uncheckedFunction(name + signature, body));
  return call(declared, ...args);
}

/** An array whose items the caller must all set. Solidity's `new` would build a zeroed struct for each. */
export function allocate(unit: Unit, type: ArrayType, length: string | number): string {
  const allocator = unit.declare(`allocate ${type.key}`, `new${unit.label(type)}`, (name) =>
    block(
      `function ${name}(uint256 length) pure returns (${unit.located(type)} items)`,
      assembly([
        'items := mload(0x40)',
        'mstore(items, length)',
        'mstore(0x40, add(items, shl(5, add(length, 1))))',
      ]),
    ),
  );
  return call(allocator, length);
}

/** The lines that make `items` and set each `items[i]`. */
export function fillLines(unit: Unit, type: ArrayType, length: string | number, item: string): string[] {
  return [
    `items = ${allocate(unit, type, length)};`,
    `for (uint256 i = 0; i < ${length}; i++) items[i] = ${item};`,
  ];
}

export function keccakOfWords(unit: Unit, words: readonly string[]): string {
  const parameters = words.map((_, index) => `uint256 word${index}`).join(', ');
  const hasher = unit.declare(`keccak ${words.length}`, `keccak${words.length}`, (name) =>
    block(
      `function ${name}(${parameters}) pure returns (uint256 hash)`,
      assembly([
        'let start := mload(0x40)',
        ...words.map((_, index) => `mstore(add(start, ${32 * index}), word${index})`),
        `hash := keccak256(start, ${32 * words.length})`,
      ]),
    ),
  );
  return call(hasher, ...words);
}
