import { readdirSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { linkTo, writeTree } from '../support/file-tree.js';
import { MODULES, node, resultIn, start } from './command.js';

const PRICE = "exports.price = (grams) => (grams > 100 ? 'parcel' : 'letter');";
const MOCHA = path.join(MODULES, 'mocha/bin/mocha.js');

async function generateIn(t, test, files, args = []) {
  const root = writeTree(t, {
    'package.json': { scripts: { test } },
    'index.js': PRICE,
    'node_modules/mocha': linkTo(path.join(MODULES, 'mocha')),
    ...files,
  });
  const flags = ['--jobs', '1', '--max-sequences', '200', '--report-dir', 'report', ...args];
  const { status, stdout, stderr } = await start(root, flags).ended;
  t.equal(status, 0, { stderr });
  return { root, stdout, ...resultIn(root) };
}

t.test("a test that fails under the project's runner is left out, with the runner's words", async (t) => {
  const { root, report } = await generateIn(t, 'mocha -r ./hooks.js', {
    'index.js': `${PRICE}\nexports.zone = () => globalThis.ZONE ?? 'none';`,
    'hooks.js': "exports.mochaHooks = { beforeAll() { globalThis.ZONE = 'test'; } };",
  });
  t.equal(report.suite.confirmed, true);
  t.match(report.untested, [
    { operation: 'zone', reason: /^its test was left out: it fails under mocha: Expected values/ },
  ]);
  t.match(node(root, [MOCHA, '-r', './hooks.js']), { status: 0, output: /parcel/ });
});

t.test('a runner that cannot start leaves the suite unconfirmed, and says why', async (t) => {
  const { report, stdout, text } = await generateIn(t, 'mocha', {
    '.mocharc.json': { require: './setup.js' },
    'setup.js': "throw new Error('no database');",
  });
  t.equal(report.suite.confirmed, false);
  t.match(stdout.replace(/\s+/g, ' '), /The suite is unconfirmed: mocha cannot run any test .*no database/);
  t.match(text, /parcel/);
});

t.test('a folder that takes the place of your own tests in a glob is reported', async (t) => {
  const own = { 'test/own.test.js': "it('own', () => {});" };
  const { report } = await generateIn(t, 'mocha test/**/*.js', own, ['--out', 'test/generated']);
  t.match(report.suite.problems, [/no longer runs 1 file of yours, such as test\/own.test.js/]);
});

t.test('a runner that we do not know finds none of our tests', async (t) => {
  const { root, report } = await generateIn(t, 'uvu test', { 'test/own.js': '' });
  t.strictSame(readdirSync(path.join(root, 'test')), ['own.js']);
  t.match(report.suite.problems, [/does not know. Run these tests with `node --test .?generated-checks/]);
});

t.test('a module that loads only after another gets no test that fails alone', async (t) => {
  const classes = (name) => `exports.${name} = class ${name} { size(n) { return n > 3 ? 'big' : 'small'; } };`;
  const { root, report } = await generateIn(t, '', {
    'package.json': { scripts: { start: 'node a.js' } },
    'a.js': `${classes('Box')}\nglobalThis.LIMIT = 3;`,
    'b.js': `const limit = LIMIT;\n${classes('Bag').replace('> 3', '> limit')}`,
  });
  for (const file of report.suite.files) t.equal(node(root, [file.path]).status, 0, file.path);
});
