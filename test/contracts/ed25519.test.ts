import { createHash } from 'node:crypto';
import {
  bytesToNumberBE,
  bytesToNumberLE,
  concatBytes,
  hexToBytes,
  numberToBytesBE,
  numberToBytesLE,
} from '@noble/curves/utils.js';
import { getPublicKey, hashes, Point, sign, verify } from '@noble/ed25519';
import { sha512 } from '@noble/hashes/sha2.js';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { withEd25519Hint } from '../../channel/chain/ed25519-hint.ts';
import { nodeEd25519 } from '../../channel/model/signing/node-ed25519.ts';
import { startLibraryHarness } from './library-harness.ts';
// From RFC 8032, section 7.1.
import vectors from './rfc8032-vectors.json' with { type: 'json' };

hashes.sha512 = sha512;
const { p: P, n: L } = Point.CURVE();
const [KEY_X, R_X, MULTIPLIER] = [2, 3, 4];

let harness: Awaited<ReturnType<typeof startLibraryHarness>>;
beforeAll(async () => {
  harness = await startLibraryHarness('Ed25519');
});
afterAll(() => harness.stop());

const seeded = (label, length = 32) =>
  Uint8Array.from(createHash('shake256', { outputLength: length }).update(label).digest());
const scalar = (label) => bytesToNumberLE(seeded(label)) % L;
const times = (n) => Point.BASE.multiply(n, false);
const encode = (y, sign = 0n) => numberToBytesLE(y | (sign << 255n), 32);
const halves = (hash) => [hash.subarray(0, 32), hash.subarray(32)].map(bytesToNumberBE);
const challenge = (r, key, digest) => bytesToNumberLE(sha512(concatBytes(r, key, digest))) % L;
const wordOf = (hinted, index) => bytesToNumberBE(hinted.subarray(32 * index, 32 * index + 32));
const flipBit = (bytes, bit) => bytes.map((byte, i) => (i === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte));

function withWord(hinted, index, value) {
  const changed = hinted.slice();
  changed.set(numberToBytesBE(value, 32), 32 * index);
  return changed;
}

function decodes(encoding) {
  try {
    return Point.fromBytes(encoding);
  } catch {
    return undefined;
  }
}

/** The eight points of small order: [L] of a point leaves its part of order 1, 2, 4 or 8. */
const TORSION = (() => {
  for (let y = 2n; ; y++) {
    const point = decodes(encode(y));
    const part = point?.multiply(L - 1n, false).add(point);
    if (!part || part.double().double().is0()) continue;
    return Array.from({ length: 8 }, (_, i) => part.multiply(BigInt(i), false));
  }
})();

function honest(label) {
  const [secret, digest] = [seeded(`secret ${label}`), seeded(`digest ${label}`)];
  const [key, signature] = [getPublicKey(secret), sign(digest, secret)];
  return { key, digest, signature, hinted: withEd25519Hint(key, digest, signature) };
}

/**
 * Signs with any bytes for the key and R, hinted with any x. With the points' own logarithms as `secret`
 * and `nonce` the equation holds, so only the check under test can refuse.
 */
function crafted({ secret = scalar('a'), nonce = scalar('r'), key, r, rX }) {
  key ??= times(secret).toBytes();
  r ??= times(nonce).toBytes();
  const digest = seeded('crafted');
  const k = challenge(r, key, digest);
  const signature = concatBytes(r, numberToBytesLE((nonce + k * secret) % L, 32));
  const hint = [Point.fromBytes(key, true).x, rX ?? Point.fromBytes(r, true).x, multiplierFor(k)];
  const hinted = concatBytes(signature, ...hint.map((word) => numberToBytesBE(word, 32)));
  return { key, digest, signature, hinted };
}

/** A valid multiplier other than the client's: Euclid's algorithm runs one bit further. */
function multiplierFor(k, [r0, r1, v0, v1] = [L, k, 0n, 1n]) {
  return r1 >> 127n ? multiplierFor(k, [r1, r0 % r1, v1, v0 + (r0 / r1) * v1]) : v1;
}

const measure = ({ key, digest, hinted }) => harness.call('Ed25519Harness', 'verify', key, digest, hinted);
const onChain = async (signed) => (await measure(signed))[0];
const offChain = ({ key, digest, signature }) => verify(signature, digest, key, { zip215: false });

async function expectEverywhere(signed, valid) {
  const inNode = (await nodeEd25519.verifier(signed.key))(signed.digest, signed.signature);
  expect({ offChain: offChain(signed), inNode, onChain: await onChain(signed) }).toEqual({
    offChain: valid,
    inNode: valid,
    onChain: valid,
  });
}

