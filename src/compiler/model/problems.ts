import type { ts } from 'ts-morph';
import { CompileError, type Problem, problemAt, quote } from '../compile-error.ts';
import { isEngineFile, isEngineNode } from '../source/modules.ts';

/** Thrown on meeting the consequence of a problem that is already noted. */
export class AlreadyReported extends Error {}

/** What one pass finds wrong. Translation goes on after each, so that a build reports them all. */
export class Problems {
  /** The calls that led to the code being translated, outermost first. */
  readonly calls: ts.Node[] = [];
  readonly #found = new Map<string, Problem>();
  #failures = 0;

  /** How often something has failed, counting repeats and consequences. */
  get failures(): number {
    return this.#failures;
  }

  /** The result of `translate`, or undefined once its problem is noted. */
  attempt<Result>(translate: () => Result): Result | undefined {
    try {
      return translate();
    } catch (error) {
      if (error instanceof CompileError) for (const problem of error.problems) this.add(problem);
      else if (error instanceof AlreadyReported) this.#failures++;
      else throw error;
      return undefined;
    }
  }

  add(problem: Problem): void {
    // A game that misuses one of the engine's helpers gets the error at its own line.
    const call = isEngineFile(problem.file) ? this.calls.findLast((node) => !isEngineNode(node)) : undefined;
    const blamed = call
      ? problemAt(call, `Inside ${quote(call)}: ${problem.reason}`, problem.remedy)
      : problem;
    const place = `${blamed.file} ${blamed.excerpt ?? blamed.reason}`;
    if (!this.#found.has(place)) this.#found.set(place, blamed);
    this.#failures++;
  }

  throwAny(): void {
    const problems = [...this.#found.values()].sort(
      (first, second) => first.file.localeCompare(second.file) || (first.line ?? 0) - (second.line ?? 0),
    );
    if (problems.length > 0) throw new CompileError(...problems);
  }
}
