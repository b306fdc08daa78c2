import { FIELD_MODULUS } from '../../subset/field.ts';
import { LENGTH_BITS } from '../model/pools.ts';
import { SAFE } from '../model/ranges.ts';
import { POSEIDON_LIBRARY } from '../poseidon-library.ts';
import { assembly, block, call, uncheckedFunction } from './text.ts';
import type { Unit } from './unit.ts';

export const ERRORS = `/// A number, bigint, index or encoding is outside what TypeScript and the EVM agree on.
error OutOfRange();

/// The rules threw, or ended without a result.
error Thrown();`;

export const REFUSE = 'revert OutOfRange();';

const READ_BITS = 'value := shr(sub(256, width), shl(and(bit, 7), calldataload(shr(3, bit))))';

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
  exact: ['(uint256 value, bool isExact) pure returns (uint256)', `if (!isExact) ${REFUSE}`, 'return value;'],
  canAdd: ['(uint256 a, uint256 b) pure returns (bool)', 'return a + b >= a;'],
  canSubtract: ['(uint256 a, uint256 b) pure returns (bool)', 'return a >= b;'],
  canMultiply: ['(uint256 a, uint256 b) pure returns (bool)', 'return a == 0 || (a * b) / a == b;'],
  canShiftLeft: [
    '(uint256 value, uint256 count) pure returns (bool)',
    'return (value << count) >> count == value;',
  ],
  power: [
    '(uint256 base, uint256 exponent) pure returns (uint256 result)',
    'if (base < 2) return exponent == 0 ? 1 : base;',
    ...block('for (result = 1; exponent > 0; exponent--)', [
      `if (result > type(uint256).max / base) ${REFUSE}`,
      'result *= base;',
    ]),
  ],
  signedPower: [
    '(int256 base, int256 exponent) pure returns (int256)',
    `if (exponent < 0) ${REFUSE}`,
    'if (base >= -1 && base <= 1) return base ** uint256(exponent);',
    'int256 result = 1;',
    ...block('for (; exponent > 0; exponent--)', [
      'result *= base;',
      `if (uint256(result + ${SAFE.max}) > ${2n * SAFE.max}) ${REFUSE}`,
    ]),
    'return result;',
  ],
  floor: [
    '(int256 a, int256 b) pure returns (int256)',
    'return a % b != 0 && (a < 0) != (b < 0) ? a / b - 1 : a / b;',
  ],
  ceil: [
    '(int256 a, int256 b) pure returns (int256)',
    'return a % b != 0 && (a < 0) == (b < 0) ? a / b + 1 : a / b;',
  ],
  sign: [
    '(int256 value) pure returns (int256)',
    'return value < 0 ? -1 : value > 0 ? int256(1) : int256(0);',
  ],
  min: ['(int256 a, int256 b) pure returns (int256)', 'return a < b ? a : b;'],
  max: ['(int256 a, int256 b) pure returns (int256)', 'return a > b ? a : b;'],
  abs: ['(int256 value) pure returns (int256)', 'return value < 0 ? -value : value;'],
  placeInPool: [
    '(uint256 table, uint256 index) pure returns (uint256)',
    `if (index >= table % ${2 ** LENGTH_BITS}) ${REFUSE}`,
    `return (table >> ${LENGTH_BITS}) + index;`,
  ],
  readBits: ['(uint256 bit, uint256 width) pure returns (uint256 value)', ...assembly([READ_BITS])],
  requireZeros: [
    '(uint256 bit, uint256 end) pure',
    ...block('for (; bit < end; bit += 248)', [
      'uint256 width = end - bit < 248 ? end - bit : 248;',
      'uint256 value;',
      ...assembly([READ_BITS]),
      `if (value != 0) ${REFUSE}`,
    ]),
  ],
  writeBits: [
    '(uint256 bit, uint256 width, uint256 value) pure',
    ...assembly([
      'let word := shr(3, bit)',
      'mstore(word, or(mload(word), shl(sub(sub(256, width), and(bit, 7)), value)))',
    ]),
  ],
  // What `structuredClone` has copied: the highest key so far, then a chain of key, copy and next link.
  newMemo: [
    '() pure returns (uint256 memo)',
    ...assembly([
      'memo := mload(0x40)',
      'mstore(0x40, add(memo, 64))',
      'mstore(memo, 0)',
      'mstore(add(memo, 32), 0)',
    ]),
  ],
  recall: [
    '(uint256 memo, uint256 key) pure returns (uint256 copy)',
    ...assembly([
      'if iszero(gt(key, mload(memo))) {',
      '    for { let link := mload(add(memo, 32)) } link { link := mload(add(link, 64)) } {',
      '        if eq(mload(link), key) { copy := mload(add(link, 32)) break }',
      '    }',
      '}',
    ]),
  ],
  remember: [
    '(uint256 memo, uint256 key, uint256 copy) pure',
    ...assembly([
      'let link := mload(0x40)',
      'mstore(0x40, add(link, 96))',
      'mstore(link, key)',
      'mstore(add(link, 32), copy)',
      'mstore(add(link, 64), mload(add(memo, 32)))',
      'mstore(add(memo, 32), link)',
      'if gt(key, mload(memo)) { mstore(memo, key) }',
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
