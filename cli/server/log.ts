import { Allowance } from '../../channel/relay.ts';

/** Writes dated lines to standard error. A flood is cut short, so that no client can fill a disk through it. */
export function createLog(): (line: string) => void {
  const allowance = new Allowance({ perSecond: 5, burst: 200 });
  let dropped = 0;
  return (line) => {
    if (!allowance.take(1)) {
      dropped++;
      return;
    }
    console.error(
      `${new Date().toISOString()} ${line}${dropped ? ` (after ${dropped} lines left out)` : ''}`,
    );
    dropped = 0;
  };
}
