export function indent(lines: readonly string[]): string[] {
  return lines.map((line) => line && `    ${line}`);
}

export function block(head: string, lines: readonly string[]): string[] {
  return [`${head} {`, ...indent(lines), '}'];
}

export function ifLines(test: string, yes: readonly string[], no: readonly string[]): string[] {
  const head = `if (${bare(test)})`;
  if (no.length === 0) {
    return yes.length === 1 && /^(return|break|continue|revert)\b/.test(yes[0])
      ? [`${head} ${yes[0]}`]
      : block(head, yes);
  }
  const isOneIf = no[0].startsWith('if (') && no.slice(1, -1).every((line) => /^(\s|} else)/.test(line));
  if (isOneIf && no.at(-1) === '}') return [`${head} {`, ...indent(yes), `} else ${no[0]}`, ...no.slice(1)];
  return [`${head} {`, ...indent(yes), ...block('} else', no)];
}

/** Drops the parentheses around a whole expression. */
export function bare(code: string): string {
  if (!code.startsWith('(')) return code;
  let depth = 0;
  for (let at = 0; at < code.length - 1; at++) {
    if (code[at] === '(') depth++;
    else if (code[at] === ')' && --depth === 0) return code;
  }
  return code.slice(1, -1);
}

/** Errs towards yes: only a name, a field or a literal is known to be safe. */
export function mayRevert(code: string): boolean {
  return /[([]/.test(code);
}

export function call(name: string, ...args: (string | number)[]): string {
  return `${name}(${args.map((arg) => bare(String(arg))).join(', ')})`;
}

export function integerLiteral(value: bigint): string {
  if (value < 0n) return `(${value})`;
  if (value < 2n ** 24n) return String(value);
  const digits = value.toString(16);
  // Solidity takes about forty hex digits for an address.
  return `0x${digits.length >= 39 && digits.length <= 41 ? digits.padStart(42, '0') : digits}`;
}

export function stringLiteral(text: string): string {
  const isPlain = !/["()\\]/.test(text);
  return isPlain ? `"${text}"` : `hex"${Buffer.from(text).toString('hex')}"`;
}

export function plus(code: string, offset: number | bigint): string {
  if (BigInt(offset) === 0n) return code;
  return offset < 0 ? `(${code} - ${-offset})` : `(${code} + ${offset})`;
}

/** A function's signature and body. The compiler writes its own overflow checks, where they are needed. */
export function uncheckedFunction(signature: string, lines: readonly string[]): string[] {
  return block(`function ${signature}`, block('unchecked', lines));
}

export function assembly(lines: readonly string[]): string[] {
  return block('assembly ("memory-safe")', lines);
}

/** Whether the text fits a `bytes32`, and differs there from every other text that does. */
export function isName(text: string): boolean {
  return /^[ -~]{0,32}$/.test(text);
}
