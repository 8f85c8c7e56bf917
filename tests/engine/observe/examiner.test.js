import t from 'tap';
import { STATEMENTS } from '../../../engine/observe/examiner.js';
import { on, sessionOn } from '../../support/plain-world.js';
import { equals } from '../../support/test-cases.js';

const { examiner } = await sessionOn(`
  exports.Counter = class { count = 0; add(step) { this.count += step; return 'added'; } };
  exports.check = (size) => { if (size < 0) throw new RangeError('negative'); return size.toFixed(1); };`);
const adding = [on.construct('Counter'), on.method(0, 'Counter#add', 3)];

t.test('a call is observed by its result and by what it did to its receiver', async (t) => {
  const examined = examiner.examine(adding);
  const text = JSON.stringify(examined.assertions);
  t.match(text, '"value":"added"');
  t.match(text, /"count"\W+(expected\W+kind\W+equal\W+value\W+)?3/);
  t.strictSame(examiner.failures(examined, 1000, true), []);
});

t.test('an error that is meant is described, and an accident is no test', async (t) => {
  t.has(examiner.examine([on.call('check', -1)]).throws, { global: 'RangeError', message: 'negative' });
  t.equal(examiner.examine([on.call('check', 'text')]), undefined);
});

t.test('a claim fails by the index of each wrong assertion, or as a whole if the calls end otherwise', async (t) => {
  const assertions = [equals(0, 4, 'count'), equals(1, 'added'), equals(1, 'other')];
  t.strictSame(examiner.failures({ sequence: adding, assertions }, 1000, true), [0, 2]);
  t.strictSame(examiner.failures({ sequence: adding, assertions }, 1000, false), [0]);
  t.strictSame(examiner.failures({ sequence: [on.call('check', -1)], assertions: [] }, 1000, true), [STATEMENTS]);
});
