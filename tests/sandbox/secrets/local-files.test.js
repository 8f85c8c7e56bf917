import { execFileSync } from 'node:child_process';
import path from 'node:path';
import t from 'tap';
import { createSecrets } from '../../../sandbox/secrets/secrets.js';
import { writeTree } from '../../support/file-tree.js';

const FILES = {
  'package.json': { name: 'shop', main: 'bundle/index.js' },
  '.gitignore': 'local.*\nTracked.js\nconfig.js\ndist\nbundle\nsrc/*.js\n.token\n',
  'local.json': { db: { host: 'planted', port: 4821, url: 'mysql://planted' }, 'planted@example.com': true },
  'local.js': "const key = 'planted'; // planted\nmodule.exports = { key, read: () => 'planted' };",
  'local.mjs': "export const key = 'planted'; export default { list: ['planted'] };",
  'local.yml': 'name: planted',
  'local.cjs': 'planted planted',
  '.token': 'planted\n',
  'Tracked.js': '',
  'Config.js': '',
  'dist/a.js': '',
  'bundle/a.js': '',
  'src/a.ts': '',
  'src/a.js': '',
};
const LOCAL = Object.keys(FILES).filter((name) => /^(local|\.token)/.test(name));

const localIn = (root) => Object.keys(FILES).filter((name) => createSecrets(root).isLocal(path.join(root, name)));

t.test('git says what is ignored, and a build is no secret', async (t) => {
  const root = writeTree(t, FILES);
  t.same(localIn(root), [...LOCAL, 'Tracked.js'], 'with no repository');
  for (const command of ['init -q', 'config core.ignorecase false', 'add -f Tracked.js'])
    execFileSync('git', command.split(' '), { cwd: root });
  t.same(localIn(root), LOCAL);
});

t.test('a stand-in has the shape of the file and none of its values', async (t) => {
  const root = writeTree(t, FILES);
  const read = (name) => createSecrets(root).read(path.join(root, name));
  for (const name of LOCAL) t.notMatch(read(name), /planted|4821/, name);
  t.match(JSON.parse(read('local.json')), { db: { host: String, port: Number, url: /^mysql:\/\// } });
  const module = {};
  new Function('module', read('local.js'))(module);
  t.match(module.exports, { key: String, read: Function });
  const namespace = await import(`data:text/javascript,${encodeURIComponent(read('local.mjs'))}`);
  t.match({ ...namespace }, { key: String, default: { list: [String] } });
});
