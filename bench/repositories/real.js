// Shows whether the bare command leaves real repositories as green as it found them, as a Markdown table.
// Usage: node bench/repositories/real.js [--keep] FOLDER... [-- FLAGS]
// Each folder is a checkout with its dependencies installed. Its scripts are run, in a copy and with an empty home folder.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { globSync } from 'tinyglobby';

const COMMAND = fileURLToPath(new URL('../../dist/runs/cli/main.js', import.meta.url));
const LIMIT_MS = 600_000;
const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

/** The commands for the test, type and lint checks: the package's scripts, or else the tools that it has installed. */
function checksOf(root) {
  const { scripts = {}, devDependencies = {} } = readJson(path.join(root, 'package.json'));
  const script = (pattern) => Object.keys(scripts).flatMap((name) => (pattern.test(name) ? `npm run ${name}` : []))[0];
  const hasTypes = 'typescript' in devDependencies && existsSync(path.join(root, 'tsconfig.json'));
  const linter = ['xo', 'standard'].find((name) => name in devDependencies);
  return {
    test: script(/^test$/),
    types: script(/^((test|check|lint)[:-])?(types?([:-]?check)?|tsc)$/) ?? (hasTypes ? 'tsc --noEmit' : undefined),
    lint: script(/^((test|check):)?lint$/) ?? linter,
  };
}

function measure(folder, flags, keep) {
  const scratch = mkdtempSync(path.join(os.tmpdir(), 'fossick-real-'));
  const [root, home] = ['checkout', 'home'].map((name) => path.join(scratch, name));
  const PATH = [path.join(root, 'node_modules/.bin'), process.env.PATH].join(path.delimiter);
  const run = (log, command, args) => {
    const env = { PATH, HOME: home, CI: '1', NO_COLOR: '1' };
    const options = { cwd: root, env, shell: !args, encoding: 'utf8', timeout: LIMIT_MS, maxBuffer: 2 ** 28 };
    const { status, stdout, stderr } = spawnSync(command, args ?? [], options);
    writeFileSync(path.join(scratch, `${log}.log`), `${stdout}${stderr}`);
    return status === 0;
  };
  try {
    mkdirSync(home);
    // Node's own copy would make the relative links of pnpm absolute.
    if (spawnSync('cp', ['-a', `${folder}/.`, root]).status !== 0) throw new Error(`Cannot copy ${folder}.`);
    const checks = Object.entries(checksOf(root));
    const runAll = (when) => checks.map(([name, command]) => command && run(`${name}-${when}`, command));
    const before = runAll('before');
    const startedAt = performance.now();
    const succeeded = run('generate', process.execPath, [COMMAND, 'generate', ...flags]);
    const seconds = Math.round((performance.now() - startedAt) / 1000);
    const after = runAll('after');
    const places = ['', '*/', '*/*/'].map((above) => `${above}node_modules/.cache/fossick/report.json`);
    const suites = globSync(places, { cwd: root, absolute: true, dot: true }).map((file) => readJson(file).suite);
    const tests = suites.flatMap(({ files }) => files.flatMap((file) => file.tests)).length;
    const colour = (passed) => (passed ? 'green' : 'red');
    const holds = before.every((passed, at) => !passed || after[at]);
    const cells = [
      path.basename(folder),
      [...new Set(suites.map(({ framework }) => framework))].join(', '),
      succeeded ? tests : 'failed',
      suites.some(({ confirmed }) => confirmed) && suites.every(({ confirmed }) => confirmed !== false) ? 'yes' : 'no',
      seconds,
      ...before.map((passed, at) => (passed === undefined ? 'none' : `${colour(passed)} → ${colour(after[at])}`)),
    ];
    return { cells, holds, succeeded };
  } finally {
    if (keep) console.error(`${path.basename(folder)} and its logs are in ${scratch}`);
    else rmSync(scratch, { recursive: true, force: true });
  }
}

const args = process.argv.slice(2);
const split = args.includes('--') ? args.indexOf('--') : args.length;
const folders = args.slice(0, split).flatMap((word) => (word === '--keep' ? [] : path.resolve(word)));
const stray = folders.find((folder) => !existsSync(path.join(folder, 'package.json')));
if (stray || folders.length === 0) throw new Error(stray ? `${stray} has no package.json.` : 'Name some checkouts.');

const row = (cells) => console.log(`| ${cells.join(' | ')} |`);
const heads = ['Repository', 'Runner', 'Tests written', 'Confirmed by it', 'Seconds', 'Test', 'Types', 'Lint'];
row(heads);
row(heads.map(() => '---'));
let [held, written] = [0, 0];
for (const folder of folders) {
  const { cells, holds, succeeded } = measure(folder, args.slice(split + 1), args.includes('--keep'));
  row(cells);
  held += Number(holds);
  written += Number(succeeded);
}
console.log(`\n${held} of ${folders.length} are as green as they were. The command succeeded in ${written}.`);
process.exitCode = held < folders.length ? 1 : 0;
