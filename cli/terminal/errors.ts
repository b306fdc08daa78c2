/** The command line itself is wrong. Exit status 2. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** The input was read and found wrong, or the command can't go on. Exit status 1, as for any other error. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Outside text on one line, free of the control and direction characters with which it could steer a terminal. */
export function printable(text: string): string {
  return text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim();
}

/** One line for any thrown value. Only a compile error keeps its lines, since it shows the code at fault. */
export function describeError(error: unknown): string {
  if (error instanceof Error && error.name === 'CompileError')
    return error.message.replace(/(?!\n)[\p{Cc}\p{Bidi_Control}]/gu, ' ');
  // viem's full messages run to a page; its short ones name the cause.
  const text =
    error instanceof Error ? ('shortMessage' in error ? error.shortMessage : error.message) : error;
  return printable(String(text));
}

/** The code of a system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
