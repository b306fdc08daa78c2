import { setTimeout as sleep } from 'node:timers/promises';
import type { Call, ChainPort, Receipt } from '../../channel/chain.ts';
import {
  localSeats,
  localTransports,
  MemorySeatStore,
  Saboteur,
  Session,
  type SessionParts,
} from '../../channel/local.ts';
import { nodeEd25519 } from '../../channel/node.ts';
import type { GameKit, Options } from '../../src/index.ts';
import type { DevnetTable } from './devnet-table.ts';
import type { Fault } from './options.ts';

export interface BotGame extends Pick<SessionParts, 'prover' | 'choose'> {
  readonly kit: GameKit;
  readonly seats: number;
  readonly options?: Options;
  readonly faults?: readonly Fault[];
  readonly devnet?: DevnetTable;
  readonly onTurn?: (turn: number) => void;
}

export interface FinishedGame {
  /** The closed session that saw the most of the game. */
  readonly witness: Session;
  readonly receipts: readonly Receipt[];
  /** Faults whose seat had no chance to begin them. */
  readonly unused: readonly Fault[];
}

/** A dispute takes a few moves of the clock; past this, nobody is left to finish the game. */
const MAX_IDLE_ROUNDS = 24;

/** Receipts are taken at the port, so that a saboteur's own transactions count too. */
function recording(port: ChainPort, receipts: Receipt[]): ChainPort {
  return {
    read: () => port.read(),
    async send(call: Call): Promise<Receipt> {
      const receipt = await port.send(call);
      receipts.push(receipt);
      return receipt;
    },
  };
}

async function untilQuiet(sessions: readonly Session[], saboteurs: readonly Saboteur[]): Promise<void> {
  do {
    await sleep(1);
    await Promise.all(saboteurs.map(({ done }) => done));
  } while (sessions.some(({ isBusy }) => isBusy));
  const failure = sessions.find(({ view }) => view.failure)?.view.failure;
  if (failure) throw failure;
}

/** Lets the seats play, and moves the devnet's clock whenever all of them are waiting. */
async function playOut(
  sessions: Session[],
  saboteurs: Saboteur[],
  receipts: Receipt[],
  devnet?: DevnetTable,
): Promise<void> {
  const progress = (): string =>
    `${receipts.length} ${sessions.map(({ view }) => [view.epoch, view.turn, view.phase, view.waitingFor])}`;
  for (let idle = 0; ; ) {
    await untilQuiet(sessions, saboteurs);
    const before = progress();
    await Promise.all(sessions.map((session) => session.refresh()));
    await untilQuiet(sessions, saboteurs);
    if (sessions.every(({ view }) => view.phase === 'closed' || (view.phase === 'out' && !devnet))) return;
    if (progress() !== before) idle = 0;
    else if (++idle <= MAX_IDLE_ROUNDS) await devnet?.passTime();
    else {
      const trouble = sessions.find(({ view }, seat) => view.chainTrouble && !saboteurs[seat].isSilent)?.view
        .chainTrouble;
      throw new Error(
        `The game is stuck: ${trouble?.message ?? 'every seat that is still in it has fallen silent.'}`,
      );
    }
  }
}

/** Plays one game between bots in this process, through real channels. */
export async function playBotGame({
  kit,
  seats,
  options,
  faults = [],
  devnet,
  prover,
  choose,
  onTurn,
}: BotGame): Promise<FinishedGame> {
  const records = await localSeats(nodeEd25519, {
    game: kit.game,
    seats,
    options,
    terms: devnet?.terms,
    payouts: devnet?.payouts,
  });
  const transports = localTransports(seats);
  const receipts: Receipt[] = [];
  const saboteurs: Saboteur[] = [];
  for (const record of records) {
    const chain = devnet && recording(await devnet.portFor(record), receipts);
    const store = new MemorySeatStore(record);
    const transport = transports[record.seat];
    saboteurs.push(
      new Saboteur({
        kit,
        store,
        transport,
        ed25519: nodeEd25519,
        chain,
        prover,
        choose,
        patience: devnet?.patience,
      }),
    );
  }
  for (const { seat, kind, turn } of faults) saboteurs[seat].arm(kind, turn);
  const sessions = await Promise.all(saboteurs.map(({ parts }) => Session.open(parts)));
  try {
    if (onTurn) for (const session of sessions) session.on('step', ({ entry }) => onTurn(entry.turn));
    await playOut(sessions, saboteurs, receipts, devnet);
  } finally {
    await Promise.all(sessions.map((session) => session.close()));
  }
  const honestFirst = sessions.toSorted(
    (first, second) =>
      Number(!!saboteurs[first.record.seat].started) - Number(!!saboteurs[second.record.seat].started),
  );
  const witness = honestFirst.reduce((best, session) =>
    session.view.turn > best.view.turn ? session : best,
  );
  return { witness, receipts, unused: faults.filter(({ seat }) => !saboteurs[seat].started) };
}
