import t from 'tap';
import { instrumented } from '../../support/instrumented.js';

/** `source` is one function. */
function subject(source, build) {
  const built = instrumented(`module.exports = ${source}`, build);
  const fn = built.load();
  const call = (...values) => {
    built.probes.reset(1000);
    try {
      return fn(...values);
    } catch (error) {
      return error;
    }
  };
  return { ...built, fn, call };
}

t.test('no code outlasts its allowance', async (t) => {
  const endless = [
    '() => { for (;;); }',
    '() => { while (true) { try { for (;;); } catch {} } }',
    '() => { try { do; while (1) } finally { return 1; } }',
    'function again() { try { again(); } catch { again(); } }',
    '() => { /* istanbul ignore next */ for (;;); }',
    '() => [...(function* () { while (true) yield; })()]',
  ];
  for (const source of endless) {
    for (const build of ['coverage', 'mutation']) {
      const { call, probes } = subject(source, build);
      const error = call();
      t.strictSame([error instanceof Error, probes.exhausted, probes.steps], [true, true, 1000], source);
      t.notOk(probes.isDeliberate(error));
    }
  }
});

t.test('counts survive exhaustion, and a reset forgets everything', async (t) => {
  const { call, probes, burn } = subject('(n) => { while (n--) n += 0; }');
  call(Infinity);
  t.equal(Math.max(...probes.counts), 1000);
  call(3);
  t.strictSame([probes.exhausted, probes.steps, Math.max(...probes.counts)], [false, 4, 3]);
  const hit = [...probes.counts.keys()].filter((id) => probes.counts[id] > 0);
  t.strictSame([...probes.touched.subarray(0, probes.touchedCount)].sort(), hit.sort());
  burn(96);
  t.equal(probes.steps, 100);
  t.throws(() => burn(2 ** 40));
  probes.reset(5);
  t.strictSame([probes.touchedCount, Math.max(...probes.counts)], [0, 0]);
});

t.test('branch distances', async (t) => {
  const distance = (test, ...values) => {
    const { call, probes, targets } = subject(`(a, b) => { if (${test}); }`);
    probes.wanted.fill(1);
    call(...values);
    return probes.distances[targets.findIndex(({ kind }, id) => kind === 'condition' && probes.counts[id] === 0)];
  };
  t.equal(distance('a === b', 3, 10), 7);
  t.equal(distance('a !== b', 3, 3), 1);
  t.equal(distance('a < b', 10, 3), 8);
  t.equal(distance('a < b', 3, 10), 7);
  t.equal(distance('a >= b', 3n, 10n), 7);
  t.equal(distance('a % 10', 17), 7);
  const toWord = ['', 'zzz', 'kaz', 'kez', 'kex'].map((text) => distance('a === "key"', text));
  t.strictSame(
    toWord,
    toWord.toSorted((a, b) => b - a),
    'a nearer string is nearer',
  );
  t.equal(distance('a === "key"', 'kxey'), 1);
  t.ok(distance('a === b', 'x'.repeat(1e6), 'y'.repeat(1e6)) > 1000);
  t.ok(distance('a === 5', undefined) > distance('a === 5', 1e9), 'junk is not progress');
  t.ok(Number.isFinite(distance('a < 5', Number.NaN)));
});

t.test('the least distance of a loop is kept', async (t) => {
  const { call, probes, targets } = subject('(list) => { for (const x of list) switch (x) { case 50: } }');
  const id = targets.findIndex(({ kind }) => kind === 'condition');
  probes.wanted[id] = 1;
  call([1, 48, 70]);
  t.equal(probes.distances[id], 2);
  call([1]);
  t.equal(probes.distances[id], 49);
});

t.test('clues', async (t) => {
  const hints = (source, ...values) => {
    const { call, probes } = subject(source);
    probes.hints = [];
    call(...values);
    return probes.hints.map(({ at, condition, ...hint }) => hint);
  };
  const holder = {};
  const miss = (key, called = false, from = holder) => [{ kind: 'miss', holder: from, key, called }];
  t.strictSame(hints('(a) => a.length === 4', 'x'), [{ kind: 'compare', left: 1, right: 4 }]);
  t.strictSame(hints('(a) => "string" == typeof a', 1), [{ kind: 'typeof', value: 1, type: 'string' }]);
  t.strictSame(hints('(a) => Array.isArray(a)', 1), [{ kind: 'typeof', value: 1, type: 'array' }]);
  t.strictSame(hints('(a) => a instanceof Date', 1), [{ kind: 'instanceof', value: 1, of: Date }]);
  const asksForSize = ['(a) => a.size', '(a) => a?.["si" + "ze"]', '(a) => "size" in a', '({ size }) => size'];
  asksForSize.push(
    'function ({ size } = {}, b) {}',
    '(a) => { const { size } = a; }',
    '(a) => Object.hasOwn(a, "size")',
  );
  asksForSize.push('(a) => Object.prototype.hasOwnProperty.call(a, "size")', '(a) => a.hasOwnProperty("size")');
  for (const source of asksForSize) t.strictSame(hints(source, holder), miss('size'), source);
  t.strictSame(hints('(a) => a.run()', holder), miss('run', true));
  t.strictSame(hints('(a) => new Map([[1, 2]]).get(a)', 3), miss(3, false, new Map([[1, 2]])));
  t.strictSame(hints('(a) => a.endsWith("!")', 'x'), [{ kind: 'search', whole: 'x', part: '!', method: 'endsWith' }]);
  for (const source of ['(a) => /y/.test(a)', '(a) => a.replace(/y/, "")']) {
    t.strictSame(hints(source, 'x'), [{ kind: 'match', pattern: /y/, text: 'x' }]);
  }
  t.match(hints('(a) => { for (let i = 0; i < 900; i++); return a.late; }', holder).at(-1), { key: 'late' });
});

