import path from 'node:path';
import t from 'tap';
import { Repository } from '../support/history.js';

const PRICE = "exports.price = (grams) => (grams > 100 ? 'parcel' : 'letter');\n";
const SIGN = 'exports.sign = (n) => (n < 0 ? -1 : 1);\n';
const CHANGES = ['--fail-on', 'changes'];
t.setTimeout(0);

function tested(t, files = { 'src/a.js': PRICE, 'src/b.js': SIGN }) {
  const repository = new Repository(t, files);
  t.equal(repository.generate().status, 0);
  repository.commit();
  return repository;
}

t.test('an edited test is judged by its runner, and a skipped one counts for nothing', async (t) => {
  const r = tested(t, { 'src/a.js': PRICE });
  const [file] = r.testFiles();
  r.edit('src/a.js', 'letter', 'card');
  r.edit(file, /'letter'(?=\)|,|\])/g, "'card'");
  t.equal(r.generate(...CHANGES).status, 0, 'corrected');
  r.edit(file, "'card'", "'wrong'");
  t.match(r.generate(...CHANGES), { status: 1, output: /a\.test\.js/ }, 'corrected wrongly');
  r.edit(file, 'describe(', 'describe.skip(');
  t.match(r.generate(...CHANGES), { status: 1, output: /No test of the suite runs/ });
  t.equal(r.report().coverage.branches.covered, 0);
});

t.test('coverage is of all the source, and of what the tests import', async (t) => {
  const r = tested(t, {
    'src/a.js': PRICE,
    'src/server.js': "const port = process.argv[2] ? 1 : 2;\nconsole.log(port, require('./table.js'));",
    'src/table.js': 'exports._rows = [1].length > 0 ? [1] : [];',
  });
  t.strictSame(r.report().coverage.branches, { covered: 2, total: 6 });
  t.equal(r.report().coverage.files['src/table.js'].statements.covered, 0);
  r.write('src/start.js', 'if (');
  t.match(r.generate('--min-coverage', '10'), { status: 1, output: /src\/start\.js does not parse/ });
});

t.test('--changed tests the changed functions and their callers, since the merge base', async (t) => {
  const r = new Repository(t, {
    'package.json': { name: 'shop', main: 'src/index.js', type: 'module' },
    'src/index.js': "export * from './post.js';",
    'src/post.js': `const LIMIT = 100;
      const isHeavy = (grams) => grams > 100;
      export const price = (grams) => (isHeavy(grams) ? 2 : 1);
      export const fits = (grams) => grams < LIMIT;
      export const sign = (n) => (n < 0 ? -1 : 1);`,
  });
  r.commit();
  r.git('branch', 'topic');
  r.edit('src/post.js', '-1', '-2');
  r.commit();
  r.git('checkout', '-q', 'topic');
  r.write('src/post.js', `// Only a comment.\n${r.read('src/post.js')}`);
  for (const command of ['generate', 'explore'])
    t.match(r.fossick([command, '--changed', 'main']), { status: 0, output: /No source module differs/ });
  r.edit('src/post.js', 'grams > 100', 'grams > 200');
  r.generate('--changed', 'main');
  t.strictSame([...new Set(r.written().match(/price|fits|sign/g))], ['price']);
  r.edit('src/post.js', 'LIMIT = 100', 'LIMIT = 50');
  r.generate('--changed', 'main');
  t.strictSame([...new Set(r.written().match(/price|fits|sign/g))].sort(), ['fits', 'price']);
});

t.test('a module is searched again only for a change, a larger budget or another seed', async (t) => {
  const r = tested(t);
  const { mutation } = r.report();
  const sequences = (...flags) => r.generate(...flags) && r.report().sequences.executed;
  r.write('src/b.js', `// The sign.\n${SIGN}`);
  t.strictSame([sequences(), r.report().ended, r.status()], [0, 'unchanged', ' M src/b.js\n']);
  t.match(r.report().mutation, { killed: mutation.killed, total: mutation.total });
  t.ok(sequences('--seed', '2') > 0);
  t.ok(sequences('--max-sequences', '200') > 0);
  t.equal(sequences('--max-sequences', '100'), 0);
  t.ok(sequences('--fail-on', 'findings') > 0, 'a gate looks for itself');
});

t.test('a stale build, and a workspace that does not load, fail a gate', async (t) => {
  const r = tested(t, {
    'package.json': { private: true, workspaces: ['packages/*'] },
    '.gitignore': 'node_modules\ndist\n',
    'packages/a/package.json': { name: 'a', main: 'dist/index.js' },
    'packages/a/src/index.js': PRICE,
    'packages/a/dist/index.js': PRICE,
    'packages/b/package.json': { name: 'b', main: 'index.js' },
    'packages/b/index.js': SIGN,
    'packages/constants/package.json': { name: 'constants', main: 'index.js' },
    'packages/constants/index.js': 'exports.LIMIT = 1;',
  });
  t.equal(r.generate(...CHANGES).status, 0, 'one with nothing to test is no failure');
  r.edit('packages/a/src/index.js', 'letter', 'card');
  r.write('packages/b/index.js', `${SIGN}missing();`);
  const { status, output } = r.generate(...CHANGES);
  t.equal(status, 1);
  t.match(output, /for a: src\/index\.js has changed since dist\/ was built/);
  t.match(output, /for b: index\.js cannot be loaded/);
});

t.test('a night keeps the baseline of what does not load, and tells old faults from new', async (t) => {
  const r = new Repository(t, {
    'src/a.js': PRICE,
    'src/b.js': SIGN,
    'src/c.js': '/** @param {string} name */\nexports.initial = (name) => name[0].toUpperCase();\n',
  });
  const night = (...flags) => r.fossick(['explore', ...CHANGES, ...flags]);
  night('--omit', 'initial');
  r.write('src/b.js', `require('not-installed');\n${SIGN}`);
  r.write('src/a.js', `${PRICE}/** @param {string} name */\nexports.last = (name) => name.at(-1).toLowerCase();\n`);
  t.match(night('--max-sequences', '600'), { status: 1, output: /src\/b\.js does not load/ });
  const found = Object.fromEntries(r.report().findings.map(({ operation, inOldCode }) => [operation, inOldCode]));
  t.strictSame(found, { initial: true, last: undefined });
  r.write('src/b.js', SIGN.replace('-1', '-2'));
  t.match(night('--max-sequences', '1200'), { status: 1, output: /sign has changed/ });
});

t.test('a suite stays known when its folder is renamed', async (t) => {
  const r = tested(t);
  r.move('test/generated', 'test/regression');
  r.commit();
  t.strictSame([r.generate(...CHANGES).status, r.status()], [0, '']);
  r.edit('src/a.js', 'letter', 'card');
  t.equal(r.generate(...CHANGES).status, 1);
});

t.test('a missing temporary folder is refused before the search', async (t) => {
  const r = new Repository(t, { 'src/a.js': PRICE });
  const run = r.fossick(['generate'], { TMPDIR: path.join(r.root, 'nowhere') });
  t.match(run, { status: 2, output: /^error: The temporary folder .*nowhere cannot be used/ });
});
