import type { ts } from 'ts-morph';
import { type Binding, bindingIn, Closure, type Scope } from '../model/closure.ts';
import { currentValue } from '../model/frame.ts';
import type { Program } from '../model/program.ts';
import { partsOf, STATIC } from '../model/types.ts';
import { constant, type Value } from '../model/value.ts';
import { capturedBy } from '../source/scopes.ts';

/** How a value gets from a caller to its callee. */
export interface Passed {
  /** Differs for any two that need different code in the callee. */
  readonly key: string;
  /** The value inside the callee, whose Solidity parameters these are. */
  receive(parameters: readonly Value[]): Value;
}

/** Functions, schemas and objects that hold them are built into the function instead of being passed. */
function isBuiltIn({ type, constant: known }: Value): boolean {
  if (!known) return false;
  return (
    known.data === undefined || type === STATIC || (type.kind === 'struct' && partsOf(type).includes(STATIC))
  );
}

/** One call's arguments, with the variables that the local functions among them use. */
export class Passing {
  /** What is passed at run time, each with a name for its parameter. */
  readonly arguments: { value: Value; name: string }[] = [];
  readonly #program: Program;
  readonly #site: ts.Node;
  readonly #captured = new Map<Binding, Passed>();
  readonly #open = new Set<Closure>();

  constructor(program: Program, site: ts.Node) {
    this.#program = program;
    this.#site = site;
  }

  /** With `buildsIn`, any constant is built into the callee. */
  pass(value: Value, name: string, buildsIn = false): Passed {
    const data = value.constant?.data;
    if (data instanceof Closure) return this.#passClosure(data);
    if (isBuiltIn(value) || (buildsIn && value.constant)) {
      const { facts } = this.#program.context;
      return { key: `#${facts.idOf(data)}:${facts.idOf(value.type.key)}`, receive: () => value };
    }
    const index = this.arguments.push({ value: this.#program.lower(value, this.#site), name }) - 1;
    return { key: `${index}:${value.type.key}`, receive: (parameters) => parameters[index] };
  }

  #passClosure(closure: Closure): Passed {
    const { node, scopes } = closure;
    const { facts } = this.#program.context;
    if (!scopes || this.#open.has(closure))
      return { key: `#${facts.idOf(node)}`, receive: () => constant(new Closure(node)) };
    this.#open.add(closure);
    const captures = capturedBy(node).flatMap((variable) => {
      const binding = bindingIn(scopes, variable);
      if (!binding) return [];
      // While the callee runs, only a closure can assign to the variable, and then it is boxed.
      const passed =
        this.#captured.get(binding) ?? this.pass(currentValue(facts, binding), variable.text, true);
      if (!binding.value.constant) this.#captured.set(binding, passed);
      return { variable, passed, isBoxed: binding.isBoxed };
    });
    this.#open.delete(closure);
    return {
      key: `#${facts.idOf(node)}<${captures.map(({ variable, passed }) => `${variable.text} ${passed.key}`).join()}>`,
      receive(parameters) {
        const scope: Scope = new Map(
          captures.map(({ variable, passed, isBoxed }) => [
            variable,
            { value: passed.receive(parameters), isBoxed },
          ]),
        );
        return constant(new Closure(node, [scope]));
      },
    };
  }
}
