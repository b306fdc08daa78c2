import { setImmediate } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { nodeEd25519 } from '../../channel/model/signing/node-ed25519.ts';
import { Switchboard } from '../../channel/network/switchboard.ts';
import { decodeMessage } from '../../channel/protocol/messages.ts';
import { localSeats } from '../../channel/session/local-seats.ts';
import { Session } from '../../channel/session/session.ts';
import { MemorySeatStore } from '../../channel/store/memory-seat.ts';

/** Real sessions in one process, with a tap on every message. Nothing is resent until `sync`. */
export async function localTable(game, seats = 2, parts = {}) {
  const records = await localSeats(nodeEd25519, { game, seats });
  const wires = Switchboard.local(seats);
  const stores = records.map((record) => new MemorySeatStore(record));
  const table = {
    terms: records[0].terms,
    records,
    stores,
    wires,
    sessions: [],
    sent: [],
    refusals: records.map(() => []),
    /** Says which messages are lost. */
    loses: (_message, _from, _to) => false,
    async open(seat) {
      await table.sessions[seat]?.close();
      const send = (bytes, only) => {
        const message = decodeMessage(bytes);
        table.sent.push({ from: seat, message });
        for (let to = 0; to < seats; to++) {
          if ((only ?? to) === to && !table.loses(message, seat, to)) wires[seat].send(bytes, to);
        }
      };
      const transport = { send, listen: wires[seat].listen };
      table.sessions[seat] = await Session.open({
        kit: { game },
        store: stores[seat],
        transport,
        ed25519: nodeEd25519,
        tickMs: 1e6,
        ...parts,
      });
      table.sessions[seat].on('refused', ({ reason }) => table.refusals[seat].push(reason));
      await table.quiet();
    },
    async quiet() {
      do await setImmediate();
      while (table.sessions.some((session) => session.isBusy));
    },
    async sync() {
      for (const session of table.sessions) {
        await session.refresh();
        await table.quiet();
      }
    },
    async act(seat, request) {
      await request(table.sessions[seat]);
      await table.quiet();
    },
    play: (seat, choice) => table.act(seat, (session) => session.play(choice)),
    views: (field) => table.sessions.map(({ view }) => view[field]),
  };
  onTestFinished(() => Promise.all(table.sessions.map((session) => session.close())).then(() => {}));
  for (let seat = 0; seat < seats; seat++) await table.open(seat);
  return table;
}

export const square = (name) => ({ square: name.charCodeAt(0) - 97 + 8 * (Number(name[1]) - 1) });
