import { spawnSync } from 'node:child_process';
import fs, { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import t from 'tap';
import { decode } from '../../../engine/model/codec.js';
import { readManifest } from '../../../runs/suite/manifest/read.js';
import { readSuite } from '../../../runs/suite/read.js';
import { resolveConflicts } from '../../../runs/suite/repair/conflicts.js';
import { writeSuite } from '../../../runs/suite/write.js';
import { contentsOf } from '../../end-to-end/command.js';
import { equals, kitTests, statementsOn, testCase } from '../../support/test-cases.js';
import { KIT, runNode, testProject, write } from '../../support/test-project.js';

const { call } = statementsOn('kit.js');
const echo = (value, result = value) => testCase([call('echo', value)], [equals(0, result)]);
const kit = (t) => testProject(t, { 'kit.js': KIT });
const inFolder = (project, name = 'kit.test.js') => path.join(project.tests.folder, name);
const argumentsOf = (tests) => tests.map(({ test }) => test.sequence[0].args[0]).sort();
const plain = (data) =>
  JSON.parse(JSON.stringify(data, (_, value) => (typeof value === 'bigint' ? `${value}n` : value)));

t.test('format 1 opens whole, and is the same once it is migrated', async (t) => {
  const release = contentsOf('tests/fixtures/suite-format-1/node');
  const project = testProject(t, { 'index.js': '', ...release }, { format: 'module' }, { name: 'shop' });
  const lines = release['generated/.fossick.jsonl'].trim().split('\n').map(decode);
  const recorded = lines.flatMap(({ test }) => (test ? { test, edited: false } : []));
  t.equal(recorded.length, 2);
  t.same(plain((await readSuite(project)).tests), recorded);
  await write(project, []);
  t.notOk(existsSync(inFolder(project, '.fossick.jsonl')));
  t.same(plain((await readSuite(project)).tests), recorded);
});

t.test('every kind of test comes back from the manifest as it went in', async (t) => {
  const project = kit(t);
  const written = (await write(project, kitTests())).files.flatMap(({ tests }) => tests);
  const read = (await readManifest(project.tests.folder)).files.flatMap(({ tests }) => tests);
  const byTitle = (tests) => plain(tests.map(({ title, test }) => [title, test])).sort();
  t.same(byTitle(read), byTitle(written));
});

t.test('a write that stops at any point loses no test and doubles none', async (t) => {
  const plan = ({ tests }) => ({
    replace: new Map(
      tests.flatMap(({ test }) => (test.assertions[0].expected.value === 'old' ? [[test, echo(2)]] : [])),
    ),
  });
  const { renameSync: rename } = fs;
  t.teardown(() => Object.assign(fs, { renameSync: rename }) && syncBuiltinESMExports());
  let stops = 0;
  for (let left = 0; left <= 0; stops++) {
    const project = kit(t);
    await write(project, [echo(1), echo(2, 'old')]);
    left = stops + 1;
    fs.renameSync = (...args) => {
      if (--left === 0) throw new Error('stopped');
      rename(...args);
    };
    syncBuiltinESMExports();
    await write(project, [echo(3)], plan).catch(() => {});
    fs.renameSync = rename;
    syncBuiltinESMExports();
    await write(project, [echo(3)], plan);
    const { tests, deleted, files } = await readSuite(project);
    t.strictSame([argumentsOf(tests), deleted, files[0].parsed.outline.tests.length], [[1, 2, 3], [], 3]);
    t.equal(runNode(project, [inFolder(project)]).status, 0);
  }
  t.ok(stops > 3, 'it stopped before the manifest, the tests, and the manifest again');
});

t.test('of two runs at once on one module, only one adds its tests', async (t) => {
  const project = kit(t);
  const stored = await readSuite(project);
  const run = (value) => writeSuite(project, stored, { add: [echo(value)], replace: new Map(), command: 'fossick' });
  const added = (await Promise.all([run(1), run(2)])).map((written) => written.added);
  t.strictSame([added.sort(), (await readSuite(project)).tests.length], [[0, 1], 1]);
});

t.test('a file stays known when it is renamed or moved', async (t) => {
  const project = kit(t);
  await write(project, [echo(1)]);
  mkdirSync(path.join(project.root, 'test'));
  for (const [from, to] of [
    ['kit.test.js', 'echo.test.js'],
    ['echo.test.js', '../test/mine.test.js'],
  ]) {
    renameSync(inFolder(project, from), inFolder(project, to));
    const { files, added } = await write(project, [echo(1)]);
    t.strictSame([files.map((file) => file.path), added], [[path.posix.join('generated', to)], 0]);
  }
});

t.test('a conflict is resolved with the tests of both sides, unless both hold edits', async (t) => {
  const merged = async (edit) => {
    const [base, ours, theirs] = [kit(t), kit(t), kit(t)];
    for (const project of [base, ours, theirs]) await write(project, [echo(1)]);
    await write(ours, [echo('ours')]);
    await write(theirs, [echo('theirs')]);
    for (const project of [ours, theirs])
      writeFileSync(inFolder(project), edit(readFileSync(inFolder(project), 'utf8')));
    for (const name of Object.keys(contentsOf(ours.tests.folder)))
      spawnSync('git', ['merge-file', ...[ours, base, theirs].map((project) => inFolder(project, name))]);
    t.match(readFileSync(inFolder(ours), 'utf8'), '<<<<<<<');
    return ours;
  };
  const project = await merged((text) => text);
  t.strictSame(await resolveConflicts(project, await readSuite(project)), ['kit.test.js']);
  const { tests } = await readSuite(project);
  t.strictSame([argumentsOf(tests), tests.filter(({ edited }) => edited)], [[1, 'ours', 'theirs'], []]);
  t.match(runNode(project, ['--test', inFolder(project)]), { status: 0, output: /pass 3/ });

  const edited = await merged((text) => text.replace(/kit\.echo\('(\w+)'\)/, '/* $1 */ $&'));
  await t.rejects(resolveConflicts(edited, await readSuite(edited)), { name: 'InputError', message: /by hand/ });
});
