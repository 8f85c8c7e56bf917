import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { writeTree } from '../support/file-tree.js';
import { contentsOf, failuresOf, generate, resultIn, start } from './command.js';

const SOURCE = `
class Stack {
  constructor() { this.items = []; }
  push(item) { return this.items.push(item); }
  pop() {
    if (this.items.length === 0) throw new RangeError('empty');
    return this.items.pop();
  }
}
const sign = (n) => (n < 0 ? 'negative' : 'positive');
module.exports = { Stack, sign };
`;
const subject = (t, source = SOURCE) => writeTree(t, { 'package.json': { name: 'stack' }, 'index.js': source });
const suiteIn = (root) => contentsOf(path.join(root, 'generated'));

t.test('the same seed, jobs and count give the same bytes, in any folder', async (t) => {
  const roots = [subject(t), subject(t)];
  const [{ report }] = await Promise.all(roots.map((root) => generate(root, { jobs: 2, args: ['--seed', '7'] })));
  t.strictSame(suiteIn(roots[0]), suiteIn(roots[1]));
  t.same(report.coverage.branches, { covered: 4, total: 4 });
  t.same(failuresOf(roots[0], report), []);
});

t.test('a rerun adds nothing, a change is shown, and --update records it', async (t) => {
  const root = subject(t);
  await generate(root);
  const first = suiteIn(root);
  t.equal((await generate(root)).report.suite.added, 0);
  t.strictSame(suiteIn(root), first);

  const file = path.join(root, 'index.js');
  writeFileSync(file, readFileSync(file, 'utf8').replace('negative', 'below zero'));
  const changed = await generate(root);
  t.match(changed.report.changes, [{ operation: 'sign', before: /negative/, now: /below zero/ }]);
  t.match(changed.stdout, /below zero/);
  t.equal(changed.text, first['stack.test.js']);
  t.equal(failuresOf(root, changed.report).length, 1);

  const updated = await generate(root, { args: ['--update'] });
  t.match(updated.text, /below zero/);
  t.notMatch(updated.text, "'negative'");
  t.same(failuresOf(root, updated.report), []);
});

t.test('Ctrl-C writes what has been found', { skip: process.platform === 'win32' }, async (t) => {
  const root = subject(t);
  // This strategy never ends early.
  const flags = [
    '--strategy',
    'grt',
    '--jobs',
    '1',
    '--max-sequences',
    '24000',
    '--out',
    'generated',
    '--report-dir',
    'report',
  ];
  const { child, ended } = start(root, flags);
  child.stderr.on('data', (text) => /[1-9][\d,]* sequences/.test(text) && !child.killed && child.kill('SIGINT'));
  const { status, stderr } = await ended;
  t.equal(status, 0, stderr);
  const { report, text } = resultIn(root);
  t.equal(report.ended, 'interrupted');
  t.match(text, /sign\(/);
  t.same(failuresOf(root, report), []);
});
