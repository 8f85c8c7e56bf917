import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import t from 'tap';
import { instrument } from '../../../sandbox/instrument/instrument.js';
import { createProbes } from '../../../sandbox/probes/probes.js';
import { evaluate, instrumented, sourceFile } from '../../support/instrumented.js';

/** Describes the targets of `code` by the source that they start with. */
function layout(code) {
  const { targets } = instrument([sourceFile(code)]);
  const name = (id) => {
    const { kind, offset, end, opposite } = targets[id];
    const text = code.slice(offset, end.column);
    return kind === 'condition' ? `${opposite > id ? '' : 'not '}${text}` : kind;
  };
  const guard = (part) =>
    typeof part === 'number'
      ? name(part)
      : Object.fromEntries(Object.entries(part).map(([key, parts]) => [key, parts.map(guard)]));
  const parentOf = (text) =>
    targets.find(({ kind, offset }) => kind === 'statement' && offset === code.indexOf(text)).parent;
  return (text) => guard(targets[parentOf(text)].guard ?? parentOf(text));
}

t.test('control dependence follows early exits', async (t) => {
  const leadsTo = layout(
    'function f(a, b) { start(); if (a < 1 || !b) return; rest(); while (a--) { if (b) continue; body(); } end(); ' +
      'switch (a) { case 1: case 2: small(); break; default: other(); } }',
  );
  t.equal(leadsTo('start()'), 'function');
  t.strictSame(leadsTo('return'), { any: ['a < 1', 'not b'] });
  t.strictSame(leadsTo('rest()'), { all: ['not a < 1', 'b'] });
  t.equal(leadsTo('if (b)'), 'a--');
  t.equal(leadsTo('body()'), 'not b');
  t.strictSame(leadsTo('end()'), leadsTo('rest()'));
  t.match(leadsTo('small()'), { any: [/^case 1/, /^case 2/] });
  t.match(leadsTo('other()'), { all: [/^not case 1/, /^not case 2/] });
});

t.test('what the compiler added has no targets and no mutants', async (t) => {
  const helper = 'var helper = (a) => a ? a + 1 : "none";';
  const file = sourceFile(`${helper} module.exports = helper;`);
  const subject = instrument([
    { ...file, locate: (offset) => (offset < helper.length ? undefined : file.locate(offset)) },
  ]);
  t.match(subject.targets, { length: 1, 0: { offset: helper.length + 1 } });
  t.strictSame(subject.mutants(), []);
  t.equal(subject.code('subject.js', 'plain'), file.code);
  t.throws(() => subject.code('other.js', 'plain'), /not a file of the subject/);
});

t.test('a hoisted function can be called through an import cycle', async (t) => {
  const sources = {
    'a.mjs':
      '#!/usr/bin/env node\nexport { early } from "./b.mjs"\nexport function twice(n = 1) { return n < 5 ? 2 * n : 0 }\nexport default () => 1',
    'b.mjs': 'import { twice } from "./a.mjs"\nexport const early = twice(2)',
  };
  const subject = instrument(Object.entries(sources).map(([path, code]) => ({ ...sourceFile(code, 'module'), path })));
  const root = t.testdir({ coverage: {}, mutation: {} });
  globalThis.__fossick = createProbes({ targets: subject.targets.length, mutants: subject.mutants().length }).runtime;
  t.teardown(() => delete globalThis.__fossick);
  for (const build of ['coverage', 'mutation']) {
    for (const name of Object.keys(sources)) writeFileSync(path.join(root, build, name), subject.code(name, build));
    const loaded = await import(pathToFileURL(path.join(root, build, 'a.mjs')));
    t.strictSame([loaded.early, loaded.default.name], [4, 'default']);
  }
});

t.test('the output grows in step with the input', async (t) => {
  for (const operator of ['&&', '+', '+=']) {
    const size = (length) =>
      instrumented(`module.exports = (a) => ${Array(length).fill('a').join(` ${operator} `)}`, 'mutation').output
        .length;
    t.ok(size(100) < 2.3 * size(50), operator);
  }
});

t.test('a real parser gives the same trees when it is instrumented', async (t) => {
  const resolve = createRequire(import.meta.url).resolve;
  const code = readFileSync(resolve('acorn'), 'utf8');
  const input = readFileSync(resolve('denque'), 'utf8');
  const tree = ({ parse }) => JSON.stringify(parse(input, { ecmaVersion: 'latest' }));
  const expected = tree(evaluate(code));
  for (const build of ['coverage', 'mutation']) t.ok(tree(instrumented(code, build).load()) === expected, build);
});

t.test('corners of the syntax keep their meaning', async (t) => {
  const expressions = [
    '(() => { class A { m() { return this.v } } class B extends A { v = 2; m() { super.w ??= 1; return super.m?.() + this.w } } return new B().m() })()',
    '(() => { const o = { m() { return this === o } }; return [(o?.m)(), (o?.m)?.(), o?.m?.()] })()',
    '(() => { class A { #p = 1; static has(o) { return #p in o && o.#p++ < 2 && (o.#p += 2) } } return A.has(new A()) })()',
    '(function (a) { a = 2; return arguments[0] })(1)',
    '(() => { with ({ a: 1 }) return a < 2 })()',
    '(() => { const x = 3; return eval("x") })()',
    '(() => { if (1) function f() { return 1 }\n block: { break block } return f() })()',
    '(() => { for (var i = ("a" in {}) ? 0 : 1, f = () => i; i < 2; i++); return [f(), f.name] })()',
    '(() => { const { __proto__: p = 1 } = {}, __proto__ = () => 1, _$r = 2, _$1 = 3; return [__proto__.name, _$r < _$1] })()',
    '(({ a }, { b },) => a + b)({ a: 1 }, { b: 2 })',
    '(() => { const o = { set s({ a }) { this.a = a } }; o.s = { a: 1 }; return o.a })()',
    '(() => { class A { static x = (1 < 2) + 1; static { A.y = A.x > 1 ? "y" : "n" } "quoted"() {} } return A.y })()',
    '(() => { switch (1) { case 0: let a; case 1: function f() { return 2 } default: return f() } })()',
    '(() => { const ns = { C: class { v = 1 } }; return new ns.C().v - -1 + +"2" })()',
    'String.raw`a\\n` + "b" /* => */ . toUpperCase /* ( */ ()',
    Array(1000).fill('"x"').join(' + '),
  ];
  for (const expression of expressions) {
    const code = `module.exports = () => ${expression}`;
    const results = ['coverage', 'mutation'].map((build) => instrumented(code, build).load()());
    t.strictSame(results, Array(2).fill(evaluate(code)()), expression.slice(0, 60));
  }
});
