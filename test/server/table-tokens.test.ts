import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { tableTokens } from '../../cli/server/table-tokens.ts';
import { newRoom } from './relay-client.ts';

const folder = mkdtempSync(join(tmpdir(), 'countersign-tokens-'));
afterAll(() => rmSync(folder, { recursive: true }));

it("keeps a table's token however many rooms open after it, and refuses a flood of new ones", async () => {
  const table = newRoom();
  let isTableOpen = true;
  const accepts = tableTokens(async (room) => room !== table || isTableOpen);
  await accepts(table, 'guest');
  isTableOpen = false;
  for (let room = 0; room < 5000; room++) expect(await accepts(newRoom(), `client ${room % 5}`)).toBe(true);
  expect(await accepts(table, 'client 0')).toBe(true);
  const flood = Promise.all(Array.from({ length: 100 }, () => accepts(newRoom(), 'client 0')));
  await expect(flood).rejects.toMatchObject({ status: 429 });
});

it('keeps every token through restarts, also when a crash tore a line', async () => {
  const [file, rooms] = [join(folder, 'tokens'), [newRoom(), newRoom()]];
  for (const room of rooms) {
    await tableTokens(async () => true, file)(room, 'guest');
    appendFileSync(file, '\n12ab');
  }
  const accepts = tableTokens(async () => false, file);
  expect(await Promise.all([...rooms, newRoom()].map((room) => accepts(room, 'guest')))).toEqual([
    true,
    true,
    false,
  ]);
});
