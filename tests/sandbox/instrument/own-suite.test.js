import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import t from 'tap';
import { instrument } from '../../../sandbox/instrument/instrument.js';
import { writeTree } from '../../support/file-tree.js';
import { sourceFile } from '../../support/instrumented.js';

const home = path.dirname(createRequire(import.meta.url).resolve('minimist'));
const probes = pathToFileURL(path.resolve('dist/modules/sandbox/probes/probes.js'));

for (const build of ['coverage', 'mutation']) {
  t.test(`minimist's own suite passes on its ${build} build`, async (t) => {
    const root = writeTree(t, {});
    cpSync(home, root, { recursive: true });
    const file = sourceFile(readFileSync(path.join(home, 'index.js'), 'utf8'));
    const built = instrument([file]);
    writeFileSync(path.join(root, 'index.js'), built.code(file.path, build));
    writeFileSync(
      path.join(root, 'run.mjs'),
      `import { readdirSync } from 'node:fs';
      import { createRequire } from 'node:module';
      import { createProbes } from '${probes}';
      const { runtime, probes } = createProbes({ targets: ${built.targets.length}, mutants: ${built.mutants().length} });
      Object.defineProperty(globalThis, '__fossick', { value: runtime });
      probes.wanted.fill(1);
      probes.hints = [];
      process.on('exit', () => console.log('# touched', probes.touchedCount));
      for (const name of readdirSync('test')) createRequire(import.meta.url)('./test/' + name);`,
    );
    const env = { NODE_PATH: path.dirname(home) };
    const { status, stdout } = spawnSync(process.execPath, ['run.mjs'], { cwd: root, env, encoding: 'utf8' });
    t.equal(status, 0);
    t.ok(Number(/^# pass +(\d+)/m.exec(stdout)[1]) > 100);
    t.ok(Number(/^# touched (\d+)/m.exec(stdout)[1]) > 0.9 * built.targets.length);
  });
}
