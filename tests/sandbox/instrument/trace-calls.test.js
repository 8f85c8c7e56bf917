import { runInNewContext } from 'node:vm';
import t from 'tap';
import { CallLog } from '../../../runs/score/child/call-log.js';
import { compile } from '../../../sandbox/compile/compile.js';
import { instrument } from '../../../sandbox/instrument/instrument.js';
import { traceCalls } from '../../../sandbox/instrument/trace-calls.js';
import { createProbes } from '../../../sandbox/probes/probes.js';

/** The exports of `text` in another realm, and the calls from outside so far, as `name(arguments)`. */
function traced(text) {
  const builds = instrument([{ ...compile('/a.cjs', text, () => ({})), path: 'a.cjs', imports: new Map() }]);
  const { runtime } = createProbes({ targets: builds.targets.length, mutants: builds.mutants().length });
  const calls = new CallLog('/nowhere', true);
  const exports = {};
  runInNewContext(traceCalls(builds.code('a.cjs', 'mutation'), 'commonjs'), {
    exports,
    __fossick: Object.assign(runtime, { calls }),
  });
  return { exports, seen: () => calls.take().map((call) => ({ ...call, name: builds.targets[call.fn].name })) };
}

t.test('only calls from outside are recorded, after a throw and an await too', async (t) => {
  const { exports, seen } = traced(`
    function inner(n) { var n = n || 1; if (n < 0) throw new Error('no'); return n }
    exports.plain = function plain(n) { return inner(n) };
    exports.later = async function later(n) { return inner(await n) + await inner(n) };`);
  t.equal(exports.plain(2), 2);
  t.throws(() => exports.plain(-1));
  const pending = exports.later(3);
  exports.plain(4);
  t.equal(await pending, 6);
  t.same(
    seen().map(({ name, args }) => `${name}(${args})`),
    ['plain(2)', 'plain(-1)', 'later(3)', 'plain(4)'],
  );
});

t.test('an object is known by the call that made it', async (t) => {
  const { exports, seen } = traced(`
    class Base { constructor(n) { this.n = n } plus(other) { return this.n + other.n } }
    exports.Box = class Box extends Base { constructor(n) { super(n + 1) } };`);
  t.equal(new exports.Box(1).plus(new exports.Box(2)), 5);
  t.match(seen(), [
    { constructs: 'Box', args: [1] },
    { args: [2] },
    { receiver: 0, args: [{ kind: 'ref', index: 1 }] },
  ]);
});

t.test('arrows, generators and functions that share a name work as before', async (t) => {
  const { exports, seen } = traced(`
    exports.pick = ({ a }, ...rest) => a + rest.length;
    exports.count = function* (n) { yield n };
    exports.twice = function () { var f; function f() { return 7 } return f() };`);
  t.same([exports.pick({ a: 1 }, 'x'), ...exports.count(5), exports.twice()], [2, 5, 7]);
  t.match(seen(), [{ args: [{ kind: 'object', entries: [['a', 1]] }, 'x'] }, { args: [5] }]);
});
