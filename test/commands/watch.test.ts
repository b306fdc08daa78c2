import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { nodeEd25519 } from '../../channel/model/signing/node-ed25519.ts';
import { Switchboard } from '../../channel/network/switchboard.ts';
import { localSeats } from '../../channel/session/local-seats.ts';
import { Session } from '../../channel/session/session.ts';
import { MemorySeatStore } from '../../channel/store/memory-seat.ts';
import { evidenceIn, writeWatchFile } from '../../channel/transcript/format.ts';
import { isLater } from '../../cli/commands/watch.ts';
import { devnetTable } from '../../cli/play/devnet-table.ts';
import { startCommand } from '../support/command.ts';
import { faultGames } from '../support/fault-games.ts';

test('a watchtower refutes a stale state from a file with no secrets, at its own cost', async () => {
  const { server, chain, kit, bot, stop } = await faultGames('reversi');
  onTestFinished(stop);
  const devnet = await devnetTable({ ...server, chainId: await chain.id() }, 'reversi', 2, 10n ** 18n);
  const records = await localSeats(nodeEd25519, { game: kit.game, seats: 2, ...devnet });
  const ports = await Promise.all(records.map(devnet.portFor));
  const sessions = await Promise.all(
    Switchboard.local(2).map((transport, seat) =>
      Session.open({
        kit,
        transport,
        store: new MemorySeatStore(records[seat]),
        ed25519: nodeEd25519,
        chain: ports[seat],
        tickMs: 50,
      }),
    ),
  );
  for (let turn = 0; turn < 6; turn++) {
    const { position, seat } = await sessions[turn % 2].until((view) => view.canChoose && view.turn === turn);
    await sessions[seat].play(bot.choose({ state: position.state, seat }, 1, () => 0));
  }
  await Promise.all(
    sessions.map((session) => session.until(({ turn }) => turn === 6).then(() => session.close())),
  );

  const [{ terms, identity }] = records;
  const entries = await sessions[0].log();
  const file = join(server.data, 'game.watch');
  writeFileSync(file, writeWatchFile({ terms, entries }, { rpc: server.rpc, faucet: `${server.url}faucet` }));
  expect(
    [identity.key, identity.account.slice(2)].map((secret) => readFileSync(file).includes(secret)),
  ).toEqual([false, false]);

  const tower = startCommand(['watch', file, '--json']);
  onTestFinished(() => tower.stop().then(() => {}));
  expect(await tower.nextRecord()).toMatchObject({ event: 'watching' });
  const balance = await chain.balance(terms.seats[0].account);
  await ports[1].send({ call: 'dispute', ...evidenceIn(entries, 2) });
  for (const event of ['refuting', 'refuted', 'disputed'])
    expect(await tower.nextRecord()).toMatchObject({ event });
  expect((await ports[0].read()).dispute.turn).toBe(6);
  expect(await chain.balance(terms.seats[0].account)).toBe(balance);
  expect(tower.printed.stderr).toContain("can't make your moves");
});

test('a later export takes the place of the one held, also where play has resumed from an earlier turn', () => {
  const at = (epoch, turn) => ({ epoch, turn });
  expect([at(1, 8), at(2, 7), at(2, 3)].map((next) => isLater(next, at(1, 7)))).toEqual([true, true, true]);
  expect([at(1, 7), at(1, 6), at(0, 9)].map((next) => isLater(next, at(1, 7)))).toEqual([
    false,
    false,
    false,
  ]);
});
