import { readFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { grownBudget } from '../../../runs/learn/learn.js';
import { fossickJson } from '../../support/competition.js';
import { writeTree } from '../../support/file-tree.js';
import { CODE, generateIn, TILL } from '../../support/own-tests.js';

const LONG = { timeout: 240_000 };
const HEAD = `const { test, beforeEach } = require('node:test');
const assert = require('node:assert');
const subject = require('../index.js');\n`;
const OWN = `${HEAD}let till;
beforeEach(() => { till = new subject.Till('${CODE}'); });
test('sells', () => { assert.equal(till.add(2), 'sale'); assert.equal(till.total, 2); });
test('is shut', () => assert.throws(() => new subject.Till('no').add(1)));
test('is wrong about refunds', () => assert.equal(till.add(-1), 'sale'));`;
const project = (t, files) => writeTree(t, { 'package.json': { name: 'till' }, ...files });
const till = (t, more) => project(t, { 'index.js': `${TILL}exports.Till = Till;`, 'test/till.test.js': OWN, ...more });

t.test('only what their passing tests miss is written, from the objects that they built', LONG, async (t) => {
  const root = till(t, {
    'test/service.test.js': `${HEAD}test('needs a program', () => require('node:child_process').execSync('git --version'));`,
  });
  const { status, report, text, output } = generateIn(root, '--min-coverage', '100');
  t.equal(status, 0, 'the coverage of both counts');
  t.match(report.ownTests, { files: 2, passed: 2, failed: 2, coverage: { branches: { covered: 3, total: 4 } } });
  t.match(report.ownTests.passedOver, [{ file: 'test/service.test.js', reason: /git/ }]);
  t.match(text, new RegExp(`${CODE}[^]*'refund'`), 'a failing test covers nothing');
  t.match(text, /the till is shut/, 'a call is no proof of an assertion');
  const written = report.suite.files.flatMap(({ tests }) => tests).length;
  t.equal(report.ownTests.additions.filter(({ covers, kills }) => covers.length + kills.length > 0).length, written);
  t.ok(report.mutation.own.killed > 5 && report.mutation.killed > report.mutation.own.killed);
  t.match(output, /yours .*75.0%.*\n.*with ours .*100/);

  const again = generateIn(root, '--standalone');
  t.notMatch(again.output, /Running the project's own tests/, 'they are paid for once');
  t.notOk(again.report.ownTests);
  t.match(again.text, /'sale'/, 'a whole suite repeats what theirs do');
});

t.test('a suite that misses nothing is a success', LONG, async (t) => {
  const root = project(t, {
    'index.js': 'exports.twice = (n) => n * 2;',
    'test/twice.test.js': `${HEAD}test('twice', () => assert.equal(subject.twice(4), 8));`,
  });
  const { status, output, text } = generateIn(root, '--min-coverage', '100');
  t.match({ status, output }, { status: 0, output: /Your tests miss nothing that I could find/ });
  t.equal(text, '');
});

t.test('fixtures are inputs, and secrets are not', LONG, async (t) => {
  const [ignored, inline] = ['q7Zk93LmX2pV8rT4wY6b', 'h5Jd82NsK1cF7gB3xM9z'];
  const root = project(t, {
    '.gitignore': 'local.json\n',
    'index.js': `${TILL}exports.opens = (code) => (new Till(code).isOpen ? 'open' : 'shut');`,
    'local.json': { word: ignored },
    'test/codes/first.txt': CODE,
    'test/opens.test.js': `${HEAD}const apiKey = '${inline}';
      test('reads', () => assert.ok(require('node:fs').readFileSync(__dirname + '/codes/first.txt')));
      test('shut', () => { for (const code of [require('../local.json').word, apiKey]) assert.ok(subject.opens(code)); });`,
  });
  const { text, report } = generateIn(root);
  t.match(text, CODE);
  const stored = readFileSync(path.join(root, 'report/own-tests.json'), 'utf8');
  t.match(stored, '"args":["');
  t.notMatch(text + stored + JSON.stringify(report), new RegExp(`${ignored}|${inline}`));
});

t.test('a file that hangs takes only a share of the budget', LONG, async (t) => {
  const root = till(t, { 'test/a-hang.test.js': `${HEAD}test('spins', () => { for (;;); });` });
  const { report } = generateIn(root, '--budget', '8s');
  t.match(report.ownTests.passedOver[0], { file: 'test/a-hang.test.js', reason: /did not end|ran out/ });
});

t.test('score names the lines and the mutants that a suite misses', LONG, async (t) => {
  const root = till(t, { 'test/till.test.js': OWN.replace(/test\('is wrong.*/, '') });
  const { uncovered, survivors, parts } = fossickJson(root, ['score']);
  t.same(uncovered, { 'index.js': [8, 13] });
  const originals = survivors.map(({ original }) => original);
  t.ok(originals.includes("'the till is shut'") && originals.includes("'refund'") && !originals.includes("'sale'"));
  const { covered, total } = parts[0].measures.mutants;
  t.equal(covered + survivors.length, total);
});

t.test('slow tests take nothing from a default budget, and lengthen it within a bound', async (t) => {
  const left = (testsMs) => grownBudget(20_000, testsMs) - testsMs;
  t.same([2000, 35_000, 90_000].map(left), [20_000, 35_000, 40_000]);
});