t.test('coercions tell junk from input that makes sense', async (t) => {
  const coercions = (expression, value) => {
    const { call, probes } = subject(`(a, sum = 0) => ${expression}`);
    call(value);
    return probes.coercions;
  };
  class Money {
    valueOf() {
      return 1;
    }
  }
  for (const expression of ['a < 1', '2 * a', 'a + 1', 'sum += a']) {
    t.strictSame(
      [undefined, Number.NaN, [], {}, () => 1].map((value) => coercions(expression, value)),
      [1, 1, 1, 1, 1],
    );
    t.strictSame(
      [1, '1', new Money(), new Date(0), { valueOf: () => 1 }].map((value) => coercions(expression, value)),
      [0, 0, 0, 0, 0],
    );
  }
  for (const expression of ['a | 0', '+a', 'a === 1', 'a + ""', 'new TypeError("Bad " + a)']) {
    t.equal(coercions(expression, {}), 0, expression);
  }
});

t.test('deliberate errors', async (t) => {
  const isDeliberate = (body) => {
    const { call, probes } = subject(`() => { ${body} }`);
    return probes.isDeliberate(call());
  };
  t.ok(isDeliberate('throw new TypeError("no")'));
  t.ok(isDeliberate('const error = RangeError("no"); throw error'));
  t.ok(isDeliberate('const Alias = TypeError; throw new Alias()'));
  t.ok(isDeliberate('return new Error("for a callback")'));
  t.ok(isDeliberate('throw { code: 1 }'));
  t.ok(isDeliberate('throw "text"'));
  t.notOk(isDeliberate('null.x'));
  t.notOk(isDeliberate('try { JSON.parse("{") } catch (error) { throw error }'));
});

t.test('a live function leads to its target', async (t) => {
  const code =
    'class A { m() {} constructor() {} }\nmodule.exports = [A, A.prototype.m, (f = () => 1) => () => 2, class {}]';
  const { load, probes, targets } = instrumented(code);
  const found = [...load(), Math.abs, () => 1, 5].map(probes.functionOf);
  t.match(
    found.slice(0, 3).map((id) => targets[id]),
    [{ name: 'A', offset: 0 }, { name: 'm' }, { offset: code.indexOf('(f =') }],
  );
  t.strictSame(found.slice(3), [targets.length, -1, -1, -1]);
});

t.test('only the mutants that would act differently are infected', async (t) => {
  const infected = (source, ...values) => {
    const { call, probes, mutants } = subject(source, 'mutation');
    call(...values);
    const ids = [...probes.infected.subarray(0, probes.infectedCount)];
    return ids
      .filter((id) => mutants[id].kind !== 'block')
      .map((id) => mutants[id].replacement)
      .sort();
  };
  t.strictSame(infected('(a, b) => a < b', 1, 2), ['a >= b', 'false']);
  t.strictSame(infected('(a, b) => a < b', 2, 2), ['a <= b', 'a >= b', 'true']);
  t.strictSame(infected('(a, b) => a + b', 1, 0), []);
  t.strictSame(infected('(a, b) => a + b', 1, 1), ['a - b']);
  t.strictSame(infected('(a) => a === "x"', 'y'), ['a !== "x"', 'true']);
  t.strictSame(infected('(a) => a?.trim()', 'y'), []);
  t.strictSame(infected('(a) => a.toLowerCase()', 'y'), ['a.toUpperCase()', 'a.valueOf()']);
  t.strictSame(infected('(a) => /^\\d+$/.test(a)', 'x1'), ['/\\d+$/']);
  t.strictSame(infected('(a) => /^\\d+$/.test(a)', '12'), ['/^\\D+$/', '/^\\d$/']);
});
