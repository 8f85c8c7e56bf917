import { isDeepStrictEqual } from 'node:util';
import { parse } from 'acorn';
import fc from 'fast-check';
import t from 'tap';
import { propertyKey } from '../../../engine/model/operation.js';
import { printCalls, printExpectation, printThrown, printValue } from '../../../engine/print/plain.js';
import { array, callback, ref, statementsOn, testCase } from '../../support/test-cases.js';
import { anyText, anyValue } from '../../support/test-values.js';

const evaluate = (code) => new Function(`return (${code});`)();

function build(value) {
  if (typeof value !== 'object' || value === null) return value;
  const define = (holder, [key, item]) =>
    Object.defineProperty(holder, propertyKey(key), { value: build(item), enumerable: true, configurable: true });
  return {
    array: () => value.items.map(build),
    set: () => new Set(value.items.map(build)),
    map: () => new Map(value.entries.map((entry) => entry.map(build))),
    object: () => value.entries.reduce(define, value.bare ? Object.create(null) : {}),
    symbol: () => Symbol.for(value.name),
    date: () => new Date(value.time),
    regexp: () => new RegExp(value.source, value.flags),
    error: () => new globalThis[value.type](value.message),
    bytes: () => (value.type === 'Buffer' ? Buffer.from(value.items) : new globalThis[value.type](value.items)),
  }[value.kind]();
}

t.test('a printed value is one line of ES2020 that builds that value', async (t) => {
  const roundTrips = fc.property(anyValue, (value) => {
    const code = printValue(value);
    parse(`(${code})`, { ecmaVersion: 2020, sourceType: 'module' });
    return !/[\p{C}\p{Zl}\p{Zp}]/u.test(code) && isDeepStrictEqual(evaluate(code), build(value));
  });
  t.doesNotThrow(() => fc.assert(roundTrips, { seed: 1, numRuns: 1500 }));
});

t.test('a long run of one text is written as a repeat', async (t) => {
  t.equal(printValue('ab'.repeat(500)), "'ab'.repeat(500)");
  const repeats = fc.property(
    anyText,
    fc.nat(60),
    (unit, count) => evaluate(printValue(unit.repeat(count))) === unit.repeat(count),
  );
  t.doesNotThrow(() => fc.assert(repeats, { seed: 1 }));
});

t.test('callbacks do what their bodies say', async (t) => {
  const run = (body, ...args) => evaluate(printValue(callback(body)))(...args);
  t.strictSame(run({ does: 'return', value: { kind: 'object', entries: [['a', 1]] } }), { a: 1 });
  t.throws(() => run({ does: 'throw', message: "it's" }), new Error("it's"));
  t.equal(run({ does: 'echo', position: 2 }, 1, 2, 3), 3);
  t.strictSame(run({ does: 'collect', count: 2 }, 1, 2, 3), [1, 2]);
  t.equal(run({ does: 'combine', operator: '-' }, 5, 3), 2);
  t.equal(run({ does: 'apply', operator: '*', operand: -2 }, 4), -8);
  t.strictSame(run({ does: 'reply', values: [null, 1] }, 0, Array.of), [null, 1]);
});

t.test('calls are written in place only where no effect changes order', async (t) => {
  const { call, method, get, value, other } = statementsOn('log.js');
  const statementAfter = (count) => {
    const index = fc.nat(Math.max(0, count - 1));
    const argument =
      count === 0
        ? fc.nat(9)
        : fc.oneof(
            fc.nat(9),
            index.map(ref),
            index.map((at) => array(ref(at))),
          );
    const args = fc.array(argument, { maxLength: 3 });
    const free = [args.map((list) => call('make', ...list)), args.map((list) => value(array(...list)))];
    if (count === 0) return fc.oneof(...free);
    const bound = [
      fc.tuple(index, args).map(([at, list]) => method(at, 'Thing#poke', ...list)),
      fc.tuple(index, args).map(([at, list]) => ({ ...method(at, 'Thing#poke', ...list), repeat: 2 })),
      fc.tuple(index, args).map(([at, list]) => other({ kind: 'invoke' }, at, ...list)),
      index.map((at) => get(at, 'Thing#part')),
    ];
    return fc.oneof(...free, ...bound);
  };
  const isThing = (statement) => statement.operation.kind !== 'value' && !statement.repeat;
  const sequences = fc
    .integer({ min: 1, max: 6 })
    .chain((length) =>
      fc.tuple(fc.constant(call('make')), ...Array.from({ length }, (_, at) => statementAfter(at + 1))),
    )
    .filter((all) => all.every(({ receiver }) => receiver === undefined || isThing(all[receiver])));

  const traceOf = (run) => {
    const trace = [];
    const show = (item) => (Array.isArray(item) ? item.map(show) : (item?.id ?? item));
    const note = (...event) => {
      const thing = function (...args) {
        return note('invoke', thing, this?.id, args);
      };
      thing.id = `#${trace.push(show(event))}`;
      thing.poke = (...args) => note('poke', thing, args);
      return Object.defineProperty(thing, 'part', { get: () => note('part', thing) });
    };
    run((...args) => note('make', args));
    return trace;
  };
  const interpret = (sequence) => (make) => {
    const results = [];
    const give = (item) => (item.kind === 'ref' ? results[item.index] : (item.items?.map(give) ?? item));
    for (const { operation, receiver, args, repeat } of sequence) {
      const thing = results[receiver];
      const act = (i) => {
        const list = args.map((arg, at) => (at === 0 && typeof arg === 'number' ? arg + i : give(arg)));
        const actions = {
          call: () => make(...list),
          value: () => list[0],
          method: () => thing.poke(...list),
          invoke: () => thing(...list),
          get: () => thing.part,
        };
        return actions[operation.kind]();
      };
      const all = Array.from({ length: repeat ?? 1 }, (_, i) => act(i));
      results.push(repeat ? undefined : all[0]);
    }
  };
  const agrees = fc.property(sequences, (statements) => {
    const { sequence, steps } = testCase(statements, []);
    return isDeepStrictEqual(traceOf(new Function('make', printCalls(sequence, steps))), traceOf(interpret(sequence)));
  });
  t.doesNotThrow(() => fc.assert(agrees, { seed: 1, numRuns: 1000 }));
});

t.test('plain code reads as a person would write it', async (t) => {
  const { construct, method } = statementsOn('kit.js');
  const { sequence, steps } = testCase([construct('Stack'), method(0, 'Stack#push', 1), method(0, 'Stack#pop')], []);
  t.equal(printCalls(sequence, steps), 'const stack = new Stack();\nstack.push(1);\nstack.pop();');
  t.match(printCalls(sequence, steps, { root: 0, path: [{ kind: 'field', key: 'size' }] }), /pop\(\);\nstack\.size;$/);
  t.equal(printExpectation({ kind: 'close', value: 0.5 }), 'about 0.5');
  t.equal(printThrown({ global: 'Error', name: 'Bad\x1b', message: 'no' }), "throws Bad\\u001b('no')");
});
