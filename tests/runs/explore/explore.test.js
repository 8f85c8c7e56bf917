import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { replayAgainst } from '../../../runs/commands/replay/against.js';
import { replayFindings } from '../../../runs/commands/replay/findings.js';
import { resolveSettings } from '../../../runs/config/resolve-settings.js';
import { explore } from '../../../runs/index.js';
import { readState } from '../../../runs/stored/state/read-state.js';
import { writeTree } from '../../support/file-tree.js';
import { edit, fossick, postage, start, until } from '../../support/nightly.js';

const QUICK = ['--jobs', '1', '--sandbox', 'process'];
const SMALL = ['--max-sequences', '300', ...QUICK];
const LONG = { timeout: 220_000 };
t.setTimeout(230_000);

async function night(cwd, options) {
  const { packages, failures } = await explore({ cwd, maxSequences: 300, jobs: 1, sandbox: 'process', ...options });
  return { ...packages[0].report, failures };
}

/** The package with the state that a release left after its first night. */
function secondNight(t) {
  const root = postage(t);
  cpSync('tests/fixtures/state-format-1', path.join(root, '.fossick'), { recursive: true });
  return root;
}

t.test('a killed run leaves its news to the next', LONG, async (t) => {
  const root = postage(t);
  const folder = path.join(root, '.fossick');
  const killed = start(t, root, 'explore', '--budget', '5m', ...QUICK);
  await until(() => killed.child.exitCode !== null || readState(folder).state.findings.length > 0);
  await t.rejects(night(root), { name: 'InputError', message: /Another run is using/ });
  killed.child.kill('SIGKILL');
  await killed.ended;

  const { findings, failures } = await night(root, { failOn: ['new-findings'] });
  t.same([findings.map(({ operation, known }) => [operation, known]), failures.length], [[['initial', undefined]], 1]);
  for (const name of readdirSync(folder)) t.notMatch(readFileSync(path.join(folder, name), 'utf8'), root, name);
  const merging = await fossick(t, root, 'merge', folder, '--state', 'all', '--fail-on', 'new-findings');
  t.match(merging, { status: 1, output: /1 open finding \(1 new\)/ });
});

t.test('a move is no news, and what earlier nights killed stays killed', LONG, async (t) => {
  const root = secondNight(t);
  renameSync(path.join(root, 'index.js'), path.join(root, 'main.js'));
  writeFileSync(path.join(root, 'package.json'), '{ "name": "postage", "main": "main.js" }');
  const report = await night(root, { maxSequences: 1, failOn: ['new-findings', 'changes'] });
  t.match(report, { findings: [{ operation: 'initial', known: true }] });
  t.same([report.changes, report.fixed, report.failures], [[], [], []]);
  const suite = path.join(root, report.suite.files.find(({ tests }) => tests.length > 1).path);
  t.match(readFileSync(suite, 'utf8'), /returns 'letter' for 100/);
});

t.test('a night tells what has been fixed, and what has changed', LONG, async (t) => {
  const root = secondNight(t);
  edit(root, 'name[0]', 'name.charAt(0)');
  edit(root, '> 100', '>= 100');
  edit(root, ', sheets }', ' }');
  const { status, output } = await fossick(t, root, 'explore', ...SMALL, '--fail-on', 'new-findings,changes');
  t.equal(status, 1);
  t.match(output, /Run 2: .* from 10 stored sequences.*0 new findings, 0 still open, 1 fixed/s);
  t.match(output, /price has changed \(index.js:2\)\n.*price\(100\);\n +before +'letter'\n +now +'parcel'/);
  t.match(output, /sheets of index.js is gone/);
});

t.test('a finding that is passed over stays open until its own test passes', LONG, async (t) => {
  const root = secondNight(t);
  const file = path.join(root, '.fossick/findings.jsonl');
  const [header, open] = readFileSync(file, 'utf8').split('\n');
  // More than a run writes of its own accord.
  const many = Array.from({ length: 60 }, (_, i) => open.replace('"cause":"', `"cause":"${i} `));
  writeFileSync(file, [header.replace('2', '61'), open, ...many].join('\n'));
  const { findings, fixed } = await night(root, { maxSequences: 1 });
  t.same([findings.length, findings.every(({ known }) => known), fixed], [61, true, []]);
});

t.test('SIGTERM ends a shard of a TypeScript package with a report and a state', LONG, async (t) => {
  const root = writeTree(t, {
    'package.json': { name: 'typed', type: 'module', exports: './index.ts' },
    'index.ts': 'export const initial = (name: string): string => name[0]!.toUpperCase();',
  });
  const run = start(t, root, 'explore', '--budget', '5m', '--shard', '2/2', '--report-dir', 'report', ...QUICK);
  const stateOf = () => readState(path.join(root, '.fossick')).state;
  await until(() => run.child.exitCode !== null || stateOf().findings.length > 0);
  run.child.kill('SIGTERM');
  t.match(await run.ended, { output: /typed: 1 new finding/ });
  t.match(JSON.parse(readFileSync(path.join(root, 'report/report.json'), 'utf8')), { ended: 'interrupted' });
  t.match(stateOf(), { baseline: { run: 1, tests: [{ file: 'index.ts' }] } });
  t.same(
    readdirSync(path.join(root, '.fossick')).filter((name) => /lock|draft/.test(name)),
    [],
  );
  await t.rejects(night(root, { shard: '3/2' }), { message: /--shard cannot be "3\/2"/ });
});

t.test('replay runs the findings, or the one that an id names', LONG, async (t) => {
  const root = secondNight(t);
  const { status, output } = await fossick(t, root, 'replay', 'internal-error', '--fail-on', 'findings', ...QUICK);
  t.match({ status, output }, { status: 1, output: /holds +initial/ });
  const [, id] = /holds +initial.*\[(.+)\]/.exec(output);
  edit(root, 'name[0]', 'name.charAt(0)');
  const settings = await resolveSettings({ cwd: root, jobs: 1, sandbox: 'process' });
  const replayed = await replayFindings({ id: id.slice(0, -2) }, settings, {});
  t.same(
    replayed.map((one) => [one.id, one.standing]),
    [[id, 'fixed']],
  );
  await t.rejects(replayFindings({ id: 'hang' }, settings, {}), { message: /no finding "hang".*internal-error-/s });
});

t.test('replay --against shows the smallest call that differs', LONG, async (t) => {
  const root = postage(t);
  const git = (...args) => execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@t', ...args], { cwd: root });
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'first');
  edit(root, '> 100', '>= 100');
  edit(root, 'count + 1', '(() => count + 1)()');
  const result = await fossick(t, root, 'replay', '--against', 'HEAD', ...SMALL, '--fail-on', 'changes');
  t.match(result, { status: 1, output: /price\(100\);\n +before +'letter'\n +now +'parcel'.*1 change since HEAD/s });
  const settings = await resolveSettings({ cwd: root });
  await t.rejects(replayAgainst('nowhere', settings, {}), { message: /Cannot check out 'nowhere'/ });
});
