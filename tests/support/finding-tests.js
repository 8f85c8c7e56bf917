import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';

/** Runs all the findings' tests from `report/` in one process, and counts those that pass and fail. */
export function tallyFindings(root, { findings }) {
  const imports = findings.map(({ file }) => `await import('./report/${file}');`);
  writeFileSync(path.join(root, 'all.mjs'), imports.join('\n'));
  const { stdout } = spawnSync(process.execPath, ['--test-reporter=tap', 'all.mjs'], { cwd: root, env: {} });
  return ['pass', 'fail'].map((word) => Number(new RegExp(`^# ${word} (\\d+)`, 'm').exec(stdout)[1]));
}