/** Verifies under a chosen challenge, which no message could be found for. */
function underChallenge(k, { key, r, s, v }) {
  const hint = [Point.fromBytes(key, true).x, r.x, v].map((word) => numberToBytesBE(word, 32));
  const hinted = concatBytes(r.toBytes(), numberToBytesLE(s, 32), ...hint);
  return harness.call(
    'Ed25519MessageHarness',
    'verifyHashed',
    key,
    ...halves(numberToBytesLE(k, 64)),
    hinted,
  );
}

test('SHA-512 agrees with OpenSSL on both sides of each block boundary', async () => {
  const lengths = [0, 1, 96, 111, 112, 127, 128, 129, 239, 240, 1000];
  const messages = [...lengths.map((n) => seeded('message', n)), new Uint8Array(256).fill(255)];
  for (const message of messages) {
    const expected = halves(createHash('sha512').update(message).digest());
    expect(await harness.call('Ed25519MessageHarness', 'sha512', message)).toEqual(expected);
  }
});

test.each(vectors)('RFC 8032 $name verifies, and only for its own message', async (vector) => {
  const [key, message, signature] = [vector.key, vector.message, vector.signature].map(hexToBytes);
  const accepts = (text) =>
    harness.call('Ed25519MessageHarness', 'verifyMessage', key, text, withEd25519Hint(key, text, signature));
  expect(await accepts(message)).toBe(true);
  expect(await accepts(concatBytes(message, Uint8Array.of(0)))).toBe(false);
});

test('honest signatures verify, each within 160,000 gas', async () => {
  for (let seed = 0; seed < 100; seed++) {
    const [valid, gas] = await measure(honest(seed));
    expect(valid, `seed ${seed}`).toBe(true);
    expect(gas).toBeLessThanOrEqual(160_000n);
  }
});

test('Node makes the same keys and signatures as the portable signer', async () => {
  const { key, digest, signature } = honest('alike');
  const signer = await nodeEd25519.signer(seeded('secret alike'));
  expect([signer.publicKey, new Uint8Array(await signer.sign(digest))]).toEqual([key, signature]);
});

test('a flipped bit in the key, digest or signature is refused alike, under the best hint', async () => {
  const original = honest('flips');
  for (const part of ['key', 'digest', 'signature']) {
    // Every fifth bit from the top takes in the sign of A, and every place within a byte.
    for (let bit = original[part].length * 8 - 1; bit >= 0; bit -= 5) {
      const { key, digest, signature } = { ...original, [part]: flipBit(original[part], bit) };
      const hinted =
        decodes(key) && decodes(signature.subarray(0, 32))
          ? withEd25519Hint(key, digest, signature)
          : concatBytes(signature, original.hinted.subarray(64));
      await expectEverywhere({ key, digest, signature, hinted }, false);
    }
  }
});

describe('points of small order', () => {
  test('may be R, or a part of R or of the key', async () => {
    for (const [i, torsion] of TORSION.entries()) {
      const key = times(scalar('a')).add(torsion).toBytes();
      const r = times(scalar('r'))
        .add(TORSION[(3 * i + 1) % 8])
        .toBytes();
      for (const parts of [{ nonce: 0n, r: torsion.toBytes() }, { r }, { key }, { key, r }]) {
        await expectEverywhere(crafted(parts), true);
      }
    }
  });

  test('are never a key, for which anyone could sign', async () => {
    for (const torsion of TORSION)
      await expectEverywhere(crafted({ secret: 0n, key: torsion.toBytes() }), false);
  });
});

