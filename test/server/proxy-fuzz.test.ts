import fc from 'fast-check';
import { expect, it } from 'vitest';
import { HttpError, parseShallowJson } from '../../cli/server/json-exchange.ts';
import { screenCalls } from '../../cli/server/rpc-allow-list.ts';

const depthOf = (value: unknown): number =>
  typeof value === 'object' && value ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;

function passed(text: string) {
  try {
    return screenCalls(parseShallowJson(text)).filter((call) => 'method' in call);
  } catch (error) {
    if (error instanceof HttpError) return [];
    throw error;
  }
}

it('passes on nothing but allowed methods, however a request is mangled', () => {
  const method = fc.constantFrom<unknown>('eth_call', 'eth_chainId', 'evm_mine', 'EVM_MINE', '__proto__', [
    'eth_call',
  ]);
  const params = fc.oneof(fc.array(fc.jsonValue(), { maxLength: 3 }), fc.jsonValue());
  const call = fc.record(
    { id: fc.oneof(fc.nat(), fc.jsonValue()), method, params },
    { requiredKeys: ['method'] },
  );
  const text = fc.oneof(call, fc.array(fc.oneof(call, fc.jsonValue()))).map((body) => JSON.stringify(body));
  let count = 0;
  fc.assert(
    fc.property(text, fc.nat(), fc.constantFrom('', '"', '\\', '[', '}', '\0'), (whole, at, junk) => {
      const cut = at % whole.length;
      for (const call of passed(whole.slice(0, cut) + junk + whole.slice(cut))) {
        count++;
        expect(call.method).toMatch(/^eth_(call|chainId)$/);
        expect(call.params.length).toBeLessThan(3);
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(count).toBeGreaterThan(50);
});

it('measures nesting exactly, whatever strings hold', () => {
  const awkward = fc.string({ unit: fc.constantFrom('[', ']', '{', '"', '\\', 'a') });
  fc.assert(
    fc.property(fc.array(awkward, { maxLength: 12, size: 'max' }), (labels) => {
      const value = labels.reduce<unknown>(
        (inner, label, level) => (level % 2 ? [label, inner] : { [label]: inner }),
        0,
      );
      const parse = () => parseShallowJson(JSON.stringify(value));
      if (depthOf(value) > 8) expect(parse).toThrow('nested too deeply');
      else expect(parse()).toEqual(value);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it('passes on only ordinary signed transactions', () => {
  const passes = (raw: unknown) =>
    passed(JSON.stringify({ method: 'eth_sendRawTransaction', params: [raw] })).length;
  expect(['0x02f8', '0xf86c', '0x04f8'].map(passes)).toEqual([1, 1, 1]);
  expect(['0x7ef8', '0x03f8', '0x', ['0x02f8'], `0x02${'00'.repeat(131_072)}`].map(passes)).toEqual([
    0, 0, 0, 0, 0,
  ]);
});
