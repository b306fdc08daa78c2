/** Where a command prints. With `--json`, standard output holds only JSON, one object a line. */
export interface Output {
  readonly json: boolean;
  /** Prints `record` with `--json` (bigints as strings), and `forPeople` without. */
  result(record: object, forPeople: string | (() => string)): void;
  /** A remark for people, on standard error. */
  note(text: string): void;
  /** Draws a bar on a terminal's standard error, and clears it once `done` reaches `total`. */
  progress(label: string, done: number, total: number): void;
}

const BAR_WIDTH = 24;
const REDRAW_MS = 80;
export const CLEAR_LINE = '\r\x1b[K';

export function createOutput({ json = false }: { json?: boolean }): Output {
  let drawnAt = 0;
  const clearBar = (): void => {
    if (drawnAt) process.stderr.write(CLEAR_LINE);
    drawnAt = 0;
  };
  return {
    json,
    result(record: object, forPeople: string | (() => string)): void {
      clearBar();
      if (json)
        console.log(JSON.stringify(record, (_, value) => (typeof value === 'bigint' ? `${value}` : value)));
      else console.log(typeof forPeople === 'string' ? forPeople : forPeople());
    },
    note(text: string): void {
      clearBar();
      console.error(text);
    },
    progress(label: string, done: number, total: number): void {
      if (done >= total) clearBar();
      else if (process.stderr.isTTY && Date.now() - drawnAt >= REDRAW_MS) {
        drawnAt = Date.now();
        const bar = '█'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '░');
        process.stderr.write(`${CLEAR_LINE}${label} ${bar} ${done}/${total}`);
      }
    },
  };
}

/** Rows of cells as text in aligned columns. */
export function formatTable(rows: string[][]): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  const pad = (cell: string, column: number): string => cell.padEnd(widths[column]);
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
