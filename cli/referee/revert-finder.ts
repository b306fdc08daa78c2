import { compileTraced, type TracedContract } from '../../src/compiler/index.ts';
import type { Compared } from './compare.ts';
import { type RefereeRunner, startRunner } from './runner.ts';

/** Finds the line on which a contract reverts, by a traced twin of it, which is compiled when first needed. */
export class RevertFinder {
  readonly #rulesFile: string;
  readonly #contract: 'Referee' | 'Rules';
  #twin: Promise<[TracedContract, RefereeRunner]> | undefined;

  constructor(rulesFile: string, contract: 'Referee' | 'Rules') {
    this.#rulesFile = rulesFile;
    this.#contract = contract;
  }

  /** The difference, with its line if the contract reverted. */
  async explain({ probe, difference, reverted }: Compared): Promise<string> {
    if (!reverted) return `${difference}`;
    this.#twin ??= compileTraced(this.#rulesFile, this.#contract).then(async (traced) => [
      traced,
      await startRunner(traced),
    ]);
    const [traced, runner] = await this.#twin;
    const place = traced.placeOf(await runner.trace(probe));
    return `${difference} ${place ? `It stops at ${place}: look there` : 'Look'} for a bad index, a null, a negative bigint or an overflow.`;
  }

  async stop(): Promise<void> {
    await this.#twin?.then(
      ([, runner]) => runner.stop(),
      () => undefined,
    );
  }
}
