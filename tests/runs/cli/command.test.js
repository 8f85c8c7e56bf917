import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { OPTION_KEYS } from '../../../runs/config/check-options.js';
import { writeTree } from '../../support/file-tree.js';

const MAIN = path.resolve('dist/runs/cli/main.js');
const FIXTURE = path.resolve('tests/fixtures/cli/command.mjs');
const STACK = /\n\s+at /;

const run = (args, { cwd, env } = {}) => spawnSync(process.execPath, args, { cwd, env: env ?? {}, encoding: 'utf8' });

t.test('--version and --help', async (t) => {
  t.equal(run([MAIN, '--version']).stdout.trim(), JSON.parse(readFileSync('package.json', 'utf8')).version);
  const overview = run([MAIN, '--help']);
  t.match(overview, { status: 0, stdout: /Examples:/ });
  const commands = /Commands:\n(.*?)\n\n/s.exec(overview.stdout)[1].match(/(?<=^ {2})\w+/gm);
  t.equal(commands.length, 9);
  for (const name of commands) t.match(run([MAIN, name, '--help']).stdout, `Examples:\n  fossick ${name}`);

  const help = run([MAIN, 'generate', '--help']).stdout;
  const manual = readFileSync('docs/commands.md', 'utf8');
  const flags = OPTION_KEYS.map((key) => `--${key.replace(/[A-Z]/g, '-$&').toLowerCase()}`);
  const undescribed = flags.filter((flag) => !help.includes(`  ${flag} `) || !manual.includes(`| \`${flag}`));
  t.same(undescribed, [], 'every option has a flag, in the help and in the manual');
});

t.test('bad usage gets one message and exit 2', async (t) => {
  const cwd = writeTree(t, { 'package.json': '{}', 'other.json': '{"sed": 1}' });
  for (const [args, message] of [
    [[], /Usage:/],
    [['generat'], /Did you mean generate/],
    [['generate', '--budgt', '5s'], /Did you mean --budget/],
    [['generate', 'a', 'b'], /too many arguments/],
    [['generate', '--budget', '20'], /--budget cannot be "20".\n.*unit/],
    [['generate', '--max-sequences', '0'], /--max-sequences cannot be "0"/],
    [['generate', '--disable', 'constants,impurty'], /--disable cannot be "impurty".\nDid you mean "impurity"/],
    [['generate', '--config', 'other.json'], /other.json has an unknown key, "sed".\nDid you mean "seed"/],
  ]) {
    const result = run([MAIN, ...args], { cwd });
    t.match(result, { status: 2, stdout: /^$/, stderr: message }, args.join(' '));
    t.notMatch(result.stderr, STACK);
  }
});

t.test('the exit status tells how the work ended', async (t) => {
  t.match(run([FIXTURE, 'done']), { status: 0, stdout: /stack: 1 test/, stderr: /^$/ });
  t.match(run([FIXTURE, 'failed']), { status: 1, stderr: /1 finding \(--fail-on findings\)/ });
  t.match(run([FIXTURE, 'broken']), { status: 3, stderr: STACK });
  t.match(run([FIXTURE, 'stray']), { status: 3, stderr: /fossick itself failed/ });

  const refused = run([FIXTURE, 'refused']);
  t.equal(refused.status, 2);
  t.notMatch(refused.stderr, /[^\P{Cc}\n]|\n\s+at /u, 'no control character and no stack');
});

t.test('the example package gets a passing suite, by its config and the flags', async (t) => {
  const cwd = writeTree(t, {});
  cpSync('examples/accounts', cwd, { recursive: true });
  const flags = ['--max-sequences', '300', '--jobs', '1', '--seed', '5', '--only', 'isIban', '--min-coverage', '100'];
  const result = run([MAIN, 'generate', ...flags], { cwd });
  t.match(result, { status: 1, stdout: /accounts: \d+ tests.*seed 5/s, stderr: /--min-coverage 100/ });

  const [, page] = /report +(.*)/.exec(result.stdout);
  t.match(readFileSync(path.join(cwd, page), 'utf8'), /<a class="hit" href="#f/, 'lines lead to their tests');
  t.match(run(['--test'], { cwd }), { status: 0, stdout: /pass [1-9]/ });
});

t.test('NO_COLOR wins', async (t) => {
  t.ok(run([FIXTURE, 'done'], { env: { FORCE_COLOR: '1' } }).stdout.includes('\x1b['));
  t.notOk(run([FIXTURE, 'done'], { env: { FORCE_COLOR: '1', NO_COLOR: '1' } }).stdout.includes('\x1b['));
});

async function started(work) {
  const child = spawn(process.execPath, [FIXTURE, work], { env: {} });
  await once(child.stderr, 'data');
  return child;
}

t.test('signals', { skip: process.platform === 'win32' && 'Windows has none to send' }, async (t) => {
  for (const signal of ['SIGINT', 'SIGTERM']) {
    const child = await started('stoppable');
    child.kill(signal);
    const [output, [status]] = await Promise.all([child.stdout.toArray(), once(child, 'exit')]);
    t.match({ status, output: output.join('') }, { status: 0, output: /interrupted/ }, `${signal} keeps the result`);
  }

  const stuck = await started('stuck');
  const pressing = setInterval(() => stuck.kill('SIGINT'), 50);
  const [status] = await once(stuck, 'exit');
  clearInterval(pressing);
  t.equal(status, 130, 'another Ctrl-C ends it');
});

t.test('a closed pipe is no fault', async (t) => {
  const child = spawn(process.execPath, [FIXTURE, 'done'], { env: {} });
  child.stdout.destroy();
  t.same(await once(child, 'exit'), [0, null]);
});
