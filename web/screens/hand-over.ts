import type { Table, TablePlan } from '../../channel/index.ts';
import { moveOnTo } from '../app/route.ts';
import { pageClient } from '../platform/client.ts';

const handedOver = new Map<string, Table>();

/** Goes to an open table's own address, which a reload returns to, without closing the table on the way. */
export function sitAt(table: Table): void {
  handedOver.set(table.id, table);
  moveOnTo('table', table.id);
}

export function takeHandedOver(id: string): Table | undefined {
  const table = handedOver.get(id);
  handedOver.delete(id);
  return table;
}

export async function hostTable(plan: TablePlan): Promise<void> {
  const client = await pageClient();
  sitAt(await client.host(plan));
}
