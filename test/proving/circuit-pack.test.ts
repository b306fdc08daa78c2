import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { packCircuits, unpackCircuits } from '../../src/proving/circuit-pack.ts';

test('a pack gives back its files, and holds what they share only once', async () => {
  const shared = randomBytes(200_000);
  const around = (before: number) =>
    new Uint8Array(Buffer.concat([randomBytes(before), shared, randomBytes(99)]));
  const files = {
    'a.wires': around(10),
    'b.wires': around(3333),
    zeros: new Uint8Array(9000),
    empty: new Uint8Array(),
  };
  const pack = await packCircuits(files);
  expect(await unpackCircuits(pack)).toEqual(files);
  expect(pack.length).toBeLessThan(1.3 * shared.length);
  await expect(unpackCircuits(pack.subarray(0, 1000))).rejects.toThrow('damaged');
});
