import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { builtCircuits, circuitsFolder } from '../cli/build/circuits.ts';
import { loadSite } from '../cli/build/site.ts';
import { builtInGames, type GameFolder } from '../cli/games/load-game.ts';
import type { Figure, Measurement } from './benchmark.ts';
import { seatAll, withSite } from './pages/site.ts';

/** What the EVM allows a contract. */
const MOST_CODE_BYTES = 24_576;
const LIMITS: Record<string, { constraints: number; provingMegabytes?: number }> = {
  zenet: { constraints: 2 ** 10, provingMegabytes: 1.2 },
  empires: { constraints: 2 ** 11 },
};

/** All the script that a browser has asked for on the front page, and then at a staked table. */
function scriptSizes(): Promise<Figure[]> {
  return withSite(async ({ arrive }) => {
    const [host, guest] = await Promise.all([arrive('Ann'), arrive('Ben')]);
    const scripts = new Set<string>();
    host.page.on('request', (request) => request.url().endsWith('.js') && scripts.add(request.url()));
    async function soFar(label: string, atMost: number): Promise<Figure> {
      const bodies = await Promise.all([...scripts].map(async (url) => (await fetch(url)).arrayBuffer()));
      const bytes = bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
      return { label, value: bytes / 1000, unit: 'kB', atMost };
    }
    await host.visit();
    await host.page.waitForLoadState('networkidle');
    const front = await soFar('Front page, gzipped script', 150);
    await seatAll([host, guest], { pick: { Stake: '1 ETH' } });
    await host.page.locator('[data-target]').first().waitFor();
    return [front, await soFar('Staked Reversi table, gzipped script', 450)];
  });
}

function circuitSizes(folder: GameFolder): Figure[] {
  const circuits = builtCircuits(folder);
  const files = circuits.flatMap(({ name }) =>
    ['wires', 'zkey'].map((kind) => join(circuitsFolder(folder), `${name}.${kind}`)),
  );
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  if (circuits.length === 0) return [];
  const limits = LIMITS[folder.name];
  return [
    ...circuits.map(({ name, constraints }) => ({
      label: `Circuit ${folder.name}/${name}`,
      value: constraints,
      unit: 'constraints',
      atMost: limits.constraints,
    })),
    {
      label: `Proving files of ${folder.name}, gzipped`,
      value: bytes / 1e6,
      unit: 'MB',
      atMost: limits.provingMegabytes,
    },
  ];
}

export async function measure(): Promise<Measurement> {
  const figures = await scriptSizes();
  for (const folder of builtInGames()) figures.push(...circuitSizes(folder));
  for (const { name, deployedBytecode } of (await loadSite(builtInGames())).contracts) {
    const value = (deployedBytecode.length - '0x'.length) / 2;
    figures.push({ label: `Contract: ${name}`, value, unit: 'bytes', atMost: MOST_CODE_BYTES });
  }
  return { fields: Object.fromEntries(figures.map(({ label, value }) => [label, value])), figures };
}
