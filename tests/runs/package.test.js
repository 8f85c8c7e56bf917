import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import ts from 'typescript';
import { writeTree } from '../support/file-tree.js';

t.test('the package exports its API and nothing else', async (t) => {
  t.same(Object.keys(await import('fossick')), ['analyze', 'defineConfig', 'explore', 'generate']);
  await t.rejects(import('fossick/dist/runs/input-error.js'), { code: 'ERR_PACKAGE_PATH_NOT_EXPORTED' });
});

t.test('bad options are refused by name', async (t) => {
  const { generate } = await import('fossick');
  await t.rejects(generate({ target: ['a.js', 'b.js'] }), { name: 'InputError', message: /"target" is not a string/ });
});

t.test('a run that is aborted at once says so', async (t) => {
  const { generate } = await import('fossick');
  const cwd = writeTree(t, { 'package.json': {}, 'index.js': 'exports.twice = (n) => 2 * n;' });
  await t.rejects(generate({ cwd, jobs: 1, signal: AbortSignal.abort() }), { message: /^Interrupted before/ });
});

t.test(
  'what is published runs with only the dependencies that it declares, and names the licences of the rest',
  async (t) => {
    const project = writeTree(t, {
      'package.json': { name: 'subject', main: 'index.ts' },
      'fossick.config.ts':
        "import { defineConfig } from 'fossick'; export default defineConfig({ maxSequences: 100 });",
      'index.ts': 'export const twice = (n: number): number => 2 * n;',
      'node_modules/fossick/package.json': readFileSync('package.json', 'utf8'),
    });
    const installed = (name) => path.join(project, 'node_modules', name);
    cpSync('dist', installed('fossick/dist'), {
      recursive: true,
      filter: (file) => file !== path.join('dist', 'modules'),
    });
    for (const name of Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies))
      symlinkSync(path.resolve('node_modules', name), installed(name), 'junction');

    const command = [installed('fossick/dist/runs/cli/main.js'), 'generate', '--jobs', '1'];
    t.match(
      execFileSync(process.execPath, command, { cwd: project, stdio: 'pipe' }).toString(),
      /subject: \d+ tests? in/,
    );
    const notices = readFileSync(installed('fossick/dist/LICENSES.txt'), 'utf8');
    for (const name of ['zod', 'vm2', 'memfs', 'commander'])
      t.match(notices, new RegExp(`^${name} \\d.*\\n\\n.*Licen`, 'm'));
  },
);

t.test("the declarations type a user's code", async (t) => {
  const project = writeTree(t, {
    'node_modules/fossick/package.json': readFileSync('package.json', 'utf8'),
    'use.mts': `import { defineConfig, generate } from 'fossick';
      defineConfig({ budget: '5s', invariants: { Queue: (queue: { size: number }) => queue.size >= 0 } });
      const { packages } = await generate({ signal: AbortSignal.abort(), onProgress: (event) => event.kind });
      export const covered: number = packages[0].report.coverage.branches.covered;
      // @ts-expect-error
      defineConfig({ strategy: 'best' });
      // @ts-expect-error
      generate({ startedAt: 0 });`,
  });
  symlinkSync(path.resolve('node_modules/acorn'), path.join(project, 'node_modules/acorn'), 'junction');
  execFileSync(process.execPath, ['scripts/declarations.js', path.join(project, 'node_modules/fossick/dist')]);

  const program = ts.createProgram([path.join(project, 'use.mts')], {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    types: [],
    skipDefaultLibCheck: true,
  });
  const problems = ts.getPreEmitDiagnostics(program).map(({ messageText }) => messageText);
  t.same(problems, []);
});
