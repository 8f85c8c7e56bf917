import t from 'tap';
import { watchState } from '../../../sandbox/state/module-state.js';
import { instrumented } from '../../support/instrumented.js';

function watched(code, rootOf = (exports) => exports) {
  const { load, collectScopes } = instrumented(code);
  let exports;
  const scopes = collectScopes(() => {
    exports = load();
  });
  return { exports, ...watchState([rootOf(exports)], scopes) };
}

/** Each is a declaration, a change and a reading. */
const STATE = [
  ['let n = 0', 'n++', 'n'],
  ['var late', 'late = {}', 'late'],
  ['const o = { a: 1, b: { c: 2 } }', 'o.b.c++', 'o'],
  ['const o = { a: 1, b: 2 }', 'delete o.a; o.z = 0; o.a = 1', 'Object.entries(o)'],
  ['const list = [1, [2], undefined]', 'list[1].push(3); list.shift()', 'list'],
  ['const map = new Map([[1, { a: 1 }], [2, 2]])', 'map.get(1).a++; map.delete(2); map.set(3, 3)', '[...map]'],
  ['const set = new Set([1, 2])', 'set.delete(1); set.add(1)', '[...set]'],
  ['const bytes = new Uint16Array(3)', 'bytes[2] = 300', '[...bytes]'],
  ['const date = new Date(0)', 'date.setTime(5)', '+date'],
  ['function Big() {} Big.DP = 20', 'Big.DP = 2', 'Big.DP'],
  ['function A() {} const a = new A()', 'Object.getPrototypeOf(a).extra = 1', 'a.extra'],
  ['const next = (() => { let id = 0; return (step) => (id += step) })()', 'next(1)', 'next(0)'],
  ['var next; { let id = 0; next = (step) => (id += step) }', 'next(1)', 'next(0)'],
  ['class A { static #n = 0; static add(k) { return (A.#n += k) } }', 'A.add(1)', 'A.add(0)'],
  ['const a = new (class { #all = []; add(...k) { return this.#all.push(...k) } })()', 'a.add(1)', 'a.add()'],
];

for (const [declaration, change, reading] of STATE) {
  t.test(`${declaration}; ${change}`, async (t) => {
    const { exports, restore } = watched(
      `(function () { ${declaration}; module.exports = { change() { ${change} }, read: () => JSON.stringify([${reading}]) } })()`,
    );
    const before = exports.read();
    t.notOk(restore(true));
    exports.change();
    t.not(exports.read(), before);
    t.notOk(restore(false), 'the quick way knows nothing yet');
    t.ok(restore(true));
    t.equal(exports.read(), before);
    exports.change();
    t.ok(restore(false));
    t.equal(exports.read(), before);
    t.notOk(restore(true));
  });
}

t.test('a pattern is rewound silently', async (t) => {
  const { exports, restore, patterns } = watched(
    'const all = { word: /a/g }; module.exports = (s) => all.word.test(s)',
  );
  t.ok(exports('a'));
  t.notOk(restore(false));
  t.ok(exports('a'));
  t.strictSame(patterns().map(String), ['/a/g']);
});

t.test("none of the subject's code runs, and built-ins are left alone", async (t) => {
  const { restore } = watched(`
    const fail = () => { throw new Error('ran') };
    const held = [Math, globalThis, Array.prototype, new Proxy({}, { ownKeys: fail }), Object.create(Map.prototype), class extends RegExp {}];
    module.exports = { get lazy() { return fail() }, read: () => held };
    (function () { module.exports.early = () => never; return; let never })()`);
  globalThis.added = Math.added = 1;
  t.teardown(() => delete globalThis.added && delete Math.added);
  t.notOk(restore(true));
  t.equal(Math.added, 1);
});

t.test("an ES module's namespace leads to what it exports", async (t) => {
  const namespaceOf = (value) => ({
    [Symbol.toStringTag]: 'Module',
    get default() {
      return value;
    },
  });
  const { exports, restore } = watched('module.exports = { level: 1 }', namespaceOf);
  exports.level = 2;
  t.ok(restore(true));
  t.equal(exports.level, 1);
});
