import fc from 'fast-check';
import t from 'tap';
import { explainBranch } from '../../analyzers/constraints/explain.js';
import { distributionOf } from '../../analyzers/constraints/metrics.js';
import { MAX_PATHS, profileConstraints } from '../../analyzers/constraints/profile.js';
import { factsOf, functionNamed, sourcesOf } from './sources.js';

const profileOf = async (codes) => profileConstraints(sourcesOf(codes), await factsOf(codes));
const functionOf = async (code) => functionNamed(await profileOf({ 'index.js': code }), 'f');
const sequencesOf = ({ paths }) => paths.map(({ constraints }) => constraints.join(' ∧ '));
const nonZero = (metrics) => Object.fromEntries(Object.entries(metrics).filter(([, count]) => count > 0));

t.test('splits compound conditions and substitutes assignments', async (t) => {
  const f = await functionOf('function f(a, b) { let c = a + 1; c *= 2; if (c > 9 && !b) return 1; return 0; }');
  t.strictSame([f.blocks.length, f.edges.length], [4, 4]);
  t.strictSame(sequencesOf(f).sort(), ['((a + 1) * 2) <= 9', '((a + 1) * 2) > 9 ∧ !b', '((a + 1) * 2) > 9 ∧ b']);
  // Four elements on one path and six on two.
  t.match(f.metrics, { constraints: 5 / 3, elements: 16 / 3, constants: 11 / 3, variables: 5 / 3 });
});

t.test("counts as CP4SE does on its example's ninth path", async (t) => {
  const { paths } = await functionOf(`function f(sites, labels) {
    if (sites === null) return null;
    const iterator = labels.getLocations();
    let found = null;
    while (iterator.hasNext()) found = iterator.next();
    if (found !== null) return found;
  }`);
  const ninth = paths.find(({ constraints }) => /^sites !== null,!.*hasNext\(\),null === null$/.test(constraints));
  t.match(ninth.metrics, { constraints: 3, elements: 8, constants: 4, variables: 2, calls: 2, nulls: 3 });
});

t.test('counts each sort of element', async (t) => {
  const profile = await profileOf({
    'other.js': 'exports.rate = () => 2;',
    'index.js': `const { rate } = require('./other');
      class A {
        name() { return 'a'; }
        f(list, text) { if (this.name() + rate() + Math.sqrt(list.pop()) + 0.5 + text.trim() + this.x.y === null) return; }
      }`,
  });
  t.strictSame(nonZero(functionNamed(profile, 'f').paths[0].metrics), {
    constraints: 1,
    elements: 10,
    constants: 2,
    variables: 3,
    calls: 5,
    innerCalls: 1,
    interCalls: 1,
    externalCalls: 3,
    integers: 1,
    floats: 2,
    nulls: 1,
    strings: 3,
    arrays: 1,
    unknown: 2,
  });
  t.match(profile.summary, { functions: 3, constrained: 1, prevalence: { calls: { functions: 1, share: 0.5 } } });
});

t.test('loops, switches, defaults and exceptions', async (t) => {
  const loops = await functionOf('function f(n) { for (let i = 0; i < n; i++) for (const x of n) {} while (n) n--; }');
  t.match(loops, { loops: 3, innerLoops: 1 });
  t.ok(sequencesOf(loops).includes('0 < n ∧ n has more'));
  const cases = await functionOf('function f(k = 2) { switch (k) { case 1: return; default: throw k; } }');
  t.strictSame(sequencesOf(cases).sort(), [
    'k !== undefined ∧ k !== 1',
    'k !== undefined ∧ k === 1',
    'k === undefined',
  ]);
  const caught = await functionOf('function f(s) { try { return JSON.parse(s); } catch { return null; } }');
  t.strictSame(sequencesOf(caught).sort(), ['', 'an exception is thrown']);
  t.equal(caught.metrics.exceptions, 0.5);
});

t.test('says when it was cut', async (t) => {
  const wide = await functionOf(`function f(a) { ${'if (a > 1) a++;'.repeat(300)} }`);
  t.match(wide, { pathCount: 301, cut: ['paths'] });
  t.ok(wide.paths.length <= MAX_PATHS);
  const deep = await functionOf(`function f(a) { ${'a = a * a;'.repeat(60)} if (a) return; }`);
  t.strictSame(deep.cut, ['substitution']);
});

