import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILD_STATUS_FILE, type BuildStatus } from '../../channel/relay.ts';
import type { Site } from '../build/built.ts';

export function keepPages(folder: string, { pagesFolder }: Site): void {
  rmSync(folder, { recursive: true, force: true });
  cpSync(pagesFolder as string, folder, { recursive: true });
}

export function writeBuildStatus(folder: string, status: BuildStatus): void {
  writeFileSync(join(folder, BUILD_STATUS_FILE), JSON.stringify(status));
}
