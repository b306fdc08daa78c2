import type { Ed25519 } from '../../channel/model/signing/ed25519.ts';
import { nodeEd25519 } from '../../channel/model/signing/node-ed25519.ts';
import { Switchboard } from '../../channel/network/switchboard.ts';
import { localSeats } from '../../channel/session/local-seats.ts';
import { Session } from '../../channel/session/session.ts';
import { MemorySeatStore } from '../../channel/store/memory-seat.ts';
import type { Transcript } from '../../channel/transcript/format.ts';
import type { Knowledge } from '../../src/index.ts';
import type { Prover } from '../../src/proving/prover.ts';
import type { ProoflessGame } from './proofless-games.ts';

export interface TimedGame extends Transcript {
  /** From opening the sessions to the last co-signed state, less the time that the players took to choose. */
  readonly ms: number;
  readonly turns: number;
}

function refuseProof(): never {
  throw new Error('A step asked for a proof, in a benchmark of steps that have none.');
}

const NO_PROVER: Prover = { prove: refuseProof, verify: refuseProof, verifyBatch: refuseProof };

/** Plays one game through real sessions, with every seat in this process. */
export async function timeGame(
  { kit, seats, options, choose }: ProoflessGame,
  ed25519: Ed25519 = nodeEd25519,
): Promise<TimedGame> {
  const records = await localSeats(ed25519, { game: kit.game, seats, options });
  const transports = Switchboard.local(seats);
  let choosingMs = 0;
  let giveUp = (): void => {};
  const givenUp = new Promise<void>((resolve) => {
    giveUp = resolve;
  });
  function chooseOffTheClock(known: Knowledge): unknown {
    const asked = performance.now();
    const choice = choose(known);
    choosingMs += performance.now() - asked;
    return choice ?? new Promise(() => giveUp());
  }
  const start = performance.now();
  const sessions = await Promise.all(
    records.map((record) =>
      Session.open({
        kit,
        store: new MemorySeatStore(record),
        transport: transports[record.seat],
        ed25519,
        prover: NO_PROVER,
        choose: chooseOffTheClock,
      }),
    ),
  );
  const ends = sessions.map((session) =>
    session.until(({ phase, released, failure }) => phase === 'closed' || released || failure !== undefined),
  );
  await Promise.race([Promise.all(ends), givenUp]);
  const ms = performance.now() - start - choosingMs;
  for (const { view } of sessions) if (view.failure) throw view.failure;
  await Promise.all(sessions.map((session) => session.close()));
  const [furthest] = sessions.toSorted((first, second) => second.view.turn - first.view.turn);
  return { ms, turns: furthest.view.turn, terms: records[0].terms, entries: await furthest.log() };
}
