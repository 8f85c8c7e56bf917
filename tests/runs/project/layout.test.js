import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { linkTo, writeTree } from '../../support/file-tree.js';
import { MODULES } from '../../support/test-project.js';
import { find, findIn, JS, relative, TS } from './found.js';

const INSTALLED = { node_modules: linkTo(MODULES) };
const testing = (test, more) => ({ 'package.json': { scripts: { test }, ...more }, 'index.js': JS, ...INSTALLED });
const placeOf = ({ root, tests }) => `${tests.framework} ${relative(root, tests.folder)}/*${tests.suffix}`;

const LAYOUTS = {
  'tape test/*.generated.test.js': testing('tape test/*.js | tap-spec'),
  'node generated-checks/*.check.js': testing('uvu test'),
  'ava test/generated/*.test.js': testing('xo && ava'),
  'mocha test/*.generated.spec.js': { ...testing('mocha test/**/*.spec.js'), 'test/own.spec.js': '' },
  'mocha test/generated/*.spec.js': { ...testing('mocha test/**/*.spec.js'), 'test/unit/own.spec.js': '' },
  'jest lib/__tests__/generated/*.test.js': {
    ...testing('', { scripts: { test: 'run-s "test:*"', 'test:unit': 'npm run jest -- lib', jest: 'jest' } }),
    'lib/a.js': JS,
  },
  'node tests/generated/*.test.js': { ...testing('node --test --test-reporter tap'), 'tests/a.js': '' },
  'node test/generated/*.test.mjs': { 'index.mjs': 'export default 1' },
  'node test/generated/*.test.cjs': { 'package.json': { type: 'module', main: 'a.cjs' }, 'a.cjs': JS },
  'node test/*.generated.test.js': testing('node --test test/*.js'),
  'tap test/generated/*.test.js': { 'package.json': { devDependencies: { tap: '1' } }, 'index.js': JS },
  'mocha test/*.generated.test.js': testing('nyc mocha --reporter spec'),
  'mocha test/generated/*.test.js': {
    'package.json': { scripts: { test: 'npm run lint && npm run unit', unit: 'mocha' } },
    '.mocharc.yml': 'recursive: true',
    ...INSTALLED,
    'index.js': JS,
  },
  'mocha spec/unit/generated/*.spec.js': testing(`mocha -r ./hook.js "spec/unit/**/*.spec.js"`),
  'jest __tests__/generated/*.test.js': testing('jest', { jest: { testMatch: ['<rootDir>/__tests__/**/*.js'] } }),
  'jest test/generated/*.spec.js': { ...testing('jest --ci'), 'test/a.spec.js': '' },
  'jest src/__tests__/generated/*.spec.ts': {
    'package.json': { jest: { rootDir: 'src', testRegex: '.*\\.spec\\.ts$' } },
    'tsconfig.json': {},
    'tsconfig.build.json': { exclude: ['test', '**/*spec.ts'] },
    'test/app.e2e-spec.ts': '',
    ...INSTALLED,
    'src/a.ts': TS,
  },
  'vitest src/__tests__/generated/*.spec.ts': {
    'vitest.config.ts': `export default () => ({ test: { include: ['src/**/*.{test,spec}.ts'] } });`,
    ...INSTALLED,
    'tsconfig.json': { include: ['src'], exclude: ['**/*.spec.ts'] },
    'src/a.ts': TS,
  },
};
for (const [expected, files] of Object.entries(LAYOUTS)) {
  t.test(expected, async (t) => t.equal(placeOf(await find(t, { 'package.json': {}, ...files })), expected));
}

t.test('flags come before the config', async (t) => {
  const cwd = writeTree(t, testing('jest', { jest: { testRegex: 'spec' } }));
  const [project] = await findIn(cwd, { framework: 'node', out: path.join(cwd, 'mine') });
  t.equal(placeOf(project), 'node mine/*.test.js');
});

