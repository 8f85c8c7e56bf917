import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { asApplication } from '../../../runs/project/find-projects.js';
import { start } from '../../end-to-end/command.js';
import { linkTo, writeTree } from '../../support/file-tree.js';
import { find, findIn, JS, modulesOf, relative, TS } from './found.js';

const ESM = 'export const a = 1;';
const ENTRIES = {
  'main without its extension': [{ main: 'lib/it' }, { 'lib/it.js': JS, 'lib/other.js': JS }, ['lib/it.js']],
  'index.js by default': [{}, { 'index.js': JS, 'other.js': JS }, ['index.js']],
  "Node's own choice, though it is a build": [
    { exports: { node: './dist/it.js', default: './browser/it.js' } },
    { 'dist/it.js': JS, 'browser/it.js': ESM },
    ['dist/it.js'],
  ],
  'the readable twin of a minified file, and a command once': [
    { bin: 'cli.js', exports: { '.': './it.min.js', './raw': './it.js', './cli': './cli.js' } },
    { 'it.min.js': JS, 'it.js': JS, 'cli.js': JS },
    ['it.js', 'cli.js'],
  ],
  'a build with no tsconfig': [{ main: 'dist/it.js' }, { 'dist/it.js': JS, 'src/index.js': ESM }, ['dist/it.js']],
  'a build with no source': [
    { main: 'dist/it.js' },
    { 'dist/it.js': JS, 'tsconfig.json': { extends: 'absent' } },
    ['dist/it.js'],
  ],
  'the modules of a typed plug-in that never imports its host': [
    { main: 'index.js', types: 'index.d.ts', peerDependencies: { host: '*' } },
    { 'index.js': JS, 'rule.js': JS },
    ['index.js', 'rule.js'],
  ],
  'only the entry of a typed library that imports its peer': [
    { main: 'index.js', types: 'index.d.ts', peerDependencies: { host: '*' } },
    { 'index.js': JS, 'rule.js': `require('host/part'); ${JS}` },
    ['index.js'],
  ],
  'the modules of a typed tool that starts programs': [
    { main: 'index.js', types: 'index.d.ts', bin: 'index.js' },
    { 'index.js': JS, 'git.js': `require('node:child_process'); ${JS}` },
    ['git.js', 'index.js'],
  ],
  'source that is not built yet': [
    { main: 'dist/cjs/index.js' },
    { 'src/index.ts': TS, 'src/b.ts': TS },
    ['src/index.ts'],
  ],
  'source beside its build': [
    { main: 'output/a.js' },
    { 'output/a.js': JS, 'code/a.ts': TS, 'tsconfig.json': { compilerOptions: { outDir: 'output', rootDir: 'code' } } },
    ['code/a.ts'],
  ],
  'the source of a bundle': [
    { main: 'dist/it.umd.min.js' },
    { 'src/index.tsx': TS, 'src/b.ts': TS },
    ['src/index.tsx'],
  ],
  'a build whose JavaScript source only a bundler can load': [
    { main: 'dist/index.js' },
    { 'dist/index.js': JS, 'src/index.js': `export * from './b';`, 'tsconfig.json': {} },
    ['dist/index.js'],
  ],
  'subpaths and patterns': [
    {
      exports: {
        './x': './x.js',
        '.': './a.js',
        './f/*': './f/*.js',
        './f/hidden/*': null,
        './package.json': './package.json',
      },
    },
    { 'a.js': JS, 'x.js': JS, 'f/g/h.js': JS, 'f/hidden/i.js': JS, 'f/j.test.js': JS },
    ['a.js', 'x.js', 'f/g/h.js'],
  ],
  'patterns that are not built yet': [
    { exports: { './*': './dist/*.js' } },
    { 'src/a.ts': TS, 'src/b.ts': TS },
    ['src/a.ts', 'src/b.ts'],
  ],
  'one half of a dual package': [
    {
      exports: {
        '.': { import: './es/index.js', require: './lib/index.js' },
        './es/*': './es/*',
        './lib/*': './lib/*',
      },
    },
    { 'es/index.js': ESM, 'es/b.js': ESM, 'lib/index.js': JS, 'lib/b.js': JS },
    ['lib/index.js', 'lib/b.js'],
  ],
  'the half that the package is written in': [
    { type: 'module', exports: { require: './a.cjs', import: './a.js' } },
    { 'a.js': ESM, 'a.cjs': JS },
    ['a.js'],
  ],
  'the half that is not a build': [
    { exports: { require: './build/a.js', import: './src/a.mjs' } },
    { 'build/a.js': JS, 'src/a.mjs': ESM },
    ['src/a.mjs'],
  ],
};
for (const [title, [manifest, files, expected]] of Object.entries(ENTRIES)) {
  t.test(title, async (t) => t.strictSame(modulesOf(await find(t, { 'package.json': manifest, ...files })), expected));
}

