import { join } from 'node:path';
import type { Game } from '../parts/game.ts';
import type { Shape } from '../schema/shapes.ts';
import { CompileError } from './compile-error.ts';
import { Facts } from './model/facts.ts';
import { Pools } from './model/pools.ts';
import { Program } from './model/program.ts';
import { isShape } from './model/types.ts';
import { nameTypes, refereeContract, rulesContract } from './solidity/contracts.ts';
import { ERRORS } from './solidity/runtime.ts';
import { isName } from './solidity/text.ts';
import { ENGINE_FOLDER, Modules } from './source/modules.ts';

/** A game as two Solidity files, which differ only in their contract. */
export interface Translation {
  /** `contract Referee`, which has the functions of IReferee. */
  readonly referee: string;
  /** `contract Rules`, which exposes the game's own functions, below the engine. */
  readonly rules: string;
  readonly usesPoseidon: boolean;
}

/** Turns the game that `rulesFile` exports into Solidity, or throws a `CompileError`. */
export function translateGame(rulesFile: string): Translation {
  const modules = new Modules();
  const game = loadGame(modules, rulesFile);
  const steps = modules.load(join(ENGINE_FOLDER, 'engine', 'steps.ts'));
  const facts = new Facts();
  const circuits = Object.keys(game.circuits);
  const context = { modules, facts, pools: new Pools(facts), circuits };
  return facts.settle(() => {
    const program = new Program(context);
    nameTypes(program, game);
    const rules = rulesContract(program, game, rulesFile);
    const referee = refereeContract(program, game, steps);
    const file = (contract: string[]): string =>
      [
        '// SPDX-License-Identifier: GPL-3.0-or-later',
        `// Generated from the rules of ${game.name}. Change those, not this file.`,
        'pragma solidity ^0.8.28;\n',
        `${contract.join('\n')}\n\n${ERRORS}\n\n${program.unit.print()}\n`,
      ].join('\n');
    return { referee: file(referee), rules: file(rules), usesPoseidon: program.unit.has('poseidon3') };
  });
}

function loadGame(modules: Modules, rulesFile: string): Game {
  const game = modules.load(rulesFile).default as Game | undefined;
  if (!game || !isShape(game.position)) {
    throw new CompileError(
      rulesFile,
      undefined,
      'It exports no game.',
      'End it with `export default defineGame({…})`.',
    );
  }
  const names = [...Object.keys(game.circuits), ...namesIn(game.state), ...namesIn(game.input)];
  const unfit = names.find((name) => !isName(name));
  if (unfit !== undefined) {
    const remedy = 'Use at most 32 printable ASCII characters.';
    throw new CompileError(rulesFile, undefined, `The name "${unfit}" doesn't fit a word.`, remedy);
  }
  return game;
}

function namesIn(shape: Shape): readonly string[] {
  if (shape.kind === 'array') return namesIn(shape.item);
  if (shape.kind === 'struct') return shape.fields.flatMap((field) => namesIn(field.shape));
  return shape.kind === 'enum' ? shape.names : [];
}
