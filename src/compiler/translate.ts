import { join } from 'node:path';
import { nameTypes, refereeContract, rulesContract } from './contracts.ts';
import { Facts } from './model/facts.ts';
import { Pools } from './model/pools.ts';
import { Program } from './model/program.ts';
import { ERRORS } from './solidity/runtime.ts';
import { isName } from './solidity/text.ts';
import { loadGame } from './source/load-game.ts';
import { ENGINE_FOLDER, Modules } from './source/modules.ts';

/** A game as two Solidity files, which differ only in their contract. */
export interface Translation {
  /** `contract Referee`, which has the functions of IReferee. */
  readonly referee: string;
  /** `contract Rules`, which exposes the game's own functions, below the engine. */
  readonly rules: string;
  readonly usesPoseidon: boolean;
  /** If it is traced, the lines that its marks stand for. */
  readonly places: readonly string[];
}

export interface TranslationOptions {
  /** Makes contracts that report each line that they reach, for finding where the real ones revert. */
  readonly traced?: boolean;
}

/** Turns the game that `rulesFile` exports into Solidity, or throws a `CompileError` with all that is wrong. */
export function translateGame(rulesFile: string, { traced }: TranslationOptions = {}): Translation {
  const modules = new Modules();
  const game = loadGame(modules, rulesFile);
  const steps = modules.load(join(ENGINE_FOLDER, 'engine', 'steps.ts'));
  const facts = new Facts();
  const circuits = Object.keys(game.circuits);
  const places: string[] = [];
  const context = {
    rulesFile,
    modules,
    facts,
    pools: new Pools(facts),
    circuits,
    places: traced ? places : undefined,
  };
  const { program, rules, referee } = facts.settle(() => {
    const program = new Program(context);
    nameTypes(program, game);
    const rules = rulesContract(program, game);
    // The engine's steps would only repeat the game's problems.
    const referee =
      program.problems.failures === 0 &&
      program.problems.attempt(() => refereeContract(program, game, steps));
    return { program, rules, referee: referee || [] };
  });
  for (const name of [...circuits, ...program.names()].filter((name) => !isName(name))) {
    program.problems.add({
      file: rulesFile,
      reason: `The name "${name}" doesn't fit a word.`,
      remedy: 'name',
    });
  }
  program.problems.throwAny();
  const file = (contract: string[]): string =>
    [
      '// SPDX-License-Identifier: GPL-3.0-or-later',
      `// Generated from the rules of ${game.name}. Change those, not this file.`,
      'pragma solidity ^0.8.28;\n',
      `${contract.join('\n')}\n\n${ERRORS}\n\n${program.unit.print()}\n`,
    ].join('\n');
  return { referee: file(referee), rules: file(rules), usesPoseidon: program.unit.has('poseidon3'), places };
}
