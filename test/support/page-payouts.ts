import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEther } from 'viem';
import { expect } from 'vitest';
import { splitPot } from '../../channel/model/payouts.ts';
import { readTranscript } from '../../channel/transcript/format.ts';
import { runCommand } from './command.ts';

const FUNDS = parseEther('10');
const STAKE = parseEther('1');
const FEES = parseEther('0.02');

const pursesOf = new WeakMap();

/** Gives each player's purse a known balance, before a game for 1 ETH. */
export async function fundPurses(site, players) {
  const purses = await Promise.all(players.map((player) => player.address()));
  for (const purse of purses) await site.server.fund(purse, FUNDS);
  for (const [index, player] of players.entries()) pursesOf.set(player, purses[index]);
}

/** Has `verify` judge the transcript that a page saves, and holds the purses of the named players to its verdict. */
export async function expectPaidByTheRules(site, players) {
  const [first] = players;
  const { buffer } = await first.download(() => first.menu('Save this game'));
  const file = join(site.server.data, 'game.cbor');
  writeFileSync(file, buffer);
  const [verdict] = (await runCommand(['verify', file, '--rpc', site.server.rpc, '--json'])).records();
  expect(verdict).toMatchObject({ valid: true, unattested: 0 });
  const transcript = readTranscript(buffer);
  const { seats } = transcript.terms;
  const payouts = splitPot(
    STAKE,
    seats.map((_, seat) => Number(verdict.winners.includes(seat))),
  );
  for (const [seat, { name }] of seats.entries()) {
    const payout = pursesOf.get(players.find((player) => player.name === name));
    if (!payout) continue;
    const due = FUNDS - STAKE + payouts[seat];
    await expect.poll(() => site.balance(payout), { timeout: 30_000 }).toBeGreaterThan(due - FEES);
    expect(await site.balance(payout)).toBeLessThan(due);
  }
  expect(await site.balance(site.server.manifest.adjudicator.address)).toBe(0n);
  return { ...transcript, winners: verdict.winners };
}
