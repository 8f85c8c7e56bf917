import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { resultOf } from '../../../runs/report/result.js';
import { defaultReportDir, writeReport } from '../../../runs/report/write-report.js';
import { writeTree } from '../../support/file-tree.js';
import { HOSTILE, sampleReport } from '../../support/sample-report.js';

const write = (report, folder) => writeReport(report, { folder, root: folder, sources: new Map() });

t.test("an installed package's report is among those of the project that tests it", async (t) => {
  const home = path.resolve('project');
  const folder = defaultReportDir({ home, root: path.join(home, 'node_modules/@a/b'), name: '@a/b' });
  t.equal(folder, path.join(home, 'node_modules/.cache/fossick/packages/a-b'));
});

t.test('report.json gives the report back, and a later run replaces it', async (t) => {
  const folder = path.join(writeTree(t, {}), 'new', 'report');
  await write(sampleReport(), folder);
  await write(sampleReport(HOSTILE), folder);
  t.strictSame(JSON.parse(readFileSync(path.join(folder, 'report.json'), 'utf8')), sampleReport(HOSTILE));
  t.same(readdirSync(folder).sort(), ['index.html', 'report.json']);
});

t.test("someone else's file is never replaced", async (t) => {
  for (const name of ['index.html', 'report.json']) {
    const folder = writeTree(t, { [name]: '{"formatVersion": 1}' });
    await t.rejects(write(sampleReport(), folder), { name: 'InputError', message: /not written by fossick/ });
    t.equal(readFileSync(path.join(folder, name), 'utf8'), '{"formatVersion": 1}');
    t.same(readdirSync(folder), [name]);
  }
});

t.test("a folder that cannot be made is the user's to fix", async (t) => {
  const folder = path.join(writeTree(t, { file: '' }), 'file', 'report');
  await t.rejects(write(sampleReport(), folder), {
    name: 'InputError',
    message: /cannot be written.*\n.*--report-dir/,
  });
});

t.test('git and node --test pass over the default folder', async (t) => {
  const root = writeTree(t, {});
  const folder = defaultReportDir({ root, home: root, name: 'a' });
  await write(sampleReport(), folder);
  mkdirSync(path.join(folder, 'findings'));
  writeFileSync(path.join(folder, 'findings', 'bug.test.cjs'), 'throw new Error("fails by design");');

  const run = (command, ...args) => spawnSync(command, args, { cwd: root, encoding: 'utf8' });
  run('git', 'init');
  t.match(run('git', 'status', '--porcelain'), { status: 0, stdout: /^$/ });
  t.equal(run(process.execPath, '--test').status, 0);
});

t.test('conditions fail only when they are asked for and not met', async (t) => {
  const report = sampleReport();
  const failures = (conditions, changes) =>
    resultOf([{ report: { ...report, ...changes } }], { failOn: [], ...conditions }).failures;
  const known = { findings: [{ ...report.findings[0], known: true }] };

  t.same(failures({ minCoverage: 50 }), []);
  t.same(failures({ minCoverage: 50.1 }), ['stack has 50.0% branch coverage (--min-coverage 50.1).']);
  t.equal(failures({ failOn: ['findings', 'new-findings', 'changes'] }).length, 3);
  t.same(failures({ failOn: ['new-findings', 'changes'] }, { ...known, changes: [] }), []);
});
