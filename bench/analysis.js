// How the time before the search grows with the size of a package: 1 to 10 copies of a real one, as one package.
//   node bench/analysis.js [--package semver]
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { analyze } from '../dist/modules/analyzers/analyze.js';
import { profileConstraints } from '../dist/modules/analyzers/constraints/profile.js';
import { openSubject } from '../dist/modules/sandbox/open-subject.js';
import { machine, table, whole } from './support/output.js';
import { CORE, checkout, chosen } from './support/packages.js';
import { projectAt } from './support/search.js';

const COPIES = [1, 2, 5, 10];

async function timed(work) {
  const start = performance.now();
  return [await work(), performance.now() - start];
}

async function measure(root) {
  const { project } = await projectAt(root, { target: 'index.js' });
  const [{ files }, reading] = await timed(() => openSubject(project));
  const [facts, analysis] = await timed(() => analyze({ ...project, files }));
  const [, constraints] = await timed(() => profileConstraints(files, facts));
  const lines = files.reduce((sum, { text }) => sum + text.split('\n').length, 0);
  return [files.length, lines, facts.functions.length, reading, analysis, (1000 * analysis) / lines, constraints];
}

/** Each size gets a process of its own, since a user's run starts cold too. */
function measureCopies(folder, copies) {
  const root = mkdtempSync(path.join(os.tmpdir(), 'fossick-bench-'));
  try {
    const main = path.relative(folder, createRequire(import.meta.url).resolve(folder));
    const names = Array.from({ length: copies }, (_, i) => `copy${i}`);
    for (const name of names) cpSync(folder, path.join(root, name), { recursive: true });
    const exported = names.map((name) => `exports.${name} = require(${JSON.stringify(`./${name}/${main}`)});`);
    writeFileSync(path.join(root, 'index.js'), exported.join('\n'));
    writeFileSync(path.join(root, 'package.json'), '{"name": "copies"}');
    return JSON.parse(execFileSync(process.execPath, [fileURLToPath(import.meta.url), '--measure', root]));
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

const { values } = parseArgs({
  options: { package: { type: 'string', default: 'semver' }, measure: { type: 'string' } },
});
if (values.measure) console.log(JSON.stringify(await measure(values.measure)));
else {
  const folder = checkout(chosen(CORE, values.package)[0]);
  const rows = COPIES.map((copies) => [`${copies} × ${values.package}`, ...measureCopies(folder, copies).map(whole)]);
  const times = ['Parsing', 'Analyzers', 'Analyzers per 1,000 lines', 'Path constraints'];
  console.log(`Milliseconds, from a cold start. ${machine()}\n`);
  console.log(table(['Package', 'Files', 'Lines', 'Functions', ...times], rows));
}
