// How `generate` copes with large packages: time, memory and coverage, and whether the suite passes.
//   node bench/large.js [--budget 60s] [--packages lodash,zod]
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { memoryByProcess } from './support/memory.js';
import { machine, table, whole } from './support/output.js';
import { checkout, chosen } from './support/packages.js';

const COMMAND = fileURLToPath(new URL('../dist/runs/cli/main.js', import.meta.url));
const LARGE = [
  { name: 'date-fns', version: '4.1.0', entry: 'index.js' },
  { name: 'lodash', version: '4.17.21' },
  { name: 'luxon', version: '3.5.0' },
  { name: 'ramda', version: '0.30.1' },
  { name: 'zod', version: '3.23.8' },
];
const { values } = parseArgs({ options: { budget: { type: 'string', default: '60s' }, packages: { type: 'string' } } });

async function rowOf(subject, cwd) {
  cpSync(checkout(subject), cwd, { recursive: true });
  const flags = ['--budget', values.budget, '--framework', 'node', '--ignore-tests', '--report-dir', 'report'];
  const run = spawn(process.execPath, [COMMAND, 'generate', ...flags], { cwd, stdio: 'ignore' });
  let peak = 0;
  const watch = setInterval(() => {
    peak = Math.max(peak, ...memoryByProcess(run.pid));
  }, 200);
  const [status] = await once(run, 'exit');
  clearInterval(watch);
  if (status !== 0) throw new Error(`generate ended with ${status} on ${subject.name}.`);
  const { seconds, timeline, coverage, suite } = JSON.parse(readFileSync(path.join(cwd, 'report/report.json'), 'utf8'));
  // A published package holds the same code in several formats, of which one is loaded.
  const loaded = Object.values(coverage.files).filter(({ statements }) => statements.covered > 0);
  const total = loaded.reduce((sum, { branches }) => sum + branches.total, 0);
  const tested = spawnSync(process.execPath, ['--test', ...suite.files.map((file) => file.path)], {
    cwd,
    stdio: 'ignore',
  });
  return [
    `${subject.name} ${subject.version}`,
    seconds.toFixed(1),
    timeline[0].seconds.toFixed(1),
    whole(peak / 2 ** 20),
    ((100 * coverage.branches.covered) / total).toFixed(1),
    whole(suite.files.flatMap(({ tests }) => tests).length),
    tested.status === 0 ? 'yes' : 'no',
  ];
}

const rows = [];
for (const subject of chosen(LARGE, values.packages)) {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'fossick-large-'));
  rows.push(await rowOf(subject, folder).finally(() => rmSync(folder, { recursive: true })));
}
const HEADINGS = ['Seconds', 'Until the search starts', 'Largest process, MB', 'Branches'];
console.log(`${machine()}\n\n${table(['Package', ...HEADINGS, 'Tests', 'They pass'], rows)}`);
