// Three staked games between Ann's browser and a bot's folder: stored by one version, and finished by another.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatEther } from 'viem';
import { privateKeyToAccount } from 'viem/accounts';
import { expect, onTestFinished } from 'vitest';
import { connectRpc } from '../../channel/index.ts';
import { WINDOWS } from '../../channel/model/proposal.ts';
import { readTranscript } from '../../channel/transcript.ts';
import { runCommand, startCommand } from '../support/command.ts';
import { expectMover, nextMover, PATIENCE, Player, takeTurn } from '../support/page.ts';
import { giveOrders, readyButton } from '../support/page-games.ts';

/** One version of the product: its running server, and the program that is its `countersign`. */
export interface Version {
  url: string;
  program?: string[];
}

const STAKED = { Stake: '1 ETH' };

export function joinAsBot({ url, program }: Version, folder: string, code: string, ...more: string[]) {
  const bot = startCommand(['join', url + code, '--bot', '1', '--data', folder, '--json', ...more], {
    program,
  });
  onTestFinished(() => void bot.stop('SIGKILL'));
  return bot;
}

/** Makes that many of Ann's moves, or all that are left. */
export async function playOn(ann: Player, moves = Number.POSITIVE_INFINITY) {
  for (let made = 0; made < moves && (await nextMover([ann])); made++)
    await takeTurn(ann, ({ legal }) => legal.last().click({ force: true }));
}

/** Leaves in `folder` what a browser and the bots have stored. Each game is in the middle, and Zenet in a dispute. */
export async function storeGames(browser, version: Version, folder: string) {
  const ann = await Player.arrive(browser, version.url, 'Ann');
  const tables = {};
  async function sit(game: string, fill = {}) {
    const link = await ann.host({ game, pick: STAKED, fill });
    tables[game] = { code: new URL(link).hash, id: ann.page.url().split('/').at(-1) };
    return joinAsBot(version, join(folder, game), tables[game].code);
  }

  let bot = await sit('reversi');
  // Reversi can be over after nine moves.
  await playOn(ann, 4);
  await bot.stop('SIGKILL');

  bot = await sit('empires', { Rounds: '2' });
  await giveOrders(ann, 0);
  await readyButton(ann, 1).waitFor();
  await bot.stop('SIGKILL');

  // After the quick start, Ann's first move takes a proof.
  bot = await sit('zenet');
  await expectMover([ann]);
  await bot.stop('SIGKILL');
  await ann.page.goto(`${version.url}icon.svg`);
  const blockNumber = () => connectRpc({ rpcUrl: `${version.url}rpc` })({ method: 'eth_blockNumber' });
  const before = await blockNumber();
  bot = joinAsBot(version, join(folder, 'zenet'), tables.zenet.code, '--patience', '1');
  while ((await blockNumber()) === before && bot.child.exitCode === null) await sleep(100);
  await bot.stop('SIGKILL');

  const [storage] = (await ann.page.context().storageState({ indexedDB: true })).origins;
  writeFileSync(join(folder, 'browser.json'), JSON.stringify({ tables, storage }));
  await ann.leave();
  expect(ann.errors).toEqual([]);
}

/** Plays each game to its end, and holds every purse to the verdict on its transcript. `server` is at another port. */
export async function finishGames(browser, server, folder: string, program?: string[]) {
  const version = { url: server.url, program };
  const { tables, storage } = JSON.parse(readFileSync(join(folder, 'browser.json'), 'utf8'));
  const storageState = { cookies: [], origins: [{ ...storage, origin: new URL(server.url).origin }] };
  const ann = await Player.arrive(browser, server.url, 'Ann', { storageState });
  const etherOf = async (address) =>
    Number(formatEther(BigInt((await server.ask('eth_getBalance', [address, 'latest'])).result)));
  const purse = await ann.address();

  async function finish(game: string, play: () => Promise<void>) {
    const { id, code } = tables[game];
    const key = readFileSync(join(folder, game, 'purse.key'), 'utf8') as `0x${string}`;
    const purses = [purse, privateKeyToAccount(key).address];
    const before = await Promise.all(purses.map(etherOf));
    const bot = joinAsBot(version, join(folder, game), code);
    await ann.visit(`table/${id}`);
    await play().catch((error) => {
      throw new Error(`${error.message}\nThe bot says: ${bot.printed.stderr}`);
    });
    await ann.reaches('closed');
    const { status, stderr, records } = await bot.finished;
    expect(status, stderr).toBe(0);

    const { buffer } = await ann.download(() => ann.menu('Save this game'));
    const file = join(folder, `${game}.cbor`);
    writeFileSync(file, buffer);
    const verified = await runCommand(['verify', file, '--rpc', server.rpc, '--json'], { program });
    const [{ winners, turns }] = records();
    expect(verified.records()).toEqual([{ valid: true, turns, winners, unattested: 0 }]);
    const { terms, entries } = readTranscript(buffer);
    expect(terms.referee).not.toBe(server.manifest.games[game].referee.address);
    for (const [seat, address] of purses.entries()) {
      const due = before[seat] + (winners.includes(seat) ? 2 / winners.length : 0);
      // What is left of the reserve for gas comes back too.
      await expect.poll(() => etherOf(address), PATIENCE).toBeCloseTo(due, 0);
    }
    await ann.visit(`replay/${id}`);
    await ann.page.locator('.board-view > *').first().waitFor();
    const steps = entries.filter(({ type }) => type === 'step');
    return {
      file,
      last: steps.at(-1),
      proved: steps.filter(({ inputs }) => inputs.some((given) => given?.proof)),
    };
  }

  const zenet = await finish('zenet', async () => {
    await ann.reaches('refuting');
    // Seats go back off chain at once only if both are there when the move is made.
    await ann.sees('via the server');
    await server.advanceTime(WINDOWS.live.refuteWindow);
    await ann.sees(/Play within \d:\d\d, or you lose the game/);
    await playOn(ann, 6);
    if (!(await nextMover([ann]))) return;
    await ann.press('Resign');
    await ann.answer('Resign');
  });
  // The first proof after the upgrade is the one that the adjudicator checked.
  expect(zenet.proved.some(({ transaction }) => transaction)).toBe(true);
  expect(zenet.last.epoch).toBe(1);
  const empires = await finish('empires', () => giveOrders(ann, 1));
  expect(empires.proved.length).toBeGreaterThanOrEqual(2);
  await finish('reversi', () => playOn(ann));

  await ann.visit('replay');
  await ann.page.locator('input[type=file]').setInputFiles(zenet.file);
  await ann.sees('Every move and signature checks out');
  await ann.leave();
  expect(ann.errors).toEqual([]);
}
