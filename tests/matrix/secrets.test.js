import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { contentsOf, generate, MODULES, node } from '../end-to-end/command.js';
import { linkTo, writeTree } from '../support/file-tree.js';
import { RUNNERS } from './runner-arguments.js';

const IGNORED = ['config/local.json', 'secrets.js', '.token'];

const IMPORTS = {
  commonjs: `const fs = require('node:fs');
const local = require('./config/local.json');
const { apiKey } = require('./secrets');`,
  module: `import fs from 'node:fs';
import local from './config/local.json' with { type: 'json' };
import { apiKey } from './secrets.js';`,
};

const project = (format) => ({
  'package.json': { name: 'shop', main: 'index.js', type: format },
  '.gitignore': ['node_modules', ...IGNORED].join('\n'),
  'config/local.json': { database: 'planted-one' },
  'secrets.js': format === 'module' ? "export const apiKey = 'planted-two';" : "exports.apiKey = 'planted-two';",
  '.token': 'planted-three',
  'fossick.config.cjs': "module.exports = { env: { ACCOUNT: 'of ' + process.env.ACCOUNT } };",
  'index.js': `${IMPORTS[format]}
const saved = fs.readFileSync('.token', 'utf8');
const billing = { password: 'planted-four' };
function databaseUrl() { return 'postgres://db/' + local.database; }
function header() { return 'Bearer ' + apiKey; }
function session() { return saved + ' ' + process.env.ACCOUNT; }
function encoded() { return Buffer.from(billing.password).toString('hex'); }
function lex() { return { token: 'number', key: 'id' }; }
${format === 'module' ? 'export' : 'module.exports ='} { databaseUrl, header, session, encoded, lex };`,
  node_modules: linkTo(MODULES),
});
const SECRET = new RegExp(`planted|${Buffer.from('planted').toString('hex')}`);

for (const runner of Object.keys(RUNNERS)) {
  for (const format of runner === 'vitest' ? ['module'] : runner === 'tap' ? ['commonjs'] : ['commonjs', 'module']) {
    t.test(`a suite for ${runner} (${format}) holds no secret, and passes in a fresh clone`, async (t) => {
      const root = writeTree(t, project(format));
      execFileSync('git', ['init', '-q'], { cwd: root });
      const options = { sequences: 60, args: ['--framework', runner], env: { ACCOUNT: 'planted-five' } };
      const { report, text, stdout, stderr } = await generate(root, options);
      const written = ['generated', 'report'].map((folder) => contentsOf(path.join(root, folder)));
      t.notMatch(JSON.stringify([written, stdout, stderr]), SECRET);
      for (const expected of [/postgres:\/\/db\/standin/, /Bearer standin/, /standin\w+ standin/, /token: 'number'/])
        t.match(text, expected);

      const run = () => node(root, [...RUNNERS[runner], report.suite.files[0].path]);
      const here = run();
      t.equal(here.status, 0, here.output);
      for (const file of IGNORED) rmSync(path.join(root, file));
      const elsewhere = run();
      t.equal(elsewhere.status, 0, elsewhere.output);
    });
  }
}

t.test('a run on another module keeps the stand-ins that earlier tests need', async (t) => {
  const root = writeTree(t, { ...project('commonjs'), 'mode.js': 'exports.mode = () => process.env.MODE;' });
  const { report } = await generate(root, { sequences: 60 });
  await generate(root, { sequences: 60, args: ['mode.js'] });
  t.match(readFileSync(path.join(root, 'generated/fossick-world.cjs'), 'utf8'), 'config/local.json');
  const { status, output } = node(root, [report.suite.files[0].path]);
  t.equal(status, 0, output);
});

t.test('a stored test that holds a secret is taken out, and not shown as a change', async (t) => {
  const root = writeTree(t, { ...project('commonjs'), '.gitignore': 'node_modules' });
  t.match((await generate(root, { sequences: 60 })).text, 'planted-one');
  writeFileSync(path.join(root, '.gitignore'), IGNORED.join('\n'));
  const { report, stdout, stderr } = await generate(root, { sequences: 60 });
  const written = ['generated', 'report'].map((folder) => contentsOf(path.join(root, folder)));
  t.notMatch(JSON.stringify([written, stdout, stderr]), SECRET);
  t.match(stdout + stderr, /held a secret/);
  const { status, output } = node(root, [report.suite.files[0].path]);
  t.equal(status, 0, output);
});

t.test('under vitest, an ignored module behind an alias may be absent', async (t) => {
  const root = writeTree(t, {
    'package.json': { name: 'shop', main: 'src/index.js', type: 'module', scripts: { test: 'vitest' } },
    '.gitignore': 'keys.js',
    'vitest.config.js':
      "import path from 'node:path';\nexport default { resolve: { alias: { '@': path.resolve(__dirname, 'src') } } };",
    'src/keys.js': "export const KEY = 'planted';",
    'src/index.js': "import { KEY } from '@/keys';\nexport const header = () => 'Bearer ' + KEY;",
    node_modules: linkTo(MODULES),
  });
  t.match((await generate(root, { sequences: 30 })).text, 'Bearer standin');
  rmSync(path.join(root, 'src/keys.js'));
  const { status, output } = node(root, RUNNERS.vitest);
  t.equal(status, 0, output);
});

t.test('an ignored file that the code would find by listing its folder is not listed', async (t) => {
  const root = writeTree(t, {
    'package.json': { name: 'shop', main: 'index.js' },
    '.gitignore': 'config/local.json',
    'config/default.json': { database: 'shop' },
    'config/local.json': { database: 'planted' },
    'index.js': `const names = require('node:fs').readdirSync(__dirname + '/config');
      const settings = Object.assign({}, ...names.map((name) => require('./config/' + name)));
      exports.database = () => settings.database;`,
  });
  const { report, text } = await generate(root, { sequences: 20 });
  t.match(text, "shop.database(), 'shop'");
  const { status, output } = node(root, [report.suite.files[0].path]);
  t.equal(status, 0, output);
});

for (const runner of ['node', 'jest']) {
  t.test(`ignored settings that appear later stay absent under ${runner}`, async (t) => {
    const root = writeTree(t, {
      'package.json': { name: 'shop', main: 'index.js' },
      '.gitignore': 'node_modules\nconfig/local.json\n.shoprc',
      'config/default.json': { host: 'localhost' },
      'index.js': `const fs = require('node:fs');
        let local = {};
        try { local = require('./config/local'); } catch {}
        exports.settings = () => ({ ...require('./config/default.json'), ...local });
        exports.own = () => (fs.existsSync('.shoprc') ? fs.readFileSync('.shoprc', 'utf8') : 'none');`,
      node_modules: linkTo(MODULES),
    });
    const { report, text } = await generate(root, { sequences: 60, args: ['--framework', runner] });
    t.match(text, /localhost/);
    t.match(text, /'none'/);
    for (const file of ['config/local.json', '.shoprc']) writeFileSync(path.join(root, file), '{"host":"planted"}');
    const { status, output } = node(root, [...RUNNERS[runner], report.suite.files[0].path]);
    t.equal(status, 0, output);
  });
}
