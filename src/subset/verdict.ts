// The compiler knows each function in this file by name, and writes its EVM equivalent.

declare const verdictBrand: unique symbol;
/** Empty for an accepted input; otherwise the reason, of at most 32 ASCII characters. */
export type Verdict = string & { readonly [verdictBrand]: true };

export function accept(): Verdict {
  return '' as Verdict;
}

export function refuse(reason: string): Verdict {
  return reason as Verdict;
}

export function isAccepted(verdict: Verdict): boolean {
  return verdict === '';
}

/** The proof that must come with an input. `circuit` is empty when none is needed. */
export interface Claim {
  readonly circuit: string;
  readonly signals: readonly bigint[];
}

export function noProof(): Claim {
  return { circuit: '', signals: [] };
}

/** Asks for a proof from one of the game's circuits. The verifier puts its own binding signal first. */
export function prove(circuit: string, signals: readonly bigint[]): Claim {
  return { circuit, signals };
}
