import path from 'node:path';
import t from 'tap';
import { isWorse, sizesOf, traceOf } from '../../../runs/score/baseline.js';
import { SuiteCopy } from '../../../runs/score/suite-copy.js';
import { openSubject } from '../../../sandbox/open-subject.js';
import { contentsOf, fossick, fossickJson } from '../../support/competition.js';
import { linkTo, writeTree } from '../../support/file-tree.js';

const SIGN = `'use strict';
exports.sign = function (n) {
  if (n < 0) return -1;
  return 1;
};
`;

t.test("a person's suite: coverage, flaky tests, broken files and a real fault", async (t) => {
  const root = writeTree(t, {
    'new/package.json': { name: 'signs' },
    'new/index.js': SIGN,
    'new/test/helpers/shared.js': "require('node:assert').fail('not a test');",
    'new/test/broken.test.js': "require('node:test'); require('./gone');",
    'new/test/sign.test.js': `
      const { test } = require('node:test');
      const assert = require('node:assert');
      const fs = require('node:fs');
      test('positive', () => assert.equal(require('..').sign(2), 1));
      test('fails the second time', () => {
        fs.appendFileSync('runs', '.');
        assert.notEqual(fs.readFileSync('runs', 'utf8'), '..');
      });`,
    'old/index.js': SIGN.replace('return 1', 'return 0'),
  });
  const before = contentsOf(root);
  const result = fossickJson(root, [
    'score',
    'new',
    '--faulty',
    'old',
    '--mutants',
    '0',
    '--time',
    '20s',
    '--budget',
    '10s',
  ]);

  t.match(result.suite, { files: 2, tests: 2, revealsFault: true });
  t.same(result.suite.flaky, [{ file: 'new/test/sign.test.js', title: 'fails the second time', failures: 1 }]);
  t.match(result.suite.broken, [{ file: 'new/test/broken.test.js', reason: /Cannot find module '.\/gone'/ }]);
  t.match(result.parts[0].measures, {
    statements: { covered: 3, total: 4 },
    lines: { covered: 3, total: 3 },
    branches: { covered: 1, total: 2 },
  });
  t.equal(result.score2016, (1 + 2 * 0.5 + 4) * 0.5 - (1 / 2 + 1 / 2));
  t.same(contentsOf(root), before, "the user's files are untouched");
});

t.test('a plain script of an installed package: endless mutants die, and a sample says that it is one', async (t) => {
  const root = writeTree(t, {
    'package.json': {},
    'node_modules/count/package.json': { name: 'count' },
    'node_modules/count/index.js':
      'exports.up = (n) => { let i = 0; while (i !== n) i++; return i; };\nexports.unused = (a) => a + 1;',
    'check.js': "require('node:assert').equal(require('count').up(3), 3);",
  });
  const { mutants } = fossickJson(root, ['score', 'count', '--suite', 'check.js']).parts[0].measures;
  t.ok(mutants.reached > 2 && mutants.reached < mutants.total, 'only what is reached is run');
  t.match(mutants, { run: mutants.reached, covered: mutants.reached });
  t.match(fossick(root, ['score', 'count', '--suite', 'check.js', '--mutants', '1']).stdout, /estimated from 1 of the/);
});

t.test('a file that never ends is broken, and no file loading scores -2', async (t) => {
  const root = writeTree(t, { 'package.json': {}, 'index.js': SIGN, 'test.js': 'setInterval(() => {}, 1000);' });
  t.match(fossickJson(root, ['score', '--timeout', '200ms']), {
    score2016: -2,
    suite: { broken: [{ reason: /did not end/ }] },
  });
});

const BODY = "it('is one', () => assert.equal(sign(2), 1)); it.skip('later', () => {});";
const REQUIRES = "const assert = require('node:assert'); const { sign } = require('../index.js');\n";
const IMPORTS = "import assert from 'node:assert'; import { sign } from '../index.ts';\n";
const TYPED = 'export function sign(n: number): number {\n  if (n < 0) return -1;\n  return 1;\n}';

