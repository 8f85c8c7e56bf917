import { readFileSync } from 'node:fs';
import t from 'tap';
import { spreadOf } from '../../../runs/commands/compete/standings.js';
import { testsInTap } from '../../../runs/runners/tap-output.js';
import { ratiosOf, score2015, score2016, sum } from '../../../runs/score/formulas.js';

t.test("the 2015 formula gives GRT's published score from its published results", async (t) => {
  // Table II of "GRT at the SBST 2015 Tool Competition", by Ma and others.
  const [, ...lines] = readFileSync('tests/fixtures/competition/grt-2015.csv', 'utf8').trim().split('\n');
  const rows = lines.map((line) => line.split(',').slice(1).map(Number));
  const classes = rows.map(([, , i, b, m]) => ({ statements: i / 100, branches: b / 100, mutants: m / 100 }));
  const minutes = sum(rows.map(([generation, execution]) => generation + execution));
  t.equal(rows.length, 63);
  t.equal(score2015(classes, minutes * 60).toFixed(2), '203.73');
});

t.test('the 2016 formula', async (t) => {
  const ratios = { lines: 1, branches: 0.5, mutants: 0.25 };
  const suite = { files: 4, tests: 10, broken: [], flaky: [] };
  const score = (changes, timing = {}) =>
    score2016(ratios, { ...suite, ...changes }, { generationSeconds: 0, ...timing });
  t.equal(score({}), 3);
  t.equal(score({ revealsFault: true }), 7);
  t.equal(score({}, { generationSeconds: 5, budgetSeconds: 10 }), 3, 'ending early earns nothing');
  t.equal(score({ flaky: Array(5), broken: Array(1) }, { generationSeconds: 20, budgetSeconds: 10 }), 1.5 - 0.75);
  t.equal(score({ tests: 0, broken: Array(4) }), -2);
  t.equal(score({ tests: 0, files: 0 }), 0);
});

t.test('code with no branch gets those points only if it is run', async (t) => {
  const none = { covered: 0, total: 0 };
  const branchesWith = (statements) =>
    ratiosOf({ statements, lines: statements, branches: none, functions: none }).branches;
  t.same([branchesWith({ covered: 1, total: 2 }), branchesWith({ covered: 0, total: 2 })], [1, 0]);
});

t.test('medians and spread', async (t) => {
  t.same(spreadOf([10, 2, 3]), { median: 3, least: 2, most: 10 });
  t.same(spreadOf([4, 1, 2, 3]), { median: 2.5, least: 1, most: 4 });
});

t.test('TAP: skipped tests and quoted output are not tests, and a failing hook is', async (t) => {
  const output = `TAP version 13
    ok 1 - adds \\# one
    ok 2 - later # SKIP
not ok 1 - sums
  ---
  error: |-
    not ok 7 - quoted
  ...
ok 2 - empty
  ---
  type: 'suite'
  ...`;
  t.same(testsInTap(output, 'tests'), [
    { title: 'sums › adds # one', passed: true },
    { title: 'sums', passed: false, message: 'not ok 7 - quoted' },
  ]);
  t.same(testsInTap(output, 'assertions'), [{ title: 'sums', passed: false, message: 'not ok 7 - quoted' }]);
});
