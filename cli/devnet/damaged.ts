import { InputError } from '../terminal/errors.ts';

export function damaged(folder: string, fault: string): InputError {
  return new InputError(
    `The devnet in ${folder} is damaged: ${fault}. Restore the folder from a copy, or move it away to start a new devnet.`,
  );
}
