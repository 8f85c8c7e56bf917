import t from 'tap';
import { SequenceRunner } from '../../../engine/execute/sequence-runner.js';
import { verdictOf } from '../../../engine/execute/verdict.js';
import { on, sessionOn } from '../../support/plain-world.js';
import { array, ref } from '../../support/test-cases.js';

const { search, probes } = await sessionOn(`
  exports.Stack = class { items = []; push(item) { return this.items.push(item); } get size() { return this.items.length; } };
  exports.refuse = () => { throw new TypeError('no'); };
  exports.trip = (list) => list.length;
  exports.spin = () => { for (;;) try { exports.trip([]); } catch {} };
  exports.revoke = () => { const { proxy, revoke } = Proxy.revocable({}, {}); revoke(); throw proxy; };`);
const run = (...sequence) => search.runner.run(sequence, 1000);

t.test('statements take earlier results as receivers and arguments', async (t) => {
  const push = on.method(0, 'Stack#push', ref(1));
  const { results, ended, calls } = run(on.construct('Stack'), on.value(array(7)), push, on.get(0, 'Stack#size'));
  t.strictSame({ ended, calls, size: results[3] }, { ended: 'returned', calls: 3, size: 1 });
  t.equal(results[0].items[0], results[1]);
});

t.test('a repeated call counts its first argument up', async (t) => {
  const { results } = run(on.construct('Stack'), { ...on.method(0, 'Stack#push', 5), repeat: 3 });
  t.strictSame(results[0].items, [5, 6, 7]);
});

for (const [title, statement, ended, verdict] of [
  ['an error that the code means', on.call('refuse'), 'threw', 'sound'],
  ["the JavaScript engine's error", on.call('trip'), 'threw', 'tripped'],
  ['a loop that catches everything', on.call('spin'), 'exhausted', 'invalid'],
  ['an export that is gone', on.call('absent'), 'broken', 'invalid'],
  ['a revoked proxy that is thrown', on.call('revoke'), 'broken', 'invalid'],
]) {
  t.test(`${title} is ${verdict}`, async (t) => {
    const execution = run(statement, on.call('trip', array()));
    t.strictSame([execution.ended, execution.at, verdictOf(execution, probes)], [ended, 0, verdict]);
  });
}

t.test('a slow call that no probe sees is charged by the clock, but only in a timed run', async (t) => {
  const { world } = (await sessionOn('exports.hash = (text) => text;')).search;
  const effortOf = (msPerCall, isTimed) => {
    let now = 0;
    const counts = { calls: 0, effort: 0 };
    const realTime = () => (now += msPerCall);
    new SequenceRunner({ ...world, realTime }, counts, isTimed).run([on.call('hash', 'a')], 1000);
    return counts.effort;
  };
  t.equal(effortOf(1, true), effortOf(100, false));
  t.ok(effortOf(100, true) > 100 * effortOf(1, true));
});