const SERVICE = {
  'package.json': { main: 'server.js', bin: { it: './cli.js' } },
  '.gitignore': 'secret/\r\n',
  'src/.gitignore': '*.gen.js',
  'server.js': `require('./src/app.js').listen(80);`,
  ...Object.fromEntries(
    `src/app.js src/db.config.js src/money/tax.js src/a.gen.js src/app.test.js src/__mocks__/a.js src/migrations/1.js
     seeds/a.js bin/a.js cli.js jest.config.js .eslintrc.js secret/a.js dist/a.js test/help.js node_modules/a/a.js`
      .split(/\s+/)
      .map((name) => [name, JS]),
  ),
  'src/types.ts': 'export interface A {}',
};
const LOGIC = ['src/app.js', 'src/db.config.js', 'src/money/tax.js'];

t.test('an application is tested through its source modules', async (t) => {
  const project = await find(t, SERVICE);
  t.strictSame(modulesOf(project), ['server.js', 'cli.js']);
  t.strictSame(modulesOf(await asApplication(project)), ['server.js', ...LOGIC, 'cli.js']);
  const started = await find(t, {
    ...SERVICE,
    'package.json': { main: 'server.js', scripts: { start: 'node server.js' }, bin: 'cli.js' },
  });
  t.strictSame(modulesOf(started), ['server.js', ...LOGIC, 'cli.js']);
  t.equal(await asApplication(started), started);
});

t.test('a folder, a file or a glob as the target', async (t) => {
  const cwd = writeTree(t, SERVICE);
  const modules = async (target) => modulesOf((await findIn(cwd, { target }))[0]);
  t.strictSame(await modules('src/money'), ['src/money/tax.js']);
  t.strictSame(await modules('src/*.js'), LOGIC.slice(0, 2));
  t.strictSame(await modules('bin'), ['bin/a.js']);
  t.strictSame(modulesOf((await findIn(cwd, { target: 'src', omit: ['src/money/**'] }))[0]), LOGIC.slice(0, 2));
  const [file] = await findIn(cwd, { target: 'secret/a.js' });
  t.strictSame(modulesOf(await asApplication(file)), ['secret/a.js']);
});

t.test('an installed package is imported by its name, and its tests are written into the project', async (t) => {
  const cwd = writeTree(t, {
    'package.json': { type: 'module' },
    'node_modules/@a/my-lib.js/package.json': {
      name: '@a/my-lib.js',
      exports: { '.': './dist/a.js', './new': './dist/new.js' },
    },
    'node_modules/@a/my-lib.js/dist/a.js': JS,
    'node_modules/@a/my-lib.js/dist/new.js': JS,
    'node_modules/@a/my-lib.js/dist/new.d.ts': '',
    'node_modules/@a/my-lib.js/src/a.ts': TS,
    'node_modules/@types/a__my-lib.js/index.d.ts': '',
  });
  const [{ entries, tests, typings }] = await findIn(cwd, { target: '@a/my-lib.js' });
  t.strictSame(
    entries.map(({ name }) => name),
    ['myLib', 'newModule'],
  );
  t.strictSame(tests.specifiers, { 'dist/a.js': '@a/my-lib.js', 'dist/new.js': '@a/my-lib.js/new' });
  t.strictSame([relative(cwd, tests.folder), tests.format, tests.suffix], ['test/generated', 'module', '.test.js']);
  t.strictSame(
    Object.values(typings).map((file) => relative(cwd, file)),
    ['node_modules/@types/a__my-lib.js/index.d.ts', 'node_modules/@a/my-lib.js/dist/new.d.ts'],
  );
});

