import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { numberToBytesLE } from '@noble/curves/utils.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { powersOfTau, zKey } from 'snarkjs';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { contribute, startKey } from '../../cli/ceremony/phase-two.ts';
import { compileCircuit } from '../../src/proving/circom.ts';
import { nodeCurve } from '../../src/proving/node-threads.ts';
import { writePoint } from '../../src/proving/points.ts';
import { sectionViews } from '../../src/proving/sections.ts';
import { Ceremony } from '../../src/proving/table-keys/ceremony.ts';
import { compress, decompress } from '../../src/proving/table-keys/compression.ts';
import { LINK } from '../../src/proving/table-keys/key-chain.ts';
import { historyAfter, makeLink } from '../../src/proving/table-keys/links.ts';
import { readBuildKey, withParts } from '../../src/proving/table-keys/proving-key.ts';

const CIRCUIT = `pragma circom 2.1.0;
template Powers() {
  signal input last; signal input x; signal powers[6];
  powers[0] <== x * x;
  for (var i = 1; i < 6; i++) powers[i] <== powers[i - 1] * x;
  last === powers[5] * x;
}
component main { public [last] } = Powers();`;

const curve = await nodeCurve();
const { G1, G2 } = curve;
const scratch = await mkdtemp(join(tmpdir(), 'countersign-ceremony-'));
const memory = (data?) => ({ type: 'mem', data: data && new Uint8Array(data) });
let phaseOne;
let start;
let build;
let ceremony;
/** After one, two and three contributions. */
const chains = [];

beforeAll(async () => {
  await writeFile(join(scratch, 'powers.circom'), CIRCUIT);
  const { r1cs } = await compileCircuit(join(scratch, 'powers.circom'));
  const [blank, added, prepared] = [memory(), memory(), memory()];
  await powersOfTau.newAccumulator(curve, 5, blank);
  await powersOfTau.contribute(blank, added, 'test', 'entropy');
  await powersOfTau.preparePhase2(added, prepared);
  phaseOne = { file: 'test.ptau', bytes: prepared.data };
  start = await startKey('powers', r1cs, phaseOne);
  build = await contribute(start, 'the build');
  ceremony = new Ceremony(curve, [build]);
  for (let count = 0; count < 3; count++) chains.push(await ceremony.contribute(chains.at(-1)));
  // snarkjs prints why it refuses.
  vi.spyOn(console, 'log').mockImplementation(() => {});
});
afterAll(() => rm(scratch, { recursive: true }));

/** The key file that snarkjs would have written for this chain. Its last section lists the contributions. */
async function fileOf({ contributions, queries }) {
  const point = (link, name) =>
    (name === 'challengeX' || name === 'delta2' ? G2 : G1).fromRprUncompressed(link, LINK[name]);
  const last = contributions.at(-1);
  const parts = { delta1: point(last, 'delta1'), delta2: point(last, 'delta2') };
  const file = withParts(build, { ...parts, queries: await decompress(curve, queries) });
  let { history } = readBuildKey(curve, build);
  const added = contributions.flatMap((link) => {
    history = historyAfter(history, link);
    const points = ['delta1', 's', 'sx', 'challengeX'].map((name) => point(link, name));
    return [...points, history.slice(-64), new Uint8Array(8)];
  });
  const before = sectionViews(file, 'zkey')(10);
  const listed = concatBytes(before, ...added);
  listed[64] += contributions.length;
  return concatBytes(file.subarray(0, -before.length - 8), numberToBytesLE(listed.length, 8), listed);
}

const snarkjsAccepts = async (chain) =>
  zKey.verifyFromInit(memory(start), memory(phaseOne.bytes), memory(await fileOf(chain)));

function withPoints(chain, points, index = chain.contributions.length - 1) {
  const link = chain.contributions[index].slice();
  for (const [name, bytes] of Object.entries(points)) link.set(bytes, LINK[name]);
  return { ...chain, contributions: chain.contributions.with(index, link) };
}

async function withQueries(chain, change) {
  const points = await decompress(curve, chain.queries);
  const list = Array.from({ length: points.length / 64 }, (_, at) => points.slice(64 * at, 64 * at + 64));
  return { ...chain, queries: compress(concatBytes(...change(list).map((point) => G1.toAffine(point)))) };
}

const shifted = (list, index, by = G1.g) => list.with(index, G1.add(list.at(index), by));
const [someG1, someG2] = [G1, G2].map((group) => writePoint(group, group.timesScalar(group.g, 7n)));

test('each honest chain passes, here and in snarkjs', async () => {
  for (const chain of chains) {
    expect(await new Ceremony(curve, [build]).check(chain)).toBeUndefined();
    expect(await snarkjsAccepts(chain)).toBe(true);
  }
});

test("a contribution of snarkjs's passes", async () => {
  const file = await contribute(await fileOf(chains[0]), '');
  const { delta2, queries, history } = readBuildKey(curve, file);
  const link = concatBytes(history.subarray(-64 - LINK.delta2, -64), writePoint(G2, delta2));
  const chain = { contributions: [...chains[0].contributions, link], queries: compress(queries) };
  expect(await ceremony.check(chain)).toBeUndefined();
});