for (const [runner, entry, file, text, config] of [
  ['mocha', 'index.js', 'a.test.js', REQUIRES + BODY, { mocha: { spec: 'test/other.js' } }],
  ['jest', 'index.js', 'a.test.js', REQUIRES + BODY, { jest: { transform: {} } }],
  ['vitest', 'index.ts', 'a.test.ts', `import { it } from 'vitest'; ${IMPORTS}${BODY}`, {}],
  ['tap', 'index.js', 'a.test.js', `${REQUIRES}require('tap').test('is one', async (t) => t.equal(sign(2), 1));`, {}],
  [
    'script',
    'index.js',
    'a.test.js',
    `${REQUIRES}require('tape')('sign', async (t) => t.equal(sign(2), 1, 'is one'));`,
    {},
  ],
  ['node', 'index.ts', 'a.test.ts', `import { it } from 'node:test'; ${IMPORTS}${BODY}`, { type: 'module' }],
]) {
  t.test(`${runner} on ${entry} reports its tests, their coverage and a mutant`, async (t) => {
    const root = writeTree(t, {
      'package.json': config,
      node_modules: linkTo(path.resolve('node_modules')),
      [entry]: entry === 'index.ts' ? TYPED : SIGN,
      [`test/${file}`]: text,
      'test/other.js': "require('..').sign(-1);",
    });
    const entries = [{ module: entry, format: entry === 'index.ts' ? 'module' : 'commonjs', name: 'signs' }];
    const subject = await openSubject({ root, entries, env: {}, setup: [], aliases: {} });
    const stage = new SuiteCopy(subject, [path.join(root, 'test', file)], writeTree(t, {}), {});
    const [test] = stage.files;
    stage.instrument();
    const traced = await traceOf(stage, { file: test, sound: new Set(['is one']), isClean: true }, 60_000);

    t.equal(test.runner, runner);
    t.same([traced.broken, [...traced.sound]], [undefined, ['is one']]);
    t.equal([...traced.covered].filter((id) => subject.targets[id].kind === 'branch').length, 1);
    const mutant = subject.mutants().findIndex(({ start, replacement }) => start.line < 4 && replacement === 'true');
    t.ok(isWorse(await stage.run(test, 60_000, { ...sizesOf(stage), mutant }), traced));
  });
}

for (const type of ['commonjs', 'module']) {
  t.test(`a guarded TypeScript suite is scored without tsx, in a package of type ${type}`, async (t) => {
    const root = writeTree(t, {
      'package.json': { name: 'signs', type, main: 'index.ts' },
      'index.ts': `${TYPED}\nexport const stage = (): string => process.env.STAGE ?? 'local';`,
    });
    t.equal(fossick(root, ['generate', '--max-sequences', '60', '--jobs', '1', '--out', 'made']).status, 0);
    const { stdout } = fossick(root, ['score', '--suite', 'made', '--mutants', '0']);
    t.match(stdout, /0 broken files.*signs +100/s);
  });
}

t.test('bad input is refused with the next step', async (t) => {
  const root = writeTree(t, { 'package.json': {}, 'index.js': SIGN, 'a.js': "it('x', () => {});" });
  for (const [args, stderr] of [
    [['score'], /No test file was found.*\nName the tests with --suite/],
    [['score', '--suite', 'gone'], /no test file at 'gone'/],
    [['score', '--suite', 'a.js'], /needs mocha, which is not installed/],
    [['score', '--mutants', 'some'], /--mutants cannot be "some"/],
    [['score', '--faulty', 'gone'], /--faulty names gone, which is not a folder/],
  ]) {
    t.match(fossick(root, args), { status: 2, stdout: /^$/, stderr }, args.join(' '));
  }
});

t.test('what the subject prints is not taken for a result', async (t) => {
  const root = writeTree(t, {
    'package.json': {},
    'index.js': "exports.say = () => console.log('not ok\\n1..1\\nBail out!');",
    'test.js': "const { it } = require('node:test'); require('.').say(); it('a', () => {}); it('b', () => {});",
  });
  t.same(fossickJson(root, ['score', '--mutants', '0']).suite, { files: 1, tests: 2, broken: [], flaky: [] });
});