t.test('tests import TypeScript as the sources do', async (t) => {
  for (const extension of ['', '.js', '.ts']) {
    const { tests } = await find(t, { 'package.json': {}, 'a.ts': `export * from './b${extension}';`, 'b.ts': TS });
    t.equal(tests.importExtension, extension);
  }
});

t.test('the runner says what its config means, and is asked again only when that changes', async (t) => {
  const config = `import { fileURLToPath } from 'node:url'; import { value } from './shared.mjs';
    const alias = { '@': fileURLToPath(new URL('./src', import.meta.url)), '~': '/src' };
    export default { resolve: { alias }, test: { env: { A: value, NOW: String(Math.random()) }, setupFiles: ['./env.js', './mocks.js'] } };`;
  const root = writeTree(t, {
    'package.json': { scripts: { test: 'vitest' } },
    'vite.config.mjs': config,
    'shared.mjs': `export const value = 'b';`,
    'env.js': `process.env.C = 'd';`,
    'mocks.js': `vi.mock('a');`,
    'src/a.js': JS,
    'node_modules/vitest': linkTo(path.join(MODULES, 'vitest')),
  });
  const [{ aliases, env, setup }] = await findIn(root);
  t.strictSame(aliases, { '@': path.join(root, 'src'), '~': path.join(root, 'src') });
  t.strictSame([env.A, env.MODE, setup], ['b', 'test', ['env.js']]);
  t.equal((await findIn(root))[0].env.NOW, env.NOW);
  writeFileSync(path.join(root, 'shared.mjs'), `export const value = 'c';`);
  t.equal((await findIn(root))[0].env.A, 'c');
});

t.test('a config runs contained', async (t) => {
  const outside = path.join(writeTree(t, {}), 'written');
  const { root, aliases } = await find(t, {
    ...testing('jest'),
    'jest.config.js': `try { require('fs').writeFileSync(${JSON.stringify(outside)}, ''); } catch {}
      module.exports = { moduleNameMapper: { '^@/(.*)$': '<rootDir>/src/$1', '[.](css|less)$': '<rootDir>/stub.js' } };`,
  });
  t.strictSame(Object.keys(aliases), ['@/']);
  t.equal(relative(root, aliases['@/']), 'src');
  t.notOk(existsSync(outside));
});

t.test('the command runs the tests in the folder', async (t) => {
  for (const [framework, file, text] of [
    ['node', 'index.js', `const { it } = require('node:test');`],
    ['mocha', 'index.js', ''],
    ['jest', 'index.js', ''],
    ['vitest', 'index.ts', `import { it } from 'vitest';`],
  ]) {
    const cwd = writeTree(t, {
      'my app/package.json': {},
      [`my app/${file}`]: file.endsWith('.ts') ? TS : JS,
      'my app/node_modules': linkTo(MODULES),
    });
    const [{ tests }] = await findIn(cwd, { framework, target: 'my app' });
    mkdirSync(tests.folder, { recursive: true });
    writeFileSync(path.join(tests.folder, `a${tests.suffix}`), `${text} it('a', () => console.log('it ' + 'ran'));`);
    t.match(execSync(tests.command, { cwd, encoding: 'utf8', stdio: 'pipe' }), /it ran/, tests.command);
  }
});

t.test('the command keeps the NODE_PATH of the test script', async (t) => {
  const cwd = writeTree(t, {
    'package.json': { scripts: { test: 'NODE_PATH=./src mocha --recursive' } },
    'index.js': JS,
    'src/word.js': "module.exports = 'it ran';",
    node_modules: linkTo(MODULES),
  });
  const [{ tests }] = await findIn(cwd);
  mkdirSync(tests.folder, { recursive: true });
  writeFileSync(path.join(tests.folder, `a${tests.suffix}`), "it('a', () => console.log(require('word')));");
  t.match(execSync(tests.command, { cwd, encoding: 'utf8', stdio: 'pipe' }), /it ran/, tests.command);
});
