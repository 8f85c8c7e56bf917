// Sets class-by-class mode against whole-package mode: the same exported classes, in the same total time.
//   node bench/competition/scoreboard.js [--budget 10] [--mutants all] [--jobs N] [--seed N] [NAME@VERSION...]
import { execFileSync, execSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { ratiosOf, sum } from '../../dist/modules/runs/score/formulas.js';

const PACKAGES = ['semver@7.6.3', 'js-sdsl@4.3.0', 'commander@12.1.0', 'quill-delta@5.1.0'];
const MAIN = fileURLToPath(new URL('../../dist/runs/cli/main.js', import.meta.url));
/** How many points of mean branch coverage class-by-class mode may lose. */
const TOLERANCE = 3;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    budget: { type: 'string', default: '10' },
    mutants: { type: 'string', default: '0' },
    seed: { type: 'string', default: '1' },
    jobs: { type: 'string', default: String(os.availableParallelism()) },
  },
});
const seconds = Number(flags.budget.replace(/s$/, ''));
if (!(seconds > 0)) throw new Error('--budget takes the seconds for each class');
const measures = ['statements', 'branches', ...(flags.mutants === '0' ? [] : ['mutants'])];

/** The package as its maintainers would have it: in a folder of its own, with its dependencies within reach. */
function install(spec, scratch) {
  const name = spec.replace(/(?<=.)@.*/, '');
  const folder = mkdtempSync(path.join(scratch, 'package-'));
  writeFileSync(
    path.join(folder, 'package.json'),
    JSON.stringify({ dependencies: { [name]: spec.slice(name.length + 1) } }),
  );
  execSync('npm install --ignore-scripts --no-audit --no-fund --prefer-offline', {
    cwd: folder,
    stdio: ['ignore', 2, 2],
  });
  const root = path.join(folder, 'subject');
  mkdirSync(root);
  cpSync(path.join(folder, 'node_modules', name), root, { recursive: true });
  return root;
}

function compare(spec, cwd) {
  const fossick = (...args) =>
    execFileSync(process.execPath, [MAIN, ...args], { cwd, stdio: ['ignore', 'pipe', 2], maxBuffer: 2 ** 28 });
  const json = (...args) => JSON.parse(fossick(...args, '--json'));
  const common = ['--seed', flags.seed, '--jobs', flags.jobs];
  const scoring = (names) => ['--class', names.join(), '--mutants', flags.mutants, ...common];

  const exported = json('compete', '--list').flatMap(({ name, kind }) => (kind === 'class' ? name : []));
  const { rows } = json('compete', ...scoring(exported), '--budget', `${seconds}s`).scoreboard;
  fossick('generate', ...common, '--budget', `${seconds * rows.length}s`, '--framework', 'node', '--out', 'whole');
  const { parts } = json('score', ...scoring(rows.map(({ name }) => name)), '--suite', 'whole');
  return rows.map(({ name, contests: [contest] }, index) => ({
    label: `${spec} | \`${name}\``,
    total: contest.measures.branches.total,
    alone: ratiosOf(contest.measures),
    whole: ratiosOf(parts[index].measures),
  }));
}

const scratch = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'fossick-bench-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));
const rows = (positionals.length > 0 ? positionals : PACKAGES).flatMap((spec) => compare(spec, install(spec, scratch)));

const mean = (mode, measure) => (100 * sum(rows.map((row) => row[mode][measure]))) / rows.length;
const cells = (figure) => measures.flatMap((measure) => ['alone', 'whole'].map((mode) => figure(mode, measure)));
const table = [
  ['Package', 'Class', 'Branches', ...cells((mode, measure) => `% ${measure}, ${mode}`)],
  ['---', '---', '--:', ...cells(() => '--:')],
  ...rows.map((row) => [row.label, row.total, ...cells((mode, measure) => (100 * row[mode][measure]).toFixed(1))]),
  ['**Mean**', '', '', ...cells((mode, measure) => `**${mean(mode, measure).toFixed(1)}**`)],
];
const zeros = rows.filter(({ alone }) => alone.statements === 0).length;
const lead = mean('alone', 'branches') - mean('whole', 'branches');
console.log(`${table.map((row) => `| ${row.join(' | ')} |`).join('\n')}

${rows.length} classes at ${seconds} s each (seed ${flags.seed}, jobs ${flags.jobs}), of which ${zeros} got no coverage. Tested alone, \
their mean branch coverage is ${Math.abs(lead).toFixed(1)} points ${lead < 0 ? 'below' : 'above'} that of whole-package mode.`);
process.exitCode = zeros > 0 || lead < -TOLERANCE ? 1 : 0;
