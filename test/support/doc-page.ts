import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, vi } from 'vitest';
import { PACKAGE_ROOT } from '../../cli/files/package-paths.ts';

/**
 * The words after a fence's language say what is done with it:
 *
 * - `ts`: type-checked, and run as a module.
 * - `file=PATH`: written there. A `diff` replaces its `-` lines in that file with its `+` lines.
 * - `from=PATH`: an excerpt, which must stand in that file of the checkout.
 * - `sh run`, `sh run fails`: run by the shell. `sh serve`: started, asked for its page, and stopped.
 * - `text output`: each line is in the last command's output, with `…` for anything.
 */
interface Block {
  language: string;
  words: Record<string, string | undefined>;
  text: string;
}

const TOOLS = ['tsx', 'typescript', 'vite', '@types'];
const BINS = {
  countersign: 'dist/cli/main.js',
  tsx: 'node_modules/.bin/tsx',
  tsc: 'node_modules/typescript-native/bin/tsc',
  vite: 'node_modules/.bin/vite',
};
const TYPE_CHECK =
  'tsc --noEmit --strict --skipLibCheck --target es2023 --module nodenext --resolveJsonModule --allowImportingTsExtensions --types node';

function blocksOf(page: string): Block[] {
  const markdown = readFileSync(join(PACKAGE_ROOT, 'docs', page), 'utf8');
  return [...markdown.matchAll(/^```(\w+)(.*)\n([\s\S]*?)^```$/gm)].map(([, language, info, text]) => {
    const words = info.split(' ').map((word) => [word.split('=')[0], word.split('=')[1] ?? word]);
    return { language, words: Object.fromEntries(words), text };
  });
}

/** Makes the folder a project in which the built package is installed. */
export function linkPackage(folder: string) {
  const modules = join(folder, 'node_modules');
  mkdirSync(join(modules, '.bin'), { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  symlinkSync(PACKAGE_ROOT, join(modules, 'countersign'));
  for (const name of TOOLS) symlinkSync(join(PACKAGE_ROOT, 'node_modules', name), join(modules, name));
  for (const [name, path] of Object.entries(BINS))
    symlinkSync(join(PACKAGE_ROOT, path), join(modules, '.bin', name));
}

function startShell(folder: string, script: string) {
  const env = {
    ...process.env,
    NO_COLOR: '1',
    PATH: `${join(folder, 'node_modules/.bin')}:${process.env.PATH}`,
  };
  // The tools are on the path, so npx would add only its own start, and a way to the registry.
  const child = spawn('sh', ['-ec', script.replaceAll('npx ', '')], { cwd: folder, env, timeout: 240_000 });
  const shell = { child, output: '', closed: once(child, 'close') };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (bytes) => {
      shell.output += bytes;
    });
  }
  return shell;
}

async function runShell(folder: string, script: string, status = 0) {
  const shell = startShell(folder, script);
  const [code] = await shell.closed;
  expect(code, `${script}\n${shell.output}`).toBe(status);
  return shell.output;
}

export function typeCheck(folder: string, ...files: string[]) {
  return runShell(folder, `${TYPE_CHECK} ${files.join(' ')}`);
}

async function serve(folder: string, command: string) {
  const shell = startShell(folder, `exec ${command.trim()} --port 0`);
  try {
    await vi.waitUntil(() => /ready at|countersign: /.test(shell.output), 200_000);
    const url = /ready at (\S+)/.exec(shell.output)?.[1];
    expect(url && (await fetch(url)).status, shell.output).toBe(200);
  } finally {
    shell.child.kill();
    await shell.closed;
  }
}

function patched(text: string, diff: string) {
  const [before, after] = ['-', '+'].map((sign) =>
    diff
      .split('\n')
      .flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []))
      .join('\n'),
  );
  expect(text).toContain(before);
  return text.replace(before, () => after);
}

const squeezed = (text: string) => text.replace(/\s+/g, ' ').trim();
const patternOf = (line: string) =>
  new RegExp(line.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('…', '.*'));

/** Does what each code block of a page says, in order, in an empty folder. Returns how many blocks it used. */
export async function runDocPage(page: string, folder: string) {
  linkPackage(folder);
  const sources = new Set<string>();
  let [output, used] = ['', 0];
  for (const [index, { language, words, text }] of blocksOf(page).entries()) {
    if (words.from)
      expect(squeezed(readFileSync(join(PACKAGE_ROOT, words.from), 'utf8'))).toContain(squeezed(text));
    else if (words.file || language === 'ts') {
      const name = words.file ?? `block-${index}.ts`;
      const file = join(folder, name);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, language === 'diff' ? patched(readFileSync(file, 'utf8'), text) : text);
      if (name.endsWith('.ts')) sources.add(name);
      if (!words.file) output = await runShell(folder, `tsx ${name}`);
    } else if (words.run) output = await runShell(folder, text, words.fails ? 1 : 0);
    else if (words.serve) await serve(folder, text);
    else if (words.output)
      for (const line of text.trimEnd().split('\n')) expect(output).toMatch(patternOf(line));
    else continue;
    used++;
  }
  if (sources.size > 0) await typeCheck(folder, ...sources);
  return used;
}
