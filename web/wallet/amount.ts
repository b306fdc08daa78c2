import { parseEther } from 'viem';

const DECIMAL = /^(\d{0,9})(?:[.,](\d{0,18}))?$/;
const THOUSANDS = /^[1-9]\d{0,2},\d{3}$/;

/** Reads ether as people type it, with a point or a comma. Gives the wei, or why it can't. */
export function readAmount(typed: string): bigint | string {
  const text = typed.trim();
  if (THOUSANDS.test(text)) {
    const [whole, rest] = text.split(',');
    const small = Number(`${whole}.${rest}`);
    return `“${text}” could mean ${small} or ${whole}${rest}. Type the one that you mean, with no comma.`;
  }
  const [, whole, fraction = ''] = DECIMAL.exec(text) ?? [];
  if (!whole && !fraction) return 'Type an amount in ETH, such as 0.5, with nothing between the thousands.';
  return parseEther(`${whole || 0}.${fraction || 0}`);
}
