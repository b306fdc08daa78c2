import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { withLock } from '../files/lock.ts';
import { PACKAGE_ROOT } from '../files/package-paths.ts';

/** Tells people what is being compiled. */
export type Report = (line: string) => void;

export interface Stage {
  label: string;
  /** The folder that the stage owns and replaces whole. */
  output: string;
  /** Every file that the output depends on. */
  inputs: string[];
  /** Anything else that it depends on, as JSON. If `inputs` have changed, `make` starts without waiting for it. */
  settings?(): Promise<unknown>;
  /** Fills an empty folder, which then becomes the output. */
  make(draft: string): Promise<void>;
}

const STAMP = '.inputs';

/** Runs a stage unless its output was made from the same inputs. A failed run leaves the old output whole. */
export async function runStage(stage: Stage, report: Report = () => {}): Promise<void> {
  const { output } = stage;
  if (await isFresh(stage)) return;
  // The output is replaced whole, so its lock lies beside it.
  await withLock(join(dirname(output), '.locks', basename(output)), async () => {
    // Whoever held the lock may have done the work.
    const hash = hashInputs(stage);
    if (await isFresh(stage, hash)) return;
    report(`Building ${stage.label}…`);
    const [draft, old] = [`${output}.draft`, `${output}.old`];
    const clear = (): void => {
      for (const folder of [draft, old]) rmSync(folder, { recursive: true, force: true });
    };
    clear();
    try {
      mkdirSync(draft, { recursive: true });
      await stage.make(draft);
      writeFileSync(join(draft, STAMP), hash + (await hashSettings(stage)));
      if (existsSync(output)) renameSync(output, old);
      renameSync(draft, output);
    } finally {
      clear();
    }
  });
}

/** Waits for stages that run side by side, so that none is left half done. Of several failures, it throws the first listed. */
export async function allStages<const Stages extends readonly unknown[]>(
  stages: Stages,
): Promise<{ -readonly [At in keyof Stages]: Awaited<Stages[At]> }> {
  for (const result of await Promise.allSettled(stages))
    if (result.status === 'rejected') throw result.reason;
  return Promise.all(stages);
}

/** Makes every stage with its output below this folder run again. */
export function forgetStages(folder: string): void {
  if (!existsSync(folder)) return;
  for (const path of readdirSync(folder, { recursive: true, encoding: 'utf8' }))
    if (basename(path) === STAMP) rmSync(join(folder, path));
}

async function isFresh(stage: Stage, known?: string): Promise<boolean> {
  const file = join(stage.output, STAMP);
  if (!existsSync(file)) return false;
  const [stamp, hash] = [readFileSync(file, 'utf8'), known ?? hashInputs(stage)];
  return stamp.startsWith(hash) && stamp === hash + (await hashSettings(stage));
}

async function hashSettings({ settings }: Stage): Promise<string> {
  return createHash('sha256')
    .update(JSON.stringify([await settings?.()]))
    .digest('hex');
}

function hashInputs({ inputs }: Stage): string {
  const hash = createHash('sha256');
  // The lock file stands for the compilers and libraries. An installed package has only its version.
  const lockFile = join(PACKAGE_ROOT, 'package-lock.json');
  const libraries = existsSync(lockFile) ? lockFile : join(PACKAGE_ROOT, 'package.json');
  for (const file of [...new Set([...inputs, libraries])].sort()) {
    const content = readFileSync(file);
    hash.update(`${relative(PACKAGE_ROOT, file)}\0${content.length}\0`).update(content);
  }
  return hash.digest('hex');
}
