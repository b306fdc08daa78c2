import { expect, onTestFinished, test } from 'vitest';
import { nodeEd25519 } from '../../channel/model/signing/node-ed25519.ts';
import { Switchboard } from '../../channel/network/switchboard.ts';
import { localSeats } from '../../channel/session/local-seats.ts';
import { Session } from '../../channel/session/session.ts';
import { MemorySeatStore } from '../../channel/store/memory-seat.ts';
import { devnetTable } from '../../cli/play/devnet-table.ts';
import game from '../../games/reversi/rules.ts';
import { square } from '../support/local-table.ts';
import { startServer } from '../support/server.ts';

test('a seat that paid first makes the first move without waiting for its next reading of the chain', async () => {
  const server = await startServer({ games: ['reversi'], pages: false });
  onTestFinished(server.stop);
  const devnet = await devnetTable({ ...server, chainId: 31337 }, 'reversi', 2, 10n ** 18n);
  const records = await localSeats(nodeEd25519, { game, seats: 2, ...devnet });
  const [wires, ports] = [Switchboard.local(2), await Promise.all(records.map(devnet.portFor))];
  const open = (seat, chain) =>
    Session.open({
      kit: { game },
      store: new MemorySeatStore(records[seat]),
      transport: wires[seat],
      ed25519: nodeEd25519,
      chain,
      tickMs: 1e6,
    });
  const early = await open(0, ports[0]);
  const hasPaid = early.until(({ paid }) => paid !== 0);
  const late = await open(1, { ...ports[1], send: (call) => hasPaid.then(() => ports[1].send(call)) });
  onTestFinished(async () => void (await Promise.all([early.close(), late.close()])));

  await expect.poll(() => early.view.canChoose).toBe(true);
  await early.play(square('f5'));
  await expect.poll(() => late.view.turn).toBe(1);
});
