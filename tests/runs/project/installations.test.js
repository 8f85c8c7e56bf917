import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { checkOut } from '../../../runs/commands/replay/checkout.js';
import { commandWith } from '../../../runs/project/command.js';
import { generate, node } from '../../end-to-end/command.js';
import { linkTo, writeTree } from '../../support/file-tree.js';
import { link, linkTree } from '../../support/linked.js';
import { findIn, JS, modulesOf } from './found.js';

const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.invalid', ...args], { cwd, stdio: 'pipe' });
function commit(cwd) {
  git(cwd, 'init');
  git(cwd, 'add', '--force', '.');
  git(cwd, 'commit', '-m', 'all');
}

async function exportsIn(t, files, module) {
  const root = writeTree(t, files);
  const [project] = await findIn(root);
  const { exports, failures } = await link(root, [module], project);
  t.strictSame(failures, []);
  return { ...exports.get(module) };
}

t.test('`paths` of jsconfig.json apply', async (t) => {
  const files = {
    'package.json': {},
    'jsconfig.json': { compilerOptions: { paths: { '@/*': ['./lib/*'] } } },
    'index.js': "export { a } from '@/a.js';",
    'lib/a.js': JS,
  };
  t.strictSame(await exportsIn(t, files, 'index.js'), { a: 1 });
});

t.test('`imports` that point into the build lead to the source', async (t) => {
  const files = {
    'package.json': { type: 'module', imports: { '#b': { default: './dist/b.js' }, '#lib/*': './dist/lib/*.js' } },
    'tsconfig.json': { compilerOptions: { outDir: 'dist', rootDir: 'src' } },
    'src/index.ts': "export { a } from '#lib/a'; export { b } from '#b';",
    'src/lib/a.ts': 'export const a = 1;',
    'src/b.ts': 'export const b = 2;',
  };
  t.strictSame(await exportsIn(t, files, 'src/index.ts'), { a: 1, b: 2 });
});

t.test('a dependency resolves as it does in this Node', async (t) => {
  const root = writeTree(t, {
    'index.js': "console.log((exports.half = require('dual').half));",
    'node_modules/dual/package.json': { exports: { 'module-sync': './a.mjs', default: './a.cjs' } },
    'node_modules/dual/a.mjs': "export const half = 'module';",
    'node_modules/dual/a.cjs': "exports.half = 'commonjs';",
  });
  t.match(node(root, ['index.js']).output, (await link(root, ['index.js'])).exports.get('index.js').half);
});

t.test('in a cycle of TypeScript compiled to CommonJS, what is not yet defined is undefined', async (t) => {
  const files = {
    'a.ts': "import { seen } from './b'; export class A {} export const saw = seen;",
    'b.ts': "import { A } from './a'; export const seen = typeof A;",
  };
  t.equal((await linkTree(t, files, ['a.ts'])).exports.get('a.ts').saw, 'undefined');
});

t.test('dependencies may lie in a store outside the project, linked to each other', async (t) => {
  const top = writeTree(t, {
    'store/a/node_modules/a/package.json': {},
    'store/a/node_modules/a/index.js': "module.exports = require('b');",
    'store/a/node_modules/b': linkTo('../../b/node_modules/b'),
    'store/b/node_modules/b/package.json': {},
    'store/b/node_modules/b/index.js': 'module.exports = 7;',
    'app/package.json': { dependencies: { a: '1' } },
    'app/node_modules/a': linkTo('../../store/a/node_modules/a'),
    'app/index.js': "const a = require('a'); exports.seven = () => a;",
  });
  t.match((await generate(path.join(top, 'app'), { sequences: 20 })).text, /seven\(\), 7/);
});

t.test('no input is asked for a module that did not load, and nothing is to be installed twice', async (t) => {
  const root = writeTree(t, {
    'package.json': { scripts: { start: 'node a.js' } },
    'a.js': 'exports.twice = (n) => n * 2;',
    'b.js': "require('dep/generated');\nexports.size = (n) => (n > 3 ? 'big' : 'small');",
    'node_modules/dep/package.json': {},
    'fossick.config.json': { doubles: false },
  });
  const { report } = await generate(root, { sequences: 20 });
  t.match(report.loadFailures, [{ message: /dep is installed/, fix: /^Check the path/ }]);
  t.strictSame([...new Set(report.uncovered.map(({ advice }) => advice))], ['Its module did not load.']);
});

t.test('a tracked file is tested although a pattern would ignore it, and case counts', async (t) => {
  const root = writeTree(t, { 'package.json': {}, '.gitignore': 'kept.js\nCase.js', 'kept.js': JS, 'case.js': JS });
  commit(root);
  t.strictSame(modulesOf((await findIn(root))[0]).sort(), ['case.js', 'kept.js']);
});

t.test('a checkout has its submodules, as that commit pinned them', async (t) => {
  const root = writeTree(t, { 'index.js': JS, 'vendor/a.js': 'pinned' });
  commit(path.join(root, 'vendor'));
  commit(root);
  git(path.join(root, 'vendor'), 'rm', 'a.js');
  const checkout = checkOut(root, 'HEAD');
  t.teardown(checkout.remove);
  t.equal(readFileSync(checkout.placeOf(path.join(root, 'vendor/a.js')), 'utf8'), 'pinned');
});

t.test('for cmd.exe, the files stand in the place of a glob that only a shell would expand', async (t) => {
  const layout = { command: 'npx tsx --test "my tests"/*.test.ts', suffix: '.test.ts' };
  t.equal(commandWith(layout, ['my tests/a.test.ts'], 'win32'), 'npx tsx --test "my tests"/a.test.ts');
  t.equal(commandWith(layout, ['my tests/a.test.ts'], 'linux'), layout.command);
});

t.test('the locale is pinned where the environment does not set it', async (t) => {
  const script = `const { pinLocale } = await import('./dist/modules/runs/harness/pin-locale.js'); pinLocale('tr_TR.UTF-8');
    console.log((1234.5).toLocaleString(), 'i'.toLocaleUpperCase(), new Intl.NumberFormat('en').format(0.5));`;
  t.equal(
    node(path.resolve(import.meta.dirname, '../../..'), ['--input-type=module', '-e', script]).output,
    '1.234,5 İ 0.5\n',
  );
});

t.test('a refusal is named', async (t) => {
  const root = writeTree(t, {
    'package.json': { scripts: { start: 'node a.js' } },
    'a.js': "exports.twice = (n) => n * 2;\nexports.host = () => require('child_process').execSync('hostname');",
    'b.js': "process.dlopen(module, 'b.node');\nexports.b = () => 1;",
    'fossick.config.json': { doubles: false },
  });
  const { report } = await generate(root, { sequences: 40 });
  t.match(report.untested, [{ operation: /host/, reason: /sandbox refuses: child_process.execSync$/ }]);
  t.match(report.loadFailures, [{ module: 'b.js', cause: 'native' }]);
});
