import { compilePrivateRules } from '../../src/compiler/index.ts';
import { blank, copy, SchemaError } from '../../src/index.ts';
import { wordsOf } from '../../src/schema/field-words.ts';
import { runGame, writeScratchFile } from '../compiler/scratch-game.ts';
import { Cheat, withoutCommitments } from './cheat.ts';

const NAMES =
  `accept, array, bits, blank, bool, copy, defineGame, div, field, filled, has, hide, int, isAccepted, isBlank,
  keccak, list, nullable, oneOf, only, refuse, struct, tagged, uint, union`.replace(/\s+/g, ' ');

export interface Sketch {
  secret?: string;
  facts?: string;
  choice?: string;
  told?: string;
  preamble?: string;
}

/** A game with one private rule for each of these functions. The first of them is on line 3. */
export function writePrivateGame(functions: string[], sketch: Sketch) {
  const { secret = '', facts = 'struct({})', choice = '', told = '', preamble = '' } = sketch;
  const rules = functions.map(
    (run, at) =>
      `r${at}: rule({ when: () => true, facts: ${facts}, factsOf: () => 0, choice: struct({ ${choice} }), run: ${run} }),`,
  );
  return writeScratchFile(`import { ${NAMES} } from 'countersign';
    const { rule } = hide({ secret: struct({ ${secret} }) }); const privately = () => ({
    ${rules.join('\n')} });
    ${preamble}
    export default defineGame({ name: 'scratch', seats: 2, state: bool, input: struct({ ${told} }), privately: privately(),
      setup: () => false, awaited: () => 1, check: () => accept(), step: (state) => state, outcome: () => [1, 1] });`);
}

const named = (name: string, words: bigint[]) => words.map((word, at) => [`${name}[${at}]`, word]);

/** Each function twice over: run by JavaScript, and as a circuit without its commitments. */
export function bothWays(functions: string[], sketch: Sketch) {
  const file = writePrivateGame(functions, sketch);
  const circuits = compilePrivateRules(file);
  const { secret, proved } = runGame(file).hiding.hidden;
  return proved.map((rule, at) => ({
    source: functions[at],
    schemas: [secret, rule.facts, rule.unseen.fields[0].shape],
    cheat: new Cheat(withoutCommitments(circuits[rule.name].gates)),
    inputsOf: ([hidden, facts, choice]) => ({
      binding: 1n,
      secret: wordsOf(secret, hidden),
      unseen: wordsOf(rule.unseen, { ...blank(rule.unseen), choice }),
      ...Object.fromEntries(named('facts', wordsOf(rule.facts, facts))),
    }),
    /** The signals that the function tells; undefined if it refuses, throws, or leaves a schema. */
    told(args) {
      let result;
      try {
        result = rule.run(...this.schemas.map((schema, index) => copy(schema, args[index])));
      } catch {
        return undefined;
      }
      if (typeof result === 'string') return undefined;
      try {
        return Object.fromEntries(
          rule.told.flatMap(({ name, shape }) => named(`told.${name}`, wordsOf(shape, result.told[name]))),
        );
      } catch (error) {
        if (error instanceof SchemaError) return undefined;
        throw error;
      }
    },
  }));
}