/** A sound proof of knowledge in its place, for a delta that starts again from the build's. */
async function restarted() {
  const key = readBuildKey(curve, build);
  const [first] = chains[0].contributions;
  const { link, queries } = await makeLink(curve, key, historyAfter(key.history, first));
  return { contributions: [first, link], queries: compress(queries) };
}

const TAMPERED = [
  [
    'leaves out the first contribution',
    'unproved',
    (chain) => ({ ...chain, contributions: chain.contributions.slice(1) }),
  ],
  [
    'leaves out one in the middle',
    'unproved',
    (chain) => ({ ...chain, contributions: chain.contributions.toSpliced(1, 1) }),
  ],
  ['lists a contribution, and builds on the key before it', 'unproved', restarted],
  [
    'repeats a contribution',
    'unproved',
    ({ contributions: [first] }) => ({ ...chains[0], contributions: [first, first] }),
  ],
  ...['s', 'sx', 'delta1'].map((name) => [
    `changes ${name}`,
    'unproved',
    (chain) => withPoints(chain, { [name]: someG1 }),
  ]),
  ...['challengeX', 'delta2'].map((name) => [
    `changes ${name}`,
    'unproved',
    (chain) => withPoints(chain, { [name]: someG2 }),
  ]),
  ['changes an earlier proof', 'unproved', (chain) => withPoints(chain, { challengeX: someG2 }, 0)],
  ['proves with points at infinity', 'unproved', (chain) => withPoints(chain, { s: new Uint8Array(256) })],
  [
    'has the secret 0',
    'infinity',
    (chain) => withPoints(chain, { delta1: new Uint8Array(64), sx: new Uint8Array(320) }),
  ],
  ['sets delta to infinity in G2', 'infinity', (chain) => withPoints(chain, { delta2: new Uint8Array(128) })],
  ['bends a point of L', 'bent', (chain) => withQueries(chain, (list) => shifted(list, 0))],
  ['bends a point of H', 'bent', (chain) => withQueries(chain, (list) => shifted(list, -1))],
  [
    'bends two points, and keeps their sum',
    'bent',
    (chain) => withQueries(chain, (list) => shifted(shifted(list, 0), 1, G1.neg(G1.g))),
  ],
  ['negates a point', 'bent', (chain) => withQueries(chain, (list) => list.with(2, G1.neg(list[2])))],
  ['sets a point of H to infinity', 'bent', (chain) => withQueries(chain, (list) => list.with(-2, G1.zero))],
  ['sets every query to infinity', 'bent', (chain) => ({ ...chain, queries: chain.queries.map(() => 0) })],
  ['keeps the queries from before', 'bent', (chain) => ({ ...chain, queries: chains[1].queries })],
];

test.each(TAMPERED)('a chain that %s is refused as %s, and by snarkjs', async (_, fault, tamper) => {
  const chain = await tamper(chains[2]);
  expect(await ceremony.check(chain)).toBe(fault);
  expect(await snarkjsAccepts(chain)).toBe(false);
});

function outsideSubgroup() {
  const { F } = G2;
  for (let x = F.one; ; x = F.add(x, F.one)) {
    const square = F.add(F.mul(F.square(x), x), G2.b);
    if (F.isSquare(square)) return writePoint(G2, concatBytes(x, F.sqrt(square)));
  }
}

function withFirstX(chain, x) {
  return { ...chain, queries: concatBytes(x, chain.queries.subarray(32)) };
}

test.each([
  ['no contribution', (chain) => ({ ...chain, contributions: [] })],
  ['a short contribution', (chain) => ({ ...chain, contributions: [chain.contributions[0].subarray(1)] })],
  ['a query too few', (chain) => ({ ...chain, queries: chain.queries.subarray(32) })],
  ['a point off the curve', (chain) => withPoints(chain, { s: someG1.with(63, someG1[63] ^ 1) }, 0)],
  ['a delta outside the subgroup', (chain) => withPoints(chain, { delta2: outsideSubgroup() })],
  ['a proof outside the subgroup', (chain) => withPoints(chain, { challengeX: outsideSubgroup() }, 0)],
  // 4³ + 3 has no root.
  ['a query with no y', (chain) => withFirstX(chain, G1.F.e(4n))],
  [
    'a query past the modulus',
    (chain) => withFirstX(chain, numberToBytesLE(curve.q + (2n ** 256n % curve.q), 32)),
  ],
])('a chain with %s is malformed', async (_, tamper) => {
  expect(await ceremony.check(tamper(chains[2]))).toBe('malformed');
});

test('each circuit has a secret of its own, and a fault in the last is found', async () => {
  const both = new Ceremony(curve, [build, build]);
  const chain = await both.contribute(await both.contribute());
  const [last] = chain.contributions.slice(-1);
  expect(last.subarray(0, 64)).not.toEqual(last.subarray(LINK.bytes, LINK.bytes + 64));
  expect(await both.check(chain)).toBeUndefined();
  expect(await both.check(await withQueries(chain, (list) => shifted(list, -1)))).toBe('bent');
});
