import { afterAll, beforeAll, expect, test } from 'vitest';
import { attestTranscript } from '../../channel/transcript/attest.ts';
import { faultGames } from '../support/fault-games.ts';

let games;
let fair;
beforeAll(async () => {
  games = await faultGames('reversi');
  fair = await games.play([]);
});
afterAll(() => games.stop());

const lastMover = () => fair.steps.at(-1).played.inputs.findIndex(Boolean);
const TURNS = { early: () => 1, middle: () => 30, last: () => fair.view.turn - 1 };
const moments = Object.keys(TURNS);

test.each(['vanish', 'illegal', 'stale'].flatMap((kind) => moments.map((moment) => [kind, moment])))(
  'a seat that commits %s at a %s turn forfeits its stake',
  async (kind, moment) => {
    const seat = lastMover();
    const { gains, forfeited, view, calls } = await games.play([`${seat}:${kind}@${TURNS[moment]()}`]);
    expect([forfeited, gains[seat], view.closing.kind]).toEqual([1 << seat, 0n, 'adjudicated']);
    // Every co-signed move stands.
    expect(view.turn).toBeGreaterThan(TURNS[moment]());
    expect(calls.filter((call) => call === 'dispute')).toHaveLength(kind === 'stale' ? 2 : 1);
  },
);

test.each(moments)(
  'a seat that withholds from a %s turn on gets what the whole game gives it',
  async (moment) => {
    const { gains, forfeited, view } = await games.play([`${1 - lastMover()}:withhold@${TURNS[moment]()}`]);
    expect([forfeited, gains, view.position]).toEqual([0, fair.gains, fair.view.position]);
  },
);

test('a result that the other seat will not sign is paid without it', async () => {
  const { gains, view } = await games.play([`${fair.gains.indexOf(0n)}:vanish@${fair.view.turn}`]);
  expect([gains, view.closing.kind]).toEqual([fair.gains, 'adjudicated']);
});

test('a transcript that invents a step on chain is not attested', async () => {
  const { transcript } = await games.play(['1:vanish@3']);
  const entries = transcript.entries.map((entry) => (entry.timedOut ? { ...entry, timedOut: 1 } : entry));
  await expect(attestTranscript(games.chain, { ...transcript, entries })).rejects.toThrow('does not hold it');
});

test('a transcript cannot pass off signed steps as part of a later transaction', async () => {
  const { transcript } = await games.play(['1:vanish@3']);
  const { transaction } = transcript.entries.find((entry) => entry.transaction);
  const entries = transcript.entries.map((entry) =>
    entry.turn > 1 ? { ...entry, signatures: [], transaction } : entry,
  );
  await expect(attestTranscript(games.chain, { ...transcript, entries })).rejects.toThrow('Turn 2 is wrong');
});
