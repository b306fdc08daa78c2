// Phase 2 among a table's clients. It starts from the build's keys, so it needs no phase 1 file.
import { concatBytes, randomBytes } from '@noble/hashes/utils.js';
import type { Curve } from '../curve-types.ts';
import { G1_BYTES } from '../points.ts';
import { compress, decompress } from './compression.ts';
import { hashOf, type KeyChain, LINK, linkOf } from './key-chain.ts';
import { follows, haveSameRatio, historyAfter, makeLink, readLink } from './links.ts';
import { type BuildKey, type KeyParts, readBuildKey, withParts } from './proving-key.ts';

/** Why a chain is refused. `unproved`: a contribution skips an earlier one, or its maker did not know its secret. */
export type KeyFault = 'malformed' | 'infinity' | 'unproved' | 'bent';

/** A bent query passes once in 2^128 checks. */
const WEIGHT_BYTES = 16;
const MOST_RANDOM_BYTES = 65_536;

function randomWeights(count: number): Uint8Array {
  const weights = new Uint8Array(count * WEIGHT_BYTES);
  for (let at = 0; at < weights.length; at += MOST_RANDOM_BYTES)
    weights.set(randomBytes(Math.min(MOST_RANDOM_BYTES, weights.length - at)), at);
  return weights;
}

function linksFault(curve: Curve, build: BuildKey, links: readonly Uint8Array[]): KeyFault | undefined {
  let { delta1, history } = build;
  for (const bytes of links) {
    const link = readLink(curve, bytes);
    if (!link) return 'malformed';
    if (curve.G1.isZero(link.delta1) || curve.G2.isZero(link.delta2)) return 'infinity';
    if (!follows(curve, link, delta1, history)) return 'unproved';
    [delta1, history] = [link.delta1, historyAfter(history, bytes)];
  }
  return undefined;
}

/** Whether every point of both queries has shrunk as delta has grown. The weights are drawn after the points are fixed. */
async function isScaled(curve: Curve, build: KeyParts, table: KeyParts): Promise<boolean> {
  const weights = randomWeights(build.queries.length / G1_BYTES);
  const sums = await Promise.all(
    [table, build].map(({ queries }) => curve.G1.multiExpAffine(queries, weights)),
  );
  return haveSameRatio(curve, sums, [build.delta2, table.delta2]);
}

/** Makes and checks the contributions to one game's keys. */
export class Ceremony {
  readonly #curve: Curve;
  readonly #zkeys: readonly Uint8Array[];
  readonly #builds: readonly BuildKey[];
  /** A chain is checked, added to and proved with in turn, and decompressing it is slow. */
  #latest?: { readonly hash: string; readonly points: Uint8Array | undefined };

  /** `zkeys` are the build's proving keys, in the order of the game's circuits. */
  constructor(curve: Curve, zkeys: readonly Uint8Array[]) {
    this.#curve = curve;
    this.#zkeys = zkeys;
    this.#builds = zkeys.map((zkey) => readBuildKey(curve, zkey));
  }

  /** Checks every contribution from the build's keys on, and the queries that they end in. */
  async check(chain: KeyChain): Promise<KeyFault | undefined> {
    const curve = this.#curve;
    const keys = await this.#keysAfter(chain);
    if (!keys) return 'malformed';
    const scalings = Promise.all(this.#builds.map((build, circuit) => isScaled(curve, build, keys[circuit])));
    const faults = this.#builds.map((build, circuit) => linksFault(curve, build, linksOf(chain, circuit)));
    const areScaled = (await scalings).every(Boolean);
    return faults.find(Boolean) ?? (areScaled ? undefined : 'bent');
  }

  /** Adds a contribution to a chain that has passed `check`, or makes the first. */
  async contribute(before?: KeyChain): Promise<KeyChain> {
    const keys = before ? await this.#wholeKeysAfter(before) : this.#builds;
    const made = await Promise.all(
      this.#builds.map(({ history }, circuit) =>
        makeLink(this.#curve, keys[circuit], linksOf(before, circuit).reduce(historyAfter, history)),
      ),
    );
    const points = concatBytes(...made.map(({ queries }) => queries));
    const queries = compress(points);
    this.#latest = { hash: hashOf(queries), points };
    const contribution = concatBytes(...made.map(({ link }) => link));
    return { contributions: [...(before?.contributions ?? []), contribution], queries };
  }

  /** The proving keys that a checked chain ends in. */
  async provingKeys(chain: KeyChain): Promise<Uint8Array[]> {
    return (await this.#wholeKeysAfter(chain)).map((parts, circuit) =>
      withParts(this.#zkeys[circuit], parts),
    );
  }

  async #wholeKeysAfter(chain: KeyChain): Promise<KeyParts[]> {
    const keys = await this.#keysAfter(chain);
    if (!keys) throw new Error("This table's keys are damaged, or are not for this build's circuits.");
    return keys;
  }

  async #keysAfter({ contributions, queries }: KeyChain): Promise<KeyParts[] | undefined> {
    const builds = this.#builds;
    const last = contributions.at(-1);
    const isWhole =
      contributions.every(({ length }) => length === builds.length * LINK.bytes) &&
      2 * queries.length === builds.reduce((sum, build) => sum + build.queries.length, 0);
    const points = last && isWhole && (await this.#decompress(queries));
    if (!points) return undefined;
    let end = 0;
    const keys = builds.map(({ queries: { length } }, circuit) => {
      const link = readLink(this.#curve, linkOf(last, circuit));
      end += length;
      return link && { ...link, queries: points.subarray(end - length, end) };
    });
    return keys.every((key) => key !== undefined) ? keys : undefined;
  }

  async #decompress(queries: Uint8Array): Promise<Uint8Array | undefined> {
    const hash = hashOf(queries);
    if (this.#latest?.hash === hash) return this.#latest.points;
    const points = await decompress(this.#curve, queries);
    this.#latest = { hash, points };
    return points;
  }
}

function linksOf(chain: KeyChain | undefined, circuit: number): Uint8Array[] {
  return chain?.contributions.map((contribution) => linkOf(contribution, circuit)) ?? [];
}
