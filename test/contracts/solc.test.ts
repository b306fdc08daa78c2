import { expect, test } from 'vitest';
import { compileSolidity } from '../../src/compiler/solc.ts';

const answering = (n) =>
  `contract Answer { function get() external pure returns (uint256) { return ${n}; } }`;
const codeOf = async (sources, options) => (await compileSolidity(sources, options)).Answer.deployedBytecode;

test("a comment or a file's name never changes the code", async () => {
  const code = await codeOf({ 'A.sol': answering(1) });
  expect(await codeOf({ 'other/B.sol': `// A remark.\n${answering(1)}` })).toBe(code);
});

test('the cache never answers for other sources or settings', async () => {
  const sources = { 'A.sol': answering(1) };
  const code = await codeOf(sources);
  expect(await codeOf({ 'A.sol': answering(2) })).not.toBe(code);
  expect(await codeOf(sources, { viaIR: false })).not.toBe(code);
  expect(await codeOf(sources)).toBe(code);
});

test('an error names its file and line', async () => {
  await expect(compileSolidity({ 'A.sol': `\n${answering('missing')}` })).rejects.toThrow(
    /Undeclared identifier[\s\S]*A\.sol:2/,
  );
});

test('two contracts of one name are refused', async () => {
  await expect(compileSolidity({ 'A.sol': answering(1), 'B.sol': answering(2) })).rejects.toThrow(
    'B.sol declares a second contract named Answer',
  );
});