t.test('each workspace has its own runner, tsconfig and folder', async (t) => {
  const workspaces = {
    'tsconfig.base.json': {},
    'packages/a/package.json': { name: 'a', scripts: { test: 'jest' } },
    'packages/a/index.js': JS,
    'packages/b/package.json': { name: 'b', main: 'src/index.ts' },
    'packages/b/tsconfig.json': { extends: '../../tsconfig.base.json' },
    'packages/b/src/index.ts': TS,
    'packages/empty/package.json': {},
    'packages/old/package.json': {},
    'packages/old/index.js': JS,
  };
  const test = { scripts: { test: 'vitest run' } };
  for (const root of [
    { 'package.json': { ...test, workspaces: ['packages/*', '!packages/old'] } },
    { 'package.json': { ...test, workspaces: { packages: ['./packages/a/', 'packages/b'] } } },
    { 'package.json': test, 'pnpm-workspace.yaml': `packages:\r\n  - packages/** # all\r\n  - '!**/old'\r\n` },
  ]) {
    const cwd = writeTree(t, { ...workspaces, ...root });
    t.strictSame(
      (await findIn(cwd)).map(({ tsconfig, tests }) => [relative(cwd, tsconfig), tests.command.replaceAll('\\', '/')]),
      [
        ['tsconfig.base.json', 'cd packages/a && npx jest test/generated'],
        ['packages/b/tsconfig.json', 'npx vitest run packages/b/test/generated'],
      ],
    );
    const shared = await findIn(cwd, { target: 'packages/*', out: path.join(cwd, 'out') });
    t.strictSame(
      shared.map(({ tests }) => relative(cwd, tests.folder)),
      ['out/a', 'out/b'],
    );
  }
});

t.test('--changed', async (t) => {
  const cwd = writeTree(t, { 'package.json': {}, 'index.js': JS, 'lib/é.js': JS });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], { cwd, stdio: 'pipe' });
  git('init');
  git('add', '.');
  git('commit', '--no-gpg-sign', '-m', 'First');
  const idle = await start(cwd, ['--changed', 'HEAD']).ended;
  t.match(idle, { status: 0, stderr: /No source module differs from 'HEAD'/ });
  for (const name of ['lib/é.js', 'lib/new.js']) writeFileSync(path.join(cwd, name), `${JS}\n`);
  t.strictSame(modulesOf((await findIn(cwd, { changed: 'HEAD' }))[0]), ['index.js']);
  for (const changed of ['nowhere', '--stat']) await t.rejects(findIn(cwd, { changed }), /Cannot compare/);
});

t.test('the environment is the example, then NODE_ENV, then the config', async (t) => {
  const files = { 'index.js': JS, '.env': 'TOKEN=hunter2' };
  const example = '\uFEFFexport A="x y" # note\r\nB=1\r\nNODE_ENV=development';
  const { env } = await find(t, { ...files, '.env.example': example }, { env: { B: '2' } });
  t.strictSame(env, { A: 'x y', B: '2', NODE_ENV: 'test' });
  const linked = await find(t, { ...files, '.env.example': linkTo('.env'), 'README.md': linkTo('.env') });
  t.strictSame([linked.env, linked.readme], [{ NODE_ENV: 'test' }, undefined]);
});

t.test('bad input is named, with the next step', async (t) => {
  for (const [files, target, message] of [
    [{}, 'left-pad', /Cannot find 'left-pad'.*\n.*npm install left-pad/],
    [{}, 'src/a.js', /Cannot find 'src\/a.js'/],
    [{}, 'src/*.js', /No source module .* matches/],
    [{}, '.', /Nothing to test/],
    [{ 'a.d.ts': '' }, 'a.d.ts', /holds no code to run/],
    [{ 'package.json': { main: 'dist/a.js' } }, '.', /names 'dist\/a.js'.*\nBuild/],
    [{ 'package.json': '{,}' }, '.', /Cannot read .*package.json/],
    [{ 'package.json': '[]' }, '.', /does not hold a JSON object/],
    [{ 'a.ts': TS, 'tsconfig.json': '{\n"a": 1\n"b": 2}' }, '.', /tsconfig.json:3: not valid JSON/],
    [{ 'a.ts': TS, 'tsconfig.json': { extends: '@absent/base' } }, '.', /tsconfig.json.*@absent\/base.*\n.*install/],
    [{ 'pnpm-workspace.yaml': 'packages: [' }, '.', /Cannot read .*pnpm-workspace.yaml/],
  ]) {
    await t.rejects(find(t, { 'package.json': {}, ...files }, { target }), { name: 'InputError', message });
  }
});

t.test('fields of the wrong type do no harm', async (t) => {
  const names = ['name', 'main', 'exports', 'types', 'bin', 'scripts', 'workspaces', 'jest', 'source', 'dependencies'];
  for (const value of [null, false, 7, '', [], {}, [null], { '.': 7 }]) {
    const manifest = Object.fromEntries(names.map((name) => [name, value]));
    t.strictSame(
      modulesOf(await find(t, { 'package.json': manifest, 'index.js': JS })),
      ['index.js'],
      JSON.stringify(value),
    );
  }
});
