// A private function's circuit: it opens the seat's commitment, runs the function, and commits to what is left.
import { join } from 'node:path';
import { hashWords } from '../../private/commitments.ts';
import type { Hidden, ProvedRule } from '../../private/rules.ts';
import { firstPlaces, type Gate } from '../../proving/gates/gates.ts';
import { minus, NOTHING, type Sum } from '../../proving/gates/sums.ts';
import { publicInputs } from '../../proving/wire-calculator.ts';
import { wordCount } from '../../schema/field-words.ts';
import type { Shape } from '../../schema/shapes.ts';
import { CompileError } from '../compile-error.ts';
import { Problems } from '../model/problems.ts';
import { loadGame } from '../source/load-game.ts';
import { ENGINE_FOLDER, Modules } from '../source/modules.ts';
import { nodeOfFunction } from '../source/transpile.ts';
import { type FunctionNode, lineOf } from '../source/tree.ts';
import { poseidon } from './gadgets/poseidon.ts';
import { readWords, writeWords } from './layout.ts';
import { fieldOf, isObject, setMember } from './model/objects.ts';
import type { Outcome } from './model/paths.ts';
import { Run } from './model/run.ts';
import { Closure } from './model/scope.ts';
import { fixed, isUndefined, type Value } from './model/values.ts';
import { type PlacedGate, Wiring } from './model/wiring.ts';
import { evaluate } from './syntax/expressions.ts';
import { callClosure } from './syntax/functions.ts';
import { execute } from './syntax/statements.ts';

export interface LineCost {
  /** A file and line, or what the engine adds. */
  readonly place: string;
  readonly constraints: number;
}

export interface PrivateCircuit {
  readonly gates: readonly Gate[];
  /** The costliest first. */
  readonly costs: readonly LineCost[];
}

function call(run: Run, node: FunctionNode, ...args: Value[]): Value {
  return callClosure({ run, syntax: { evaluate, execute }, calls: 0 }, new Closure(node), args);
}

/** Wires all that a proof of one private rule shows. */
class RuleProof {
  readonly #run: Run;
  readonly #hidden: Hidden;

  constructor(run: Run, hidden: Hidden) {
    this.#run = run;
    this.#hidden = hidden;
  }

  #words(name: string, shape: Shape, isPublic: boolean): Sum[] {
    const { wiring } = this.#run;
    return firstPlaces(wordCount(shape)).map((at) =>
      isPublic ? wiring.input(`${name}[${at}]`) : wiring.input(name, at),
    );
  }

  #read(name: string, shape: Shape, isPublic: boolean): Value {
    return readWords(this.#run, shape, this.#words(name, shape, isPublic));
  }

  #requireCommitment(commitment: string, words: Sum[], salt: string): void {
    const { wiring } = this.#run;
    const hashed = hashWords(words, wiring.input(salt), NOTHING, (...lanes) => poseidon(wiring, ...lanes));
    wiring.requireZero(minus(hashed, wiring.input(commitment)));
  }

  #open(name: string, shape: Shape, commitment: string, salt: string): Value {
    this.#requireCommitment(commitment, this.#words(name, shape, false), salt);
    return this.#read(name, shape, false);
  }

  #known(): Value {
    const [run, { secret, masks, count, sides }] = [this.#run, this.#hidden];
    const known = this.#open('secret', secret, 'commitment', 'salt');
    if (count === 0) return known;
    const { diceOf } = run.modules.load(join(ENGINE_FOLDER, 'private', 'commitments.ts'));
    const shares = [
      this.#open('masks', masks, 'masksCommitment', 'masksSalt'),
      this.#read('joint', masks, true),
    ];
    setMember(
      run,
      known,
      fixed('dice'),
      call(run, nodeOfFunction(diceOf) as FunctionNode, ...shares, fixed(sides)),
    );
    return known;
  }

  #close(secret: Value): void {
    const { wiring } = this.#run;
    const kept = secret.filter(([, form]) => isUndefined(form)).length;
    if (kept === secret.length) {
      wiring.requireZero(minus(wiring.input('next'), wiring.input('commitment')));
      return;
    }
    if (kept > 0)
      wiring.refuse('This returns a `secret` only at times, and the others would see when.', 'secretAlways');
    const words = writeWords(this.#run, this.#hidden.secret, secret).map(({ sum }) => sum);
    this.#requireCommitment('next', words, 'nextSalt');
  }

  wire(rule: ProvedRule, node: FunctionNode): void {
    const run = this.#run;
    const [known, facts] = [this.#known(), this.#read('facts', rule.facts, true)];
    const unseen = this.#read('unseen', rule.unseen, false);
    const returned = call(
      run,
      node,
      known,
      facts,
      fieldOf(run, unseen, 'choice'),
      fieldOf(run, unseen, 'random'),
    );
    const result = run.only(returned, isObject);
    this.#close(fieldOf(run, result, 'secret'));
    for (const { name, shape } of rule.told) {
      const words = writeWords(run, shape, fieldOf(run, fieldOf(run, result, 'told'), name));
      for (const [at, signal] of this.#words(`told.${name}`, shape, true).entries())
        run.wiring.requireZero(minus(words[at].sum, signal));
    }
  }
}

function costsOf(gates: readonly PlacedGate[]): LineCost[] {
  const costs = new Map<string, number>();
  for (const { place, constraints } of gates) {
    const line = place ? lineOf(place) : 'commitments and schemas';
    costs.set(line, (costs.get(line) ?? 0) + constraints);
  }
  return Array.from(costs, ([place, constraints]) => ({ place, constraints })).sort(
    (first, second) => second.constraints - first.constraints,
  );
}

function compileRule(
  modules: Modules,
  hidden: Hidden,
  rule: ProvedRule,
  signals: readonly string[],
  file: string,
): PrivateCircuit {
  const node = nodeOfFunction(rule.run);
  if (!node)
    throw new CompileError({
      file,
      reason: `The \`run\` of ${rule.name} is not in the game's .ts files.`,
      remedy: 'rule',
    });
  const wiring = new Wiring(node);
  const run = new Run(wiring, modules);
  // The public inputs are the first wires. snarkjs binds each, and the square keeps the binding under any set-up.
  const [binding] = publicInputs(signals).map((name) => wiring.input(name));
  wiring.check({ kind: 'product', left: binding, right: binding, plus: NOTHING });
  const ends: Outcome[] = [];
  run.attempt(ends, () => new RuleProof(run, hidden).wire(rule, node));
  if (ends.length === 0) {
    const told = rule.told.map(({ name }) => name).join(', ');
    wiring.refuse(
      `${rule.name} never returns a result that fits its secret${told && ` and tells ${told}`}.`,
      'privateResult',
    );
  }
  const gates = wiring.finish();
  return { gates: gates.map(({ gate }) => gate), costs: costsOf(gates) };
}

/** The circuits of a game's private rules, by name. Throws a `CompileError` with the first problem of each. */
export function compilePrivateRules(rulesFile: string): Record<string, PrivateCircuit> {
  const modules = new Modules();
  const { hiding, circuits } = loadGame(modules, rulesFile);
  const problems = new Problems();
  const compiled = (hiding?.hidden.proved ?? []).map((rule) => [
    rule.name,
    problems.attempt(() =>
      compileRule(modules, hiding?.hidden as Hidden, rule, circuits[rule.name], rulesFile),
    ),
  ]);
  problems.throwAny();
  return Object.fromEntries(compiled);
}
