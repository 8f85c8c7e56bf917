import { execSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { linkTo, writeTree } from '../../support/file-tree.js';
import { MODULES } from '../../support/test-project.js';
import { find, findIn, JS, relative, TS } from './found.js';

const testing = (test, more) => ({ 'package.json': { scripts: { test }, ...more }, 'index.js': JS });
const placeOf = ({ root, tests }) => `${tests.framework} ${relative(root, tests.folder)}/*${tests.suffix}`;

const LAYOUTS = {
  'node test/generated/*.test.js': testing('tape test/*.js | tap-spec'),
  'node tests/generated/*.test.js': { ...testing('node --test --test-reporter tap'), 'tests/a.js': '' },
  'node test/generated/*.test.mjs': { 'index.mjs': 'export default 1' },
  'node test/generated/*.test.cjs': { 'package.json': { type: 'module', main: 'a.cjs' }, 'a.cjs': JS },
  'node test/*.generated.test.js': testing('node --test test/*.js'),
  'tap test/generated/*.test.js': { 'package.json': { devDependencies: { tap: '1' } }, 'index.js': JS },
  'mocha test/*.generated.test.js': testing('nyc mocha --reporter spec'),
  'mocha test/generated/*.test.js': {
    'package.json': { scripts: { test: 'npm run lint && npm run unit', unit: 'mocha' } },
    '.mocharc.yml': 'recursive: true',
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
    'src/a.ts': TS,
  },
  'vitest src/__tests__/generated/*.spec.ts': {
    'vitest.config.ts': `export default defineConfig(() => ({ test: { include: ['src/**/*.{test,spec}.ts'] } }));`,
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

t.test("the runner's config is read and never run", async (t) => {
  const vitest = await find(t, {
    'package.json': { devDependencies: { vitest: '1' } },
    'vite.config.mts': `import { fileURLToPath } from 'node:url'; import path from 'node:path';
      throw new Error('it ran');
      const here: string = path.dirname(fileURLToPath(import.meta.url));
      const alias = { '@': fileURLToPath(new URL('./src', import.meta.url)), lib: path.resolve(here, 'lib'), '~': '/src', other: unknown() };
      export default defineConfig({ resolve: { alias }, test: {
        alias: [{ find: /^#app\\/(.*)$/, replacement: \`\${here}/app/$1\` }], env: { A: 'b' }, setupFiles: ['./env.js', './mocks.js'] } });`,
    'env.js': `process.env.C = 'd';`,
    'mocks.js': `vi.mock('a');`,
    'src/a.js': JS,
  });
  const aliases = ({ root, aliases }) => Object.entries(aliases).map(([name, to]) => `${name} ${relative(root, to)}`);
  t.strictSame(aliases(vitest), ['@ src', 'lib lib', '~ src', '#app/ app']);
  const vite = { BASE_URL: '/', DEV: '1', MODE: 'test', PROD: '', SSR: '1' };
  t.strictSame([vitest.env, vitest.setup], [{ ...vite, NODE_ENV: 'test', A: 'b' }, ['env.js']]);
  const jest = await find(t, {
    ...testing('jest'),
    'jest.config.js': String.raw`const config = { moduleNameMapper: { '^@/(.*)$': '<rootDir>/src/$1', '\\.(css|less)$': '<rootDir>/stub.js', '^(\\.{1,2}/.*)\\.js$': '$1' } }; module.exports = config;`,
  });
  t.strictSame(aliases(jest), ['@/ src']);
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
