import { pick, type Random } from '../../../src/index.ts';
import { GRAMMAR, LEAVES, SHORTHAND, USES, VARIABLES } from './grammar.ts';

const DEPTH = 3;
const TOUR_STATEMENTS = 3;

/** Every way to read a template's alternatives. */
function spellings(template: string): string[] {
  const innermost = /«([^«»]*)»/.exec(template);
  if (!innermost) return [template];
  const all = innermost[1]
    .split('¦')
    .flatMap((choice) => spellings(template.replace(innermost[0], () => choice)));
  return [...new Set(all)];
}

/** Gives each item once, in a random order, before it gives any again. So few programs use the whole grammar. */
function dealer<Item>(items: readonly Item[], random: Random) {
  const left: Item[] = [];
  return () => {
    if (left.length === 0) left.push(...items);
    return left.splice(Math.floor(random() * left.length), 1)[0];
  };
}

/**
 * Makes bodies of a function of the numbers `x` and `y` and the bigints `a` and `b`, which returns a bigint.
 * One `push` changes how a whole contract keeps its arrays, so some contracts must do without.
 */
export function programMaker(random: Random, mayPush: boolean) {
  const allowed = (templates: string[]) =>
    templates.flatMap(spellings).filter((text) => mayPush || !/push|flat/.test(text));
  const dealersOf = (sorts: Record<string, string[]>) =>
    Object.fromEntries(
      Object.entries(sorts).map(([sort, templates]) => [sort, dealer(allowed(templates), random)]),
    );
  const [productions, shorthand] = [GRAMMAR, SHORTHAND].map(dealersOf);
  let made = 0;

  function expand(template: string, depth: number): string {
    return template.replace(/<([a-zA-Z]+)>/g, (_, sort) => {
      if (shorthand[sort]) return expand(shorthand[sort](), depth);
      const isLeaf = depth === 0 || (depth < DEPTH && random() < 0.4);
      return isLeaf ? pick(LEAVES[sort], random) : expand(productions[sort](), depth - 1);
    });
  }

  function program(body: string) {
    const used = Object.entries(VARIABLES).filter(([name]) => new RegExp(`\\b${name}\\b`).test(body));
    return [
      ...used.map(([, [declaration]]) => declaration),
      body.replaceAll('#', `${made++}`),
      'let hash = keccak(word(x), word(y), a, b);',
      ...used.map(([, [, hash]]) => `hash = keccak(hash, ${hash});`),
      'return hash;',
    ].join('\n');
  }

  const statementOf = (sort: string, text: string) => USES[sort].replace('@', () => text);
  return {
    next() {
      const sort = pick(Object.keys(GRAMMAR), random);
      return program(expand(`<do>\n${statementOf(sort, `<${sort}>`)}`, DEPTH));
    },
    /** Shallow programs that between them have every spelling of every production. */
    tour() {
      const statements = Object.entries(GRAMMAR).flatMap(([sort, templates]) =>
        allowed(templates).map((template) => expand(statementOf(sort, template), 0)),
      );
      const count = Math.ceil(statements.length / TOUR_STATEMENTS);
      return Array.from({ length: count }, (_, at) =>
        program(statements.filter((_, index) => index % count === at).join('\n')),
      );
    },
  };
}
