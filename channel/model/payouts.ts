/** Wei by seat, as the adjudicator splits the pot: by weight, with the remainder to the first seat that has a share. */
export function splitPot(stake: bigint, shares: readonly number[]): bigint[] {
  const pot = stake * BigInt(shares.length);
  const total = BigInt(shares.reduce((sum, share) => sum + share));
  const payouts = shares.map((share) => (pot * BigInt(share)) / total);
  payouts[shares.findIndex((share) => share > 0)] += pot - payouts.reduce((sum, payout) => sum + payout);
  return payouts;
}
