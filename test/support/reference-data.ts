import { join, resolve } from 'node:path';
import { PACKAGE_ROOT } from '../../cli/files/package-paths.ts';

/** A file of the data that docs/testing.md describes, which the repository doesn't hold. */
export function referenceFile(name: string) {
  return join(resolve(PACKAGE_ROOT, process.env.COUNTERSIGN_REFERENCE || '../shared/data'), name);
}
