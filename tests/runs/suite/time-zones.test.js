import path from 'node:path';
import t from 'tap';
import { equals, statementsOn, testCase } from '../../support/test-cases.js';
import { confirm, MODULES, runNode, testProject, write } from '../../support/test-project.js';

const SOURCE = `exports.weekday = (date) => date.getDay();
  exports.startOfDay = (date) => new Date(date.getFullYear(), date.getMonth(), date.getDate());
  exports.hour = () => new Date().getHours();
  exports.iso = (date) => date.toISOString();
  exports.dayOf = (text) => new Date(text).getDate();
  exports.count = (number) => number.toLocaleString();`;

const { call } = statementsOn('days.js');
const date = (text) => ({ kind: 'date', time: Date.parse(text) });
const TESTS = [
  testCase([call('weekday', date('2024-01-15'))], [equals(0, 1)]),
  testCase([call('startOfDay', date('2021-06-30T12:30:45Z'))], [equals(0, date('2021-06-30'))]),
  testCase([call('hour')], [equals(0, 12)], { effects: ['clock'] }),
  testCase([call('iso', date('2024-01-15'))], [equals(0, '2024-01-15T00:00:00.000Z')]),
  // The first is another day only west of UTC, and the second only at the extreme offsets.
  testCase([call('dayOf', '2024-01-15')], [equals(0, 15)]),
  testCase([call('dayOf', '2024-01-15T10:10Z')], [equals(0, 15)]),
  testCase([call('count', 5)], [equals(0, '5')]),
];
const formOf = (test) => (!test ? 'dropped' : test.localTime ? 'local' : test.utc ? 'pinned' : 'plain');

const RUNNERS = {
  node: { args: ['--test', 'generated'], zoned: 'pinned' },
  jest: { args: [path.join(MODULES, 'jest/bin/jest.js')], zoned: 'pinned' },
  vitest: { args: [path.join(MODULES, 'vitest/vitest.mjs'), 'run', '--pool=threads'], zoned: 'dropped' },
};

for (const [framework, { args, zoned }] of Object.entries(RUNNERS)) {
  t.test(`under ${framework}, tests of dates pass in other time zones and locales`, async (t) => {
    const layout = framework === 'vitest' ? { framework, format: 'module', suffix: '.test.mjs' } : { framework };
    const project = testProject(t, { 'days.js': SOURCE }, layout);
    const confirmed = await confirm(project, TESTS);
    t.same(confirmed.map(formOf), ['local', 'local', 'local', 'plain', zoned, zoned, 'dropped']);

    const { texts } = await write(project, confirmed.filter(Boolean));
    t.match(texts[0], 'weekday(new Date(2024, 0, 15))');
    t.match(texts[0], 'returns 2021-06-30 for 2021-06-30 12:30:45');
    for (const TZ of ['America/Los_Angeles', 'Pacific/Auckland']) {
      const { status, output } = runNode(project, args, { TZ, LC_ALL: 'fa_IR.UTF-8' });
      t.equal(status, 0, TZ, { output });
    }
  });
}

t.test('when time is short, what passes everywhere is kept, and no other form is tried', async (t) => {
  const confirmed = await confirm(testProject(t, { 'days.js': SOURCE }), TESTS.slice(2, 5), { repeatUntil: 0 });
  t.same(confirmed.map(formOf), ['dropped', 'plain', 'dropped']);
});

t.test('the zone is not pinned where jest runs tests in threads', async (t) => {
  const files = { 'days.js': SOURCE, 'jest.config.js': 'module.exports = { workerThreads: true };' };
  const confirmed = await confirm(testProject(t, files, { framework: 'jest' }), [TESTS[0], TESTS[4]]);
  t.same(confirmed.map(formOf), ['local', 'dropped']);
});
