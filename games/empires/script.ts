import type { Options, ScriptValue } from '../../src/index.ts';
import { MAPS } from './maps.ts';
import { emptyPlan, type Plan } from './plan.ts';
import empires from './rules.ts';
import { type Board, SEATS } from './state.ts';

export interface ScriptedRound {
  /** By seat; undefined for a seat that is out. */
  readonly orders: readonly (Plan | 'forfeit' | undefined)[];
  readonly roll: bigint;
}

/** A whole game with its chance. */
export interface Script {
  readonly options: Options;
  readonly seats: number;
  readonly deal: bigint;
  readonly rounds: readonly ScriptedRound[];
}

function readRoll(roll: ScriptValue): bigint {
  const isWord = typeof roll.value === 'string' && /^0x[0-9a-f]{1,64}$/i.test(roll.value.trim());
  return isWord ? BigInt(String(roll.value)) : roll.fail('0x and up to 64 hexadecimal digits, in quotes');
}

/** A list of rows: so many territories, then a number of troops. */
function readRows(rows: ScriptValue, territories: number, size: number): number[][] {
  return (rows.isAbsent ? [] : rows.list()).map((row) => {
    const cells = row.list();
    if (cells.length !== territories + 1)
      row.fail(territories === 1 ? '[territory, troops]' : '[from, to, troops]');
    return cells.map((cell, column) => cell.integer(0, column < territories ? size - 1 : 1_000_000));
  });
}

function readOrders(orders: ScriptValue, size: number): ScriptedRound['orders'][number] {
  if (orders.isAbsent) return undefined;
  if (typeof orders.value === 'string') {
    return orders.value.trim().toLowerCase() === 'forfeit'
      ? 'forfeit'
      : orders.fail('orders, "forfeit" or null');
  }
  orders.object(['deploy', 'hide', 'marches']);
  const plan = emptyPlan();
  for (const kind of ['deploy', 'hide'] as const) {
    for (const [at, troops] of readRows(orders.field(kind), 1, size)) plan[kind][at] += troops;
  }
  plan.marches = readRows(orders.field('marches'), 2, size).map(([from, to, troops]) => ({
    from,
    to,
    troops,
  }));
  return plan;
}

export function readScript(script: ScriptValue): Script {
  const options = script.field('options').options(empires.options);
  const { size } = MAPS[options.map as Board['map']];
  const seats = script.field('seats').integer(2, SEATS);
  const rounds = script
    .field('rounds')
    .list()
    .map((round): ScriptedRound => {
      const orders = round.field('orders').list();
      if (orders.length !== seats) round.field('orders').fail(`one entry for each of the ${seats} seats`);
      return { orders: orders.map((entry) => readOrders(entry, size)), roll: readRoll(round.field('roll')) };
    });
  return { options, seats, deal: readRoll(script.field('deal')), rounds };
}
