import t from 'tap';
import { graderOf } from '../../../engine/mutation/grader.js';
import { on, sessionOn } from '../../support/plain-world.js';
import { equals, testCase } from '../../support/test-cases.js';

const code = "const LABEL = 'adult';\nexports.group = (age) => (age >= 18 ? LABEL : 'minor');";
const { search, examiner, runner, mutants } = await sessionOn(code, 'mutation');
const boundary = mutants.findIndex(({ replacement }) => replacement === 'age > 18');
const label = mutants.findIndex(({ start }) => start.line === 1);
const graderFor = (age) =>
  graderOf(search, examiner, runner, [testCase([on.call('group', age)], [equals(0, 'adult')])]);

t.test('only a test on the boundary kills the mutant that moves it', async (t) => {
  t.notOk(graderFor(30)({ mutant: boundary, atLoad: false }));
  t.ok(graderFor(18)({ mutant: boundary, atLoad: false }));
});

t.test('a mutant of a constant shows only in modules that loaded with it', async (t) => {
  t.notOk(graderFor(30)({ mutant: label, atLoad: false }));
  t.ok(graderFor(30)({ mutant: label, atLoad: true }));
});

t.test('a mutant that made the watchdog step in is not run again', async (t) => {
  runner.benched.add(boundary);
  t.notOk(graderFor(18)({ mutant: boundary, atLoad: false }));
});
