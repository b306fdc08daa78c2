import { runnerImport } from 'vite';
import { expect } from 'vitest';

/** Imports a module with one piece of a file under `channel/` replaced. */
export async function importWithSwitch(entry: string, file: string, sound: string, unsound: string) {
  const transform = (code, id) => {
    if (!id.endsWith(`/channel/${file}.ts`)) return undefined;
    expect(code).toContain(sound);
    return code.replace(sound, unsound);
  };
  const plugins = [{ name: 'switch-off', enforce: 'pre' as const, transform }];
  return (await runnerImport(entry, { plugins, logLevel: 'silent' })).module;
}
