import { toast } from './toast.tsx';
import { messageOf } from './words.ts';

/** Runs what a button does, and tells the player if it fails. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    toast(messageOf(error));
  }
}
