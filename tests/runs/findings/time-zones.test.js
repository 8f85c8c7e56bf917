import { writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { readFindings } from '../../../runs/findings/store.js';
import { inEveryZone } from '../../../runs/findings/time-zones.js';
import { writeFindings } from '../../../runs/findings/write.js';
import { openSubject } from '../../../sandbox/open-subject.js';
import { statementsOn, testCase } from '../../support/test-cases.js';
import { runNode, testProject } from '../../support/test-project.js';

// Sunday is day 0, which has no name.
const BUGGY = `const NAMES = { 1: 'Mon', 2: 'Tue', 3: 'Wed', 4: 'Thu', 5: 'Fri', 6: 'Sat', 7: 'Sun' };
  exports.shout = (date) => NAMES[new Date(date).getDay()].toUpperCase();
  exports.name = (day) => NAMES[day].toUpperCase();`;

function findingOf(name, input, cause) {
  const { sequence, steps } = testCase([statementsOn('days.js').call(name, input)], []);
  const demand = { kind: 'survives', phrase: 'Cannot read properties' };
  const account = { expected: 'an answer', actual: 'a TypeError', confidence: 1, cost: 1 };
  return { kind: 'internal error', cause, operation: name, sequence, steps, demand, ...account };
}

t.test('the test of a finding fails on the bug and passes on the fix, in any time zone', async (t) => {
  const project = testProject(t, { 'days.js': BUGGY });
  const prepared = { project, subject: await openSubject(project) };
  const found = [
    findingOf('name', 0, 'number'),
    findingOf('shout', { kind: 'date', time: Date.parse('2024-01-14') }, 'date'),
    findingOf('shout', '2024-01-14', 'text'),
  ];
  const findings = await inEveryZone(prepared, found, 60_000);
  t.strictSame(findings, [found[0], { ...found[1], localTime: true }, { ...found[2], utc: true }]);

  const reportDir = path.join(project.root, 'report');
  const reported = await writeFindings(prepared, findings, reportDir);
  t.match(await readFindings(reportDir), [{}, { localTime: true }, { utc: true }]);
  const statuses = () =>
    reported.map(({ file }) => runNode(project, [path.join(reportDir, file)], { TZ: 'America/Los_Angeles' }).status);
  t.same(statuses(), [1, 1, 1]);
  writeFileSync(path.join(project.root, 'days.js'), BUGGY.replace('7:', '0:'));
  t.same(statuses(), [0, 0, 0]);
});
