import t from 'tap';
import { linkTo, writeTree } from '../support/file-tree.js';
import { CODE, generateIn, TILL } from '../support/own-tests.js';
import { installed } from './installed.js';

const bodyWith = (equal, { parameter = '', end = '' } = {}) => `
test('sells', async (${parameter}) => { ${equal(`new Till('${CODE}').add(2)`, "'sale'")}; ${end} });
test('is wrong', (${parameter}) => { ${equal(`new Till('${CODE}').add(-1)`, "'sale'")}; ${end} });`;
const asserts = bodyWith((a, b) => `require('node:assert').equal(${a}, ${b})`);
const expects = bodyWith((a, b) => `expect(${a}).toBe(${b})`);
const says = (name, end) => bodyWith((a, b) => `t.${name}(${a}, ${b})`, { parameter: 't', end });

const RUNNERS = {
  node: ['node --test', `const { test } = require('node:test');${asserts}`],
  'mocha@12': ['mocha', asserts.replaceAll('test(', 'it(')],
  'jest@26': ['jest', expects],
  'jest@30': ['jest', expects],
  'vitest@1': ['vitest run', `import { expect, test } from 'vitest';${expects}`],
  'tap@21': ['tap', `const { test } = require('tap');${says('equal', 't.end();')}`],
  'tape@5': ['tape test/*.js', `const test = require('tape');${says('equal', 't.end();')}`],
  'ava@4': ['ava', `const test = require('ava');${says('is')}`],
};

for (const [runner, [test, body]] of Object.entries(RUNNERS)) {
  t.test(`the tests of ${runner} are recorded, and meet the mutants`, { timeout: 240_000 }, async (t) => {
    const isModule = body.startsWith('import');
    const packages = runner === 'node' ? [] : [runner];
    const devDependencies = Object.fromEntries(packages.map((spec) => spec.split('@')));
    const root = writeTree(t, {
      'package.json': { name: 'till', type: isModule ? 'module' : 'commonjs', scripts: { test }, devDependencies },
      'index.js': isModule ? `export ${TILL}` : `${TILL}exports.Till = Till;`,
      'test/till.test.js': `${isModule ? "import { Till } from '../index.js';" : "const { Till } = require('../index.js');"}\n${body}`,
      ...(packages.length > 0 && { node_modules: linkTo(installed(packages)) }),
    });
    const { report, text } = generateIn(root);
    t.match(report.ownTests, { passed: 1, failed: 1, coverage: { branches: { covered: 2 } } });
    t.ok(report.mutation.own.killed - report.mutation.own.estimated > 5, 'kills are measured');
    t.match(text, CODE);
    t.match(text, 'refund');
  });
}