describe('only canonical encodings verify', () => {
  test('S plus a multiple of L is refused', async () => {
    const { key, digest, signature } = honest('malleable');
    for (const multiple of [1n, 2n, 8n, 15n]) {
      const s = numberToBytesLE(bytesToNumberLE(signature.subarray(32)) + multiple * L, 32);
      const longer = concatBytes(signature.subarray(0, 32), s);
      await expectEverywhere(
        { key, digest, signature: longer, hinted: withEd25519Hint(key, digest, longer) },
        false,
      );
    }
  });

  test('S = L is refused where S = 0 verifies', async () => {
    const parts = { key: Point.BASE.toBytes(), r: Point.BASE.negate(), v: 1n };
    expect(await underChallenge(1n, { ...parts, s: 0n })).toBe(true);
    expect(await underChallenge(1n, { ...parts, s: L })).toBe(false);
  });

  test('an R with y at or above P, or with a signed zero for x, is refused', async () => {
    const aliases = [encode(P), encode(P, 1n), encode(P + 1n), encode(P + 1n, 1n)];
    for (const r of [...aliases, encode(1n, 1n), encode(P - 1n, 1n)]) {
      const signed = crafted({ nonce: 0n, r });
      expect(verify(signed.signature, signed.digest, signed.key, { zip215: true })).toBe(true);
      await expectEverywhere(signed, false);
      // P is odd, and is zero in the field.
      await expectEverywhere(crafted({ nonce: 0n, r, rX: P }), false);
    }
  });

  test('a key with y above P is refused where its canonical form verifies', async () => {
    // Nobody knows these keys' logarithms, but under a challenge of zero nobody needs to.
    const parts = { r: times(5n), s: 5n, v: 1n };
    const ys = Array.from({ length: 17 }, (_, i) => BigInt(i + 2)).filter((y) => decodes(encode(y)));
    expect(ys.length).toBeGreaterThan(0);
    for (const y of ys) {
      expect(await underChallenge(0n, { ...parts, key: encode(y) })).toBe(true);
      expect(await underChallenge(0n, { ...parts, key: encode(y + P) })).toBe(false);
    }
  });
});

describe('no hint makes a bad signature verify', () => {
  test('a changed hint, or one of another length, is refused', async () => {
    const signed = honest('hints');
    const hints = [KEY_X, R_X, MULTIPLIER].flatMap((index) => {
      const word = wordOf(signed.hinted, index);
      const others = [0n, word + 1n, word + 2n, P - word, word + P, 2n * P - word, word + L, 2n ** 256n - 1n];
      return others.map((other) => withWord(signed.hinted, index, other));
    });
    const resized = [0, 64, 159, 161].map((n) => concatBytes(signed.hinted, Uint8Array.of(0)).slice(0, n));
    for (const hinted of [...hints, ...resized]) expect(await onChain({ ...signed, hinted })).toBe(false);
  });

  test('the x of the opposite point is refused, reduced or not', async () => {
    const point = times(scalar('r'));
    for (const rX of [point.x, point.x + P]) {
      await expectEverywhere(crafted({ r: point.negate().toBytes(), rX }), false);
    }
  });

  test('(0, 0), which is off the curve and absorbs any sum, is refused', async () => {
    await expectEverywhere(crafted({ r: encode(0n), rX: 0n }), false);
  });

  test('a multiplier that is zero mod L or mod 2^128 is refused', async () => {
    for (const v of [0n, L, 2n * L, 1n << 128n]) {
      expect(await underChallenge(0n, { key: Point.BASE.toBytes(), r: times(5n), s: 0n, v })).toBe(false);
    }
  });

  test('a long multiplier is refused, not spilled into the scalar of A', async () => {
    // With v = L the sum would be [L's low half]R + [L's high half]A, which is zero for these points.
    const [key, r] = [times(L % (1n << 128n)).toBytes(), times(L >> 128n).negate()];
    expect(await underChallenge(1n, { key, r, s: 0n, v: L })).toBe(false);
  });

  test('a long product is refused, not cut to 128 bits', async () => {
    const k = L - (1n << 128n) - 3n;
    expect(await underChallenge(k, { key: Point.BASE.toBytes(), r: times(5n), s: 2n, v: 1n })).toBe(false);
  });
});

test('challenges and multipliers at the ends of their ranges verify', async () => {
  const [secret, nonce, longest] = [scalar('a'), scalar('r'), (1n << 128n) - 1n];
  const edges = [0n, 1n, longest, longest + 1n, L - longest - 1n, L - longest, L - 1n, L, (1n << 512n) - 1n];
  const cases = [...edges.map((k) => [k, multiplierFor(k % L)]), [1n, longest], [L - 1n, longest]];
  for (const [k, v] of cases) {
    const parts = { key: times(secret).toBytes(), r: times(nonce), s: (nonce + k * secret) % L, v };
    expect(await underChallenge(k, parts), `k = ${k}`).toBe(true);
  }
});

test('the client names what is wrong with a signature that has no hint', () => {
  const { key, digest, signature } = honest('errors');
  expect(() => withEd25519Hint(encode(P), digest, signature)).toThrow(/key is not a canonical/);
  expect(() => withEd25519Hint(key, digest, new Uint8Array(64).fill(255))).toThrow(/R is not a canonical/);
  expect(() => withEd25519Hint(key, digest, signature.subarray(1))).toThrow(/64 bytes, not 63/);
});
