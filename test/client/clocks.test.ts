import * as v from 'valibot';
import { expect, test } from 'vitest';
import { describeStanding, readTranscript, standingOfLog, writeTranscript } from '../../channel/index.ts';
import { channelId } from '../../channel/model/digests.ts';
import { changeIn, rematchChange } from '../../channel/table/life/checks.ts';
import { decodeCbor } from '../../channel/wire/cbor.ts';
import reversi from '../../games/reversi/rules.ts';
import { playTurns, seatTwo, underWay } from './platform.ts';
import { useRelay } from './relay.ts';
import { skipSeconds } from './visitor.ts';

const relay = useRelay();
const clock = { base: 180, increment: 2 };
const PLAN = { game: 'reversi', seats: ['me', 'open'], name: 'Ann', clock } as const;

test('a game is lost on time, its transcript says so, and its rematch has the same clock', async () => {
  const client = relay.client();
  const { host, guest } = await seatTwo(client, relay.client(), { clock });
  await playTurns([host, guest], 3);
  await guest.until(({ standing }) => standing.times[1].since !== undefined);
  skipSeconds(200);
  await Promise.all([host, guest].map((table) => table.until(({ standing }) => Boolean(standing.outcome))));

  const file = writeTranscript(await client.history(host.id));
  expect(decodeCbor(file, v.any())).toMatchObject({ version: 4, terms: { clock } });
  expect(describeStanding(standingOfLog(reversi, readTranscript(file)), { now: 0 })).toMatchObject({
    headline: 'Ann won',
    detail: 'Ben ran out of time.',
  });

  await Promise.all([host.rematch(), guest.rematch()]);
  const { rematch } = await guest.until(({ rematch }) => rematch.next !== undefined);
  expect(rematch.next.state.proposal.clock).toEqual(clock);
});

test('a seat that moves to another device takes its clock along', async () => {
  const table = await relay.client().host({ ...PLAN, seats: ['me', 'me'] });
  await table.until(({ standing }) => standing.times?.[0].since !== undefined);
  const { times } = table.state.standing;
  const other = relay.client();
  const moved = await other.reopen(await other.importSeat(await table.exportSeat()));
  await underWay(moved);
  expect(moved.state.standing.times).toEqual(times);
});

test('the clock is part of what is accepted and signed', async () => {
  const { host } = await seatTwo(relay.client(), relay.client(), { clock });
  const { terms, proposal } = host.state;
  const others = [undefined, { ...clock, increment: 3 }];
  for (const other of others) {
    expect(channelId({ ...terms, clock: other })).not.toEqual(channelId(terms));
    expect(changeIn({ ...terms, clock: other }, proposal)).toBe('clock');
    expect(changeIn(terms, { ...proposal, clock: other })).toBe('clock');
    expect(rematchChange({ ...proposal, clock: other }, proposal)).toBe('clock');
  }
});

test.each([
  [{ windows: 'correspondence' }, 'correspondence has no clock'],
  [{ clock: { base: 1, increment: 0 } }, 'A clock has 10 to 10800 whole seconds'],
  [{ clock: { base: 60, increment: 0.5 } }, 'A clock has'],
] as const)('%j is refused', async (change, why) => {
  await expect(relay.client().host({ ...PLAN, ...change })).rejects.toThrow(why);
});
