import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path, { basename, dirname, join, type PlatformPath, resolve } from 'node:path';
import { promisify, stripVTControlCharacters } from 'node:util';
import { cached, PACKAGE_ROOT } from '../build-cache.ts';
import { readSections, readUint32 } from './sections.ts';

export interface CompiledCircuit {
  readonly r1cs: Uint8Array;
  /** The witness calculator. */
  readonly calculator: Uint8Array;
  readonly constraints: number;
  /** The names of the public signals, outputs first. */
  readonly signals: readonly string[];
}

const require = createRequire(import.meta.url);
/** Where `include "circomlib/…"` and `include "countersign/…"` are found. */
const LIBRARIES = [
  dirname(dirname(require.resolve('circomlib/package.json'))),
  join(PACKAGE_ROOT, 'src', 'proving', 'circuits'),
];
/** Removes every linear constraint. */
const OPTIMISATION = '--O2';
const R1CS_HEADER = { outputs: 40, publicInputs: 44, constraints: 60 };
/** In place of the package's own command, which rewrites each path with the platform's separator. */
const RUN_COMPILER = `
  const [, entry, call] = process.argv;
  const { CircomRunner, bindings } = require(entry);
  const [fs, path] = [require('node:fs'), require('node:path')];
  new CircomRunner({ ...JSON.parse(call), bindings: { ...bindings, fs, path, exit: process.exit } })
    .execute(fs.readFileSync(path.join(entry, '..', 'circom.wasm')));`;

/** A circuit's file and all that it includes. */
export function circuitSources(file: string, found: Map<string, string> = new Map()): Map<string, string> {
  if (found.has(file)) return found;
  const text = readFileSync(file, 'utf8');
  found.set(file, text);
  for (const [, name] of text.matchAll(/\binclude\s*"([^"]+)"/g)) {
    const included = [dirname(file), ...LIBRARIES].map((folder) => resolve(folder, name)).find(existsSync);
    if (included) circuitSources(included, found);
  }
  return found;
}

/** The compiler's arguments, and the drives that its sandbox shows. It knows no backslash and no drive letter. */
export function compilerCall(
  file: string,
  output: string,
  libraries: string[],
  { parse, sep }: PlatformPath = path,
): { args: string[]; preopens: Record<string, string> } {
  const preopens: Record<string, string> = {};
  function inSandbox(real: string): string {
    const { root } = parse(real);
    const mount = root === '/' ? root : `/${root.replace(/\W/g, '')}/`;
    preopens[mount] = root;
    return mount + real.slice(root.length).replaceAll(sep, '/');
  }
  const args = [inSandbox(file), OPTIMISATION, '--r1cs', '--wasm', '--sym', '-o', inSandbox(output)];
  return { args: [...args, ...libraries.flatMap((library) => ['-l', inSandbox(library)])], preopens };
}

async function runCircom(file: string): Promise<CompiledCircuit> {
  const folder = await mkdtemp(join(tmpdir(), 'countersign-circom-'));
  const name = basename(file, '.circom');
  try {
    const call = JSON.stringify(compilerCall(file, folder, LIBRARIES));
    await promisify(execFile)(process.execPath, [
      '--eval',
      RUN_COMPILER,
      require.resolve('circom2'),
      call,
    ]).catch((cause) => {
      const report = stripVTControlCharacters(cause.stderr || cause.message).trim();
      throw new Error(`${file} does not compile.\n\n${report}`, { cause });
    });
    const r1cs = await readFile(join(folder, `${name}.r1cs`));
    const header = readSections(r1cs, 'r1cs')(1);
    const count = readUint32(header, R1CS_HEADER.outputs) + readUint32(header, R1CS_HEADER.publicInputs);
    // Each line is "label,wire,component,name", and the public signals come first.
    const symbols = (await readFile(join(folder, `${name}.sym`), 'utf8')).split('\n', count);
    return {
      r1cs,
      calculator: await readFile(join(folder, `${name}_js`, `${name}.wasm`)),
      constraints: readUint32(header, R1CS_HEADER.constraints),
      signals: symbols.map((line) => line.replace(/^.*,main\./, '')),
    };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Compiles a circuit, unless the same sources have been compiled before. */
export async function compileCircuit(file: string): Promise<CompiledCircuit> {
  const sources = [...circuitSources(resolve(file)).values()];
  const identity = JSON.stringify([require('circom2/package.json').version, OPTIMISATION, sources]);
  return cached('circom', identity, () => runCircom(resolve(file)));
}
