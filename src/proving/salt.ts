import type { Entropy } from '../engine/random.ts';

/** 248 random bits, which is always a field element. */
export function freshSalt(entropy: Entropy): bigint {
  return entropy() >> 8n;
}
