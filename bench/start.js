// How quickly `generate` starts and stops, and how much memory a large script takes.
//   node bench/start.js
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { meanOf } from '../dist/modules/engine/mean.js';
import { memoryByProcess } from './support/memory.js';
import { machine, table, whole } from './support/output.js';
import { CORE, checkout, chosen } from './support/packages.js';

const COMMAND = fileURLToPath(new URL('../dist/runs/cli/main.js', import.meta.url));
const TEN_LINES = `function clamp(value, least, most) {
  if (value < least) return least;
  if (value > most) return most;
  return value;
}
function greet(name) {
  if (!name) throw new Error('No name');
  return 'Hello ' + name;
}
module.exports = { clamp, greet };
`;
const scratch = mkdtempSync(path.join(os.tmpdir(), 'fossick-start-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

function packageOf(code) {
  const folder = mkdtempSync(path.join(scratch, 'package-'));
  writeFileSync(path.join(folder, 'package.json'), '{ "name": "subject" }');
  writeFileSync(path.join(folder, 'index.js'), code);
  return folder;
}

function copyOf(subject) {
  const folder = mkdtempSync(path.join(scratch, 'copy-'));
  cpSync(checkout(subject), folder, { recursive: true });
  for (const own of ['test', 'tests']) rmSync(path.join(folder, own), { recursive: true, force: true });
  const manifest = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
  writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ ...manifest, scripts: {}, devDependencies: {} }));
  return folder;
}

async function secondsOf(args, cwd) {
  const start = performance.now();
  const [status] = await once(spawn(process.execPath, args, { cwd, stdio: 'ignore' }), 'exit');
  if (status !== 0) throw new Error(`${args.join(' ')} ended with ${status} in ${cwd}.`);
  return (performance.now() - start) / 1000;
}

const generate = (folder, ...flags) => secondsOf([COMMAND, 'generate', '--report-dir', 'report', ...flags], folder);

async function medianOf(measure) {
  const all = [];
  while (all.length < 5) all.push(await measure());
  return all.sort((a, b) => a - b)[2];
}

const bare = await medianOf(() => secondsOf(['-e', '0']));
const tenLines = await medianOf(() => generate(packageOf(TEN_LINES)));

const again = copyOf(chosen(CORE, 'minimist')[0]);
const [first, second] = [await generate(again), await generate(again)];

const short = [];
for (const folder of CORE.map(copyOf)) {
  const seconds = await generate(folder, '--budget', '2s');
  const { covered, total } = JSON.parse(readFileSync(path.join(folder, 'report/report.json'))).coverage.branches;
  short.push({ seconds, percent: (100 * covered) / total });
}

const functions = Array.from(
  { length: 33_000 },
  (_, i) =>
    `exports.f${i} = function (a, b) {\n  if (a > ${i}) return a + b;\n  return typeof b === 'string' ? b.length : a * 2;\n};\n`,
).join('');
const peak = { largest: 0, together: 0 };
const watch = setInterval(() => {
  const [, ...processes] = memoryByProcess();
  const together = processes.reduce((sum, bytes) => sum + bytes, 0);
  Object.assign(peak, { largest: Math.max(peak.largest, ...processes), together: Math.max(peak.together, together) });
}, 200);
const large = await generate(packageOf(functions), '--budget', '30s');
clearInterval(watch);

console.log(`${machine()}\n`);
console.log(
  table(
    ['', 'Measured'],
    [
      ['A ten-line package, against `node -e 0`', `${whole(tenLines / bare)} times (${tenLines.toFixed(1)} s)`],
      ['A second run on minimist, against the first', (second / first).toFixed(2)],
      ['Branches of the core set with `--budget 2s`', `${meanOf(short.map(({ percent }) => percent)).toFixed(1)} %`],
      ['The longest of those runs', `${Math.max(...short.map(({ seconds }) => seconds)).toFixed(1)} s`],
      [`A script of ${(functions.length / 1e6).toFixed(1)} MB, with \`--budget 30s\``, `${whole(large)} s`],
      ['Its peak memory, in the largest process', `${whole(peak.largest / 2 ** 20)} MB`],
      ['Its peak memory, in all processes together', `${whole(peak.together / 2 ** 20)} MB`],
    ],
  ),
);
