// Shows which changes to a real project the written suite notices.
// Usage: node bench/repositories/regressions.js FOLDER CHANGES.json [-- FLAGS]
// The folder is a checkout with its dependencies installed, and is copied. A change is
// { kind: 'regression' | 'refactoring', what, file, find, replace }. The copy is kept, and named last.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const COMMAND = fileURLToPath(new URL('../../dist/runs/cli/main.js', import.meta.url));
const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

const [folder, list, , ...flags] = process.argv.slice(2);
if (!list) throw new Error('Name a checkout and a file of changes.');
const scratch = mkdtempSync(path.join(os.tmpdir(), 'fossick-regressions-'));
const [root, home] = ['checkout', 'home'].map((name) => path.join(scratch, name));
mkdirSync(home);
if (spawnSync('cp', ['-a', `${folder}/.`, root]).status !== 0) throw new Error(`Cannot copy ${folder}.`);

const options = { cwd: root, env: { PATH: process.env.PATH, HOME: home, CI: '1' }, encoding: 'utf8', timeout: 600_000 };
const generated = spawnSync(process.execPath, [COMMAND, 'generate', ...flags], options);
if (generated.status !== 0) throw new Error(generated.stderr);
const { suite, coverage, seconds } = readJson(path.join(root, 'node_modules/.cache/fossick/report.json'));
const passes = () => spawnSync(suite.command, { ...options, shell: true }).status === 0;
if (!passes()) throw new Error(`The suite in ${root} fails on the untouched code.`);

const results = readJson(list).map(({ kind, what, file, find, replace }) => {
  const place = path.join(root, file);
  const text = readFileSync(place, 'utf8');
  if (!text.includes(find)) throw new Error(`${file} lacks the text of "${what}".`);
  writeFileSync(
    place,
    text.replace(find, () => replace),
  );
  const isNoticed = !passes();
  writeFileSync(place, text);
  if (isNoticed !== (kind === 'regression')) console.log(`${isNoticed ? 'Broken by' : 'Missed'}: ${what} (${file})`);
  return { kind, isNoticed };
});
const count = (kind) => {
  const own = results.filter((result) => result.kind === kind);
  return `${own.filter(({ isNoticed }) => isNoticed).length} of ${own.length} ${kind}s`;
};
const { covered, total } = coverage.branches;
console.log(`${path.basename(folder)}: ${covered} of ${total} branches in ${Math.round(seconds)} s.`);
console.log(`The suite fails for ${count('regression')} and ${count('refactoring')}. It is in ${root}.`);
