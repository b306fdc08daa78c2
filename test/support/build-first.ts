import { execSync } from 'node:child_process';

/** Tests run the built command, so no run may begin with a stale one. */
export function setup() {
  execSync('npm run --silent build', { stdio: 'inherit' });
}