t.test('the paths cover every edge of any function', async (t) => {
  const { statement } = fc.letrec((tie) => {
    const nested = (write) => fc.tuple(tie('statement'), tie('statement')).map(([a, b]) => write(a, b));
    return {
      statement: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom('a++;', 'return a ? b : a ?? b;', 'throw a;', 'break out;', 'continue out;', ''),
        nested((a, b) => `${a} ${b}`),
        nested((a, b) => `if (a || !b) { ${a} } else { ${b} }`),
        nested((a, b) => `do { ${a} } while (a && b); ${b}`),
        nested((a, b) => `switch (a) { case 1: ${a} default: ${b} case 2: break; }`),
        nested((a, b) => `try { ${a} } catch (e) { ${b} } finally { b--; }`),
      ),
    };
  });
  const covers = fc.asyncProperty(statement, async (body) => {
    const { edges, paths, cut } = await functionOf(`function f(a, b) { out: while (b) { ${body} } }`);
    const taken = new Set(paths.flatMap(({ blocks }) => blocks.slice(1).map((to, i) => `${blocks[i]} ${to}`)));
    return cut.length === 0 && edges.every(({ from, to }) => taken.has(`${from} ${to}`));
  });
  await t.resolves(fc.assert(covers, { seed: 1, numRuns: 100 }));
});

t.test('distribution', async (t) => {
  t.strictSame(distributionOf([1, 1, 2, 2, 2, 4, 4, 4, 5, 15]), {
    mean: 4,
    trimmed: 3,
    standardDeviation: Math.sqrt(152 / 9),
    median: 3,
    medianAbsoluteDeviation: 1.4826,
    min: 1,
    max: 15,
  });
});

/** Explains the branch that follows a comment. */
async function explainerOf(code) {
  const [file] = sourcesOf({ 'index.js': code });
  const facts = await factsOf(code);
  return (mark) => explainBranch(file, code.indexOf(`/*${mark}*/`) + mark.length + 4, facts);
}

t.test('explains a branch', async (t) => {
  const code = `const fs = require('fs');
    class Tank {
      fill() { this.level++; }
      check(text, options, limit = /*omitted*/5) {
        if (this.level > 100) /*state*/return;
        const match = /^v\\d+$/.exec(text);
        if (match) /*pattern*/return;
        if (process.env.DEBUG) /*environment*/return;
        if (fs.existsSync(text)) /*dependency*/return;
        if (typeof text === 'number') /*type*/return;
        if (this.accepts(text)) /*call*/return;
        switch (options.mode) { /*case*/case 'fast': return; }
        /*else*/if (limit < 3) return;
        return /*first*/options.quiet || /*or*/text;
      }
    }`;
  const at = await explainerOf(code);
  t.strictSame(at('state'), {
    condition: 'this.level > 100',
    constraint: 'state',
    advice: 'It depends on this.level, which fill can change: build an object that makes it true.',
  });
  t.match(at('pattern'), { constraint: 'pattern', advice: '/^v\\d+$/' });
  t.match(at('environment'), { constraint: 'environment', advice: 'process.env.DEBUG' });
  t.match(at('dependency'), { constraint: 'dependency', advice: 'fs.existsSync' });
  t.match(at('type'), { constraint: 'type' });
  t.match(at('call'), { constraint: 'call', advice: 'this.accepts' });
  t.match(at('case'), { constraint: 'string', condition: "options.mode === 'fast'" });
  t.match(at('else'), { constraint: 'numeric', condition: 'limit >= 3' });
  t.match(at('or'), { constraint: 'presence', condition: '!options.quiet' });
  t.match(at('first'), { condition: 'limit >= 3', advice: 'input to check (limit)' }, 'behind an early return');
  t.match(at('omitted'), { advice: 'Call check without limit.' });
  t.equal(at('none'), undefined);
});

t.test('an explanation is not misled by names or aliases', async (t) => {
  const at =
    await explainerOf(`const root = globalThis, has = root.Object.prototype.hasOwnProperty, tag = root.Symbol.iterator;
    class Range { test() {} }
    function pick(list, other, key) {
      const head = list[0], size = list.length, range = new Range(other);
      const first = /*start*/head || 0;
      if (range.test(key)) /*own*/return;
      if (has.call(list, key)) /*borrowed*/return;
      if (other[tag]) /*alias*/return;
      if (head === undefined) /*local*/return;
      if (other.async === false) /*flag*/return;
      if (size !== other.size) /*size*/return;
      if (other === key) /*same*/return;
    }`);
  const kinds = {
    start: 'reach',
    own: 'call',
    borrowed: 'presence',
    alias: 'presence',
    flag: 'presence',
    size: 'numeric',
    same: 'equality',
  };
  for (const [mark, kind] of Object.entries(kinds)) t.equal(at(mark).constraint, kind, mark);
  t.equal(at('local').advice, 'Supply input to pick (list) that makes it true. Here head is list[0].');
});
