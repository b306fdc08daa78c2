import { fileURLToPath } from 'node:url';
import { type CompiledReferee, compileReferee } from '../src/compiler/referee.ts';
import type { Figure, Measurement } from './benchmark.ts';
import { measureEd25519, measureGroth16 } from './gas/cryptography.ts';
import { measureEmpires, measureReversi } from './gas/referees.ts';
import { measureTransactions } from './gas/transactions.ts';

function refereeOf(game: string): Promise<CompiledReferee> {
  return compileReferee(fileURLToPath(new URL(`../games/${game}/rules.ts`, import.meta.url)));
}

/** The same on every machine and run. `gas.json` holds the fields, and a test fails when they drift. */
export async function measure(): Promise<Measurement> {
  const reversi = await refereeOf('reversi');
  const fields = {
    ...(await measureTransactions(reversi)),
    ed25519: await measureEd25519(),
    ...(await measureGroth16()),
    ...(await measureReversi(reversi)),
    empiresStepMax: await measureEmpires(await refereeOf('empires')),
  };
  const gas = (label: string, value: number, atMost?: number): Figure => ({
    label,
    value,
    unit: 'gas',
    atMost,
  });
  const figures = [
    gas('deposit, the first of two', fields.deposit),
    gas('settle, sent by the winner', fields.settle, 52_000),
    gas('settle, sent by the loser', fields.settleByLoser, 52_000),
    gas('settle, sent by a stranger', fields.settleByStranger),
    gas('open a two-seat dispute', fields.dispute, 260_000),
    gas('play and advance, the first of a dispute', fields.forcedMove),
    gas('timeout with payout', fields.timeout),
    gas('one ed25519 verification', fields.ed25519, 160_000),
    gas("one Groth16 check, Zenet's move", fields.groth16, Math.floor(1.1 * fields.groth16Precompiles)),
    gas("Reversi's step, median", fields.reversiStepMedian, 11_000),
    gas("Reversi's step, most", fields.reversiStepMax),
    gas("Reversi's check, median", fields.reversiCheckMedian),
    gas("Reversi's inspect, median", fields.reversiInspectMedian),
    gas("Invisible Empires' costliest round", fields.empiresStepMax, 8_000_000),
  ];
  return { fields, figures };
}
