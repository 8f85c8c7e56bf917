import path from 'node:path';
import t from 'tap';
import { isVisible } from '../../../sandbox/modules/visible.js';
import { linkTo, writeTree } from '../../support/file-tree.js';
import { link } from '../../support/linked.js';

const SECRET = 'module.exports = "hunter2"';
const top = writeTree(t, {
  'outside.js': SECRET,
  'linked/package.json': {},
  'linked/index.js': '',
  'linked/.env': SECRET,
  'repo/package.json': { workspaces: ['packages/*'] },
  'repo/.git/config': SECRET,
  'repo/node_modules/dep/index.js': '',
  'repo/node_modules/@scope/linked': linkTo('../../../linked'),
  'repo/node_modules/up': linkTo('../..'),
  'package.json': {},
  'repo/packages/b/index.js': '',
  'repo/packages/a/package.json': {},
  'repo/packages/a/index.js': '',
  'repo/packages/a/.env': SECRET,
  'repo/packages/a/.env.local': SECRET,
  'repo/packages/a/.env.example': '',
  'repo/packages/a/tls.key': SECRET,
  'repo/packages/a/escape.js': linkTo('../../../outside.js'),
  'repo/packages/a/disguise.js': linkTo('.env'),
  'repo/packages/a/away': linkTo('../../..'),
});
const root = path.join(top, 'repo/packages/a');
const HIDDEN = [
  ...['.env', '.env.local', 'tls.key', 'escape.js', 'disguise.js', 'away/outside.js', '../../../outside.js'],
  ...['../../.git/config', '../../node_modules/up/outside.js', '../../node_modules/@scope/linked/.env'],
];

t.test('the package, its monorepo and its dependencies are visible, but for their secrets', async (t) => {
  const shown = [
    '.',
    'index.js',
    'absent/file',
    '.env.example',
    '../b/index.js',
    '../../node_modules/@scope/linked/index.js',
  ];
  const visible = (name) => isVisible(root, path.join(root, name));
  t.strictSame([...shown, ...HIDDEN, 'away/absent', 'nul\0'].filter(visible), shown);
});

t.test('what is hidden is served as if it were absent', async (t) => {
  const { subject } = await link(root, ['index.js']);
  const ask = (request) => subject.serve('plain', JSON.stringify(request));
  for (const name of HIDDEN) {
    const file = path.join(root, name);
    t.match(
      ask({ ask: 'resolve', from: path.join(root, 'index.js'), specifier: file, kind: 'require' }),
      /"missing"/,
      name,
    );
    t.equal(ask({ ask: 'define', file }), ask({ ask: 'define', file: path.join(root, 'absent.js') }), name);
  }
  for (const request of [
    null,
    1,
    {},
    { ask: 'define' },
    { ask: 'resolve', from: null },
    { ask: 'resolve', from: 'file://%', specifier: 'a', kind: 'import' },
  ]) {
    t.match(ask(request), /"missing"/);
  }
});
