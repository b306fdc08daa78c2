const RESERVED = new Set(
  `abi abstract addmod address after alias anonymous apply as assembly assert at auto balance basefee
  blobbasefee blobhash block blockhash bool break byte bytes call calldata caller case catch chainid coinbase
  constant constructor continue contract copyof days default define delete difficulty do ecrecover else emit
  enum error ether event external fallback false final finney fixed for function gas gasleft global gwei hex
  hours if immutable implements import in indexed inline int interface internal is keccak256 layout leave let
  library macro mapping match memory minutes modifier msg mulmod mutable new now null of override partial
  payable pragma private promise public pure receive reference relocatable require return returns revert
  ripemd160 sealed seconds selfdestruct sha256 sha3 sizeof static storage string struct suicide super
  supports switch szabo this throw transient true try tx type typedef typeof ufixed uint unchecked unicode
  using var view virtual weeks wei while years Error Panic Referee Rules OutOfRange Thrown IPoseidon`.split(
    /\s+/,
  ),
);
const SIZED_TYPE = /^(u?int|bytes|u?fixed)\d/;

/** Hands out Solidity identifiers that are close to the TypeScript ones, and never the same one twice. */
export class Names {
  readonly #taken = new Set<string>();

  take(wanted: string): string {
    const stem = RESERVED.has(wanted) || SIZED_TYPE.test(wanted) ? `${wanted}_` : wanted;
    let name = stem;
    for (let count = 2; this.#taken.has(name); count++) name = `${stem}_${count}`;
    this.#taken.add(name);
    return name;
  }
}

// Locals start in lower case, types in upper case and functions with an underscore, so none hides another.

export function localName(text: string): string {
  const letters = text.replace(/[^A-Za-z0-9_]/g, '').replace(/^[^A-Za-z]+/, '') || 'value';
  return /[a-z]/.test(letters) ? letters[0].toLowerCase() + letters.slice(1) : letters.toLowerCase();
}

export function typeName(text: string): string {
  const name = localName(text);
  return name[0].toUpperCase() + name.slice(1);
}
