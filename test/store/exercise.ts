// What every store promises, written to run in Node and in a page alike.
import type { Store } from '../../channel/store/table-store.ts';

export const idOf = (game: number) => game.toString(16).padStart(20, '0');
export const recordOf = (game: number) => ({ version: 1, id: idOf(game), proposal: { stake: 10n ** 20n } });
export const summaryOf = (game: number, status = 'running') => ({
  id: idOf(game),
  status,
  room: `room ${game % 2}`,
});
export const writeOf = (turn: number) => ({
  saved: { version: 1, turn, inputs: [undefined, Uint8Array.of(turn)] },
  entries: turn % 3 === 0 ? [] : [{ turn }, { turn }],
  secrets: [{ commitment: 2n ** 255n + BigInt(turn), bytes: Uint8Array.of(turn) }],
});

export async function codeOf(attempt: () => unknown) {
  try {
    await attempt();
    return 'done';
  } catch (error) {
    return error.code;
  }
}

/** The two stores share their games, as two tabs or processes do. */
export async function exercise(first: Store, second: Store) {
  const ids = (summaries) => summaries.map(({ id }) => Number.parseInt(id, 16));
  const old = await first.create(recordOf(1), summaryOf(1));
  const oldSeat = await old.seat({ seat: 0 });
  for (let turn = 1; turn <= 6; turn++) await oldSeat.commit(writeOf(turn));
  await (await old.seat({ seat: 1 })).commit(writeOf(50));
  const asked = await codeOf(() => second.lease(idOf(1), 'ask'));
  const lease = await second.lease(idOf(1), 'force');
  const ousted = [
    await codeOf(() => oldSeat.commit(writeOf(7))),
    await codeOf(() => old.save(recordOf(1), summaryOf(1))),
    await codeOf(old.remove),
  ];
  await old.release();
  const seat = await lease.seat({ seat: 0 });
  const saved = [seat.saved.turn, seat.saved.inputs[0] === undefined, [...seat.saved.inputs[1]]];
  await seat.commit(writeOf(8));
  const kept = {
    stake: `${lease.record.proposal.stake}`,
    secret: [...(await seat.secret(2n ** 255n + 2n))],
    unsent: (await seat.secret(2n ** 255n + 7n)) === undefined,
    secrets: (await seat.secrets()).length,
    log: (await first.log(idOf(1), 0)).map(({ turn }) => turn).join(''),
    tails: await Promise.all(
      [0, 3, 99].map(async (count) => (await seat.log(count)).map(({ turn }) => turn).join('')),
    ),
  };
  await lease.release();
  const released = await codeOf(() => seat.commit(writeOf(9)));
  for (let game = 2; game <= 6; game++)
    await (await first.create(recordOf(game), summaryOf(game, game > 4 ? 'finished' : 'running'))).release();
  await (await first.lease(idOf(3), 'ask')).remove();
  const lists = [
    ids(await second.list({ limit: 2 })),
    ids(await second.list({ before: idOf(5) })),
    ids(await second.list({ status: 'running', before: idOf(4) })),
    ids(await second.inRoom('room 1')),
  ];
  return {
    asked,
    ousted,
    saved,
    kept,
    released,
    lists,
    removed: await codeOf(() => second.lease(idOf(3), 'force')),
  };
}

export const PROMISED = {
  asked: 'elsewhere',
  ousted: ['elsewhere', 'elsewhere', 'elsewhere'],
  saved: [6, true, [6]],
  kept: {
    stake: '100000000000000000000',
    secret: [2],
    unsent: true,
    secrets: 7,
    log: '1122445588',
    tails: ['', '588', '1122445588'],
  },
  released: 'elsewhere',
  lists: [
    [6, 5],
    [4, 2, 1],
    [2, 1],
    [5, 1],
  ],
  removed: 'missing',
};
