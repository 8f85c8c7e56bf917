import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { fossick } from '../support/competition.js';
import { writeTree } from '../support/file-tree.js';
import { CODE, TILL } from '../support/own-tests.js';

const LONG = { timeout: 240_000 };
const SOURCE = `${TILL}exports.Till = Till;`;

/** Commits the till, edits it, and compares the two. */
function compared(t, from, to, files) {
  const root = writeTree(t, { 'package.json': { name: 'till' }, 'index.js': SOURCE, ...files });
  const git = (...args) => execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@t', ...args], { cwd: root });
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'first');
  writeFileSync(path.join(root, 'index.js'), SOURCE.replace(from, to));
  const flags = ['--max-sequences', '1600', '--jobs', '1', '--report-dir', 'report', '--fail-on', 'changes'];
  const { status, stdout } = fossick(root, ['replay', '--against', 'HEAD', ...flags]);
  return { status, stdout, markdown: readFileSync(path.join(root, 'report/ci/against.md'), 'utf8') };
}

const OWN = {
  'test/till.test.js': `const { Till } = require('../index.js');
    require('node:test').test('sells', () => void new Till('${CODE}').add(2));`,
};

t.test('a changed line that never ran is named, though its function was entered', LONG, async (t) => {
  const { status, stdout, markdown } = compared(t, "'refund'", "'credit'");
  t.match({ status, stdout }, { status: 0, stdout: /index\.js:13\n.*till: inconclusive/s });
  t.match(markdown, /inconclusive.*- `index\.js:13`/s);
});

t.test("the calls of the project's tests lead to a change that those do not notice", LONG, async (t) => {
  const { status, stdout, markdown } = compared(t, "'refund'", "'credit'", OWN);
  t.match({ status, stdout }, { status: 1, stdout: /open sesame.*before +'refund'\n +now +'credit'/s });
  t.match(markdown, /```js\n.*open sesame.*\/\/ now: 'credit'/s);
  t.notMatch(stdout, /inconclusive/i);
});

t.test('a refactoring is no change', LONG, async (t) => {
  const result = compared(
    t,
    "return price < 0 ? 'refund' : 'sale';",
    "if (price < 0) return 'refund'; return 'sale';",
    OWN,
  );
  t.match(result, { status: 0, stdout: /till: no difference from HEAD found/ });
});

t.test('a git-ignored bundle that a script imports is not changed code', LONG, async (t) => {
  const result = compared(t, 'exports.Till = Till;', 'exports.Till = Till; // Sells.', {
    'package.json': { name: 'till', exports: { '.': './index.js', './count': './count.js' } },
    '.gitignore': 'lib\n',
    'count.js': "exports.count = () => require('./lib/bundle.js').count;",
    'lib/bundle.js': 'exports.count = 1; function unused(a) { return a ? 1 : 2; }',
  });
  t.notMatch(result.markdown, /bundle\.js:/);
  t.match(result.stdout, /reached +0 of 0 changed lines|no difference/);
});

t.test('a change that shows only for an empty text inside a record is found', LONG, async (t) => {
  const link = (test) => `exports.link = (parts) => '/' + parts.page + (${test} ? '#' + parts.anchor : '');`;
  const result = compared(t, /^.*$/s, link("typeof parts.anchor === 'string'"), {
    'index.js': link('parts.anchor'),
    'test/link.test.js': `const { link } = require('../index.js');
      require('node:test').test('links', () => void link({ page: 'help', anchor: 'top' }));`,
  });
  t.match(result, { status: 1, stdout: /anchor: ''/ });
});

t.test('an assignment to an undeclared variable throws every time, as it does in Node', LONG, async (t) => {
  const twice = (declaration) =>
    `'use strict'; exports.twice = (n) => { ${declaration} result = 2 * n; return result; };`;
  const result = compared(t, /^.*$/s, twice(''), { 'index.js': twice('const') });
  t.match(result, { status: 1, stdout: /now +throws ReferenceError: result is not defined/ });
});
