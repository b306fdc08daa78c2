// One more function for the curve's WebAssembly, written with the builder that the library hands to a plugin.

type Code = number[];

interface CodeBuilder {
  getLocal(name: string): Code;
  setLocal(name: string, value: Code): Code;
  i32_const(value: number): Code;
  i32_load(address: Code, offset: number): Code;
  i32_add(first: Code, second: Code): Code;
  i32_or(first: Code, second: Code): Code;
  i32_eq(first: Code, second: Code): Code;
  call(name: string, ...addresses: Code[]): Code;
  if(condition: Code, then: Code, otherwise?: Code): Code;
  block(body: Code): Code;
  loop(...body: Code[]): Code;
  br(depth: number): Code;
  br_if(depth: number, condition: Code): Code;
}

export interface ModuleBuilder {
  alloc(bytes: number): number;
  exportFunction(name: string): void;
  addFunction(name: string): {
    addParam(name: string, type: 'i32'): void;
    addLocal(name: string, type: 'i32'): void;
    addCode(...code: Code[]): void;
    getCodeBuilder(): CodeBuilder;
  };
}

/** An addition is three 32-bit offsets: of its two points, and of their sum. */
const ADDITION_BYTES = 12;

/**
 * `<group>_addPairs(points, start, end)` does the additions listed from `start` to `end`, of which none may read
 * another's sum. They share one inversion, so each takes six multiplications, where the library's takes eleven.
 */
function buildAddPairs(module: ModuleBuilder, group: string, field: string, fieldBytes: number): void {
  const built = module.addFunction(`${group}_addPairs`);
  for (const name of ['points', 'start', 'end']) built.addParam(name, 'i32');
  for (const name of ['at', 'p', 'q', 'sum']) built.addLocal(name, 'i32');
  const code = built.getCodeBuilder();
  const [points, start, end, at, p, q, sum] = ['points', 'start', 'end', 'at', 'p', 'q', 'sum'].map((name) =>
    code.getLocal(name),
  );
  const plus = (address: Code, bytes: number): Code => code.i32_add(address, code.i32_const(bytes));
  const y = (point: Code): Code => plus(point, fieldBytes);
  const inField = (name: string, ...addresses: Code[]): Code => code.call(`${field}_${name}`, ...addresses);
  const inGroup = (name: string, ...addresses: Code[]): Code => code.call(`${group}_${name}`, ...addresses);
  const [product, slope, spare, jacobian] = [1, 1, 1, 3].map((elements) =>
    code.i32_const(module.alloc(elements * fieldBytes)),
  );
  const readAddition = ['p', 'q', 'sum'].flatMap((name, index) =>
    code.setLocal(name, code.i32_add(points, code.i32_load(at, 4 * index))),
  );
  const step = (bytes: number): Code => code.setLocal('at', plus(at, bytes));
  const until = (last: Code, ...body: Code[]): Code =>
    code.block(code.loop(code.br_if(1, code.i32_eq(at, last)), ...body, code.br(0)));

  // Until its turn comes, a sum holds the run from p to q, and the product of all runs before it.
  const noteRun = [
    inField('sub', q, p, sum),
    code.if(code.i32_or(inGroup('isZeroAffine', p), inGroup('isZeroAffine', q)), inField('zero', sum)),
    inField('copy', product, y(sum)),
    code.if(inField('isZero', sum), [], inField('mul', product, sum, product)),
  ];
  // A doubling, a cancellation or a point at infinity has no run to divide by.
  const addByLibrary = [inGroup('addAffine', p, q, jacobian), inGroup('toAffine', jacobian, sum)];
  const addByChord = [
    // slope = (q.y − p.y) / run
    inField('mul', product, y(sum), spare),
    inField('mul', product, sum, product),
    inField('sub', y(q), y(p), slope),
    inField('mul', slope, spare, slope),
    // x = slope² − p.x − q.x
    inField('square', slope, spare),
    inField('sub', spare, p, spare),
    inField('sub', spare, q, sum),
    // y = slope · (p.x − x) − p.y
    inField('sub', p, sum, spare),
    inField('mul', slope, spare, spare),
    inField('sub', spare, y(p), y(sum)),
  ];
  built.addCode(
    inField('one', product),
    code.setLocal('at', start),
    until(end, readAddition, ...noteRun, step(ADDITION_BYTES)),
    inField('inverse', product, product),
    until(
      start,
      step(-ADDITION_BYTES),
      readAddition,
      code.if(inField('isZero', sum), addByLibrary.flat(), addByChord.flat()),
    ),
  );
  module.exportFunction(`${group}_addPairs`);
}

export function pairAdder(module: ModuleBuilder): void {
  buildAddPairs(module, 'g1m', 'f1m', 32);
  buildAddPairs(module, 'g2m', 'f2m', 64);
}
