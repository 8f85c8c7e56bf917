import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { generate } from '../../../runs/index.js';
import { writeTree } from '../../support/file-tree.js';

const FIXED = `
export class Price {
  constructor(private readonly cents: number) {}
  toString(): string {
    if (this.cents === 0) return 'free'; // fix
    if (this.cents === 0) throw new Error('no price');
    return this.cents + ' cents';
  }
}

export function gradeOf(points: number): string {
  if (points === 3) return 'C'; // fix
  return points === 3 ? (false as never) : 'A';
}
`;

const root = writeTree(t, {
  'package.json': { name: 'shop', type: 'module', exports: './src/index.ts' },
  'tsconfig.json': { compilerOptions: { strict: true, module: 'nodenext', lib: ['es2020'], types: [] } },
  'src/index.ts': FIXED.replace(/^.*\/\/ fix\n/gm, ''),
});
const options = { cwd: root, jobs: 1, maxSequences: 2500, seed: 1, framework: 'node', reportDir: 'report' };
const [{ report }] = (await generate(options)).packages;

/** Runs the findings' tests as the manual says, and counts those that pass and fail. */
function tally() {
  writeFileSync(path.join(root, 'all.mjs'), report.findings.map(({ file }) => `import './report/${file}';`).join('\n'));
  const args = ['--import', import.meta.resolve('tsx'), '--test-reporter=tap', 'all.mjs'];
  const { stdout } = spawnSync(process.execPath, args, { cwd: root, env: { TSX_DISABLE_CACHE: '1' } });
  return ['pass', 'fail'].map((word) => Number(new RegExp(`^# ${word} (\\d+)`, 'm').exec(stdout)[1]));
}

t.test('a result against its type and a toString that throws are found, at their lines in the source', async (t) => {
  t.same(
    report.findings.map(({ kind, calls, source }) => [kind, calls, `${source.file}:${source.line}`]),
    [
      ['wrong type', 'gradeOf(3);', 'src/index.ts:10'],
      ['printing', 'new Price(0).toString();', 'src/index.ts:4'],
    ],
  );
});

t.test('their tests fail on the bug and pass on the fix', async (t) => {
  t.same(tally(), [0, 2]);
  writeFileSync(path.join(root, 'src', 'index.ts'), FIXED);
  t.same(tally(), [2, 0]);
});
