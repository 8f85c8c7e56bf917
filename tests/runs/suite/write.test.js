import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { format } from 'prettier';
import t from 'tap';
import { readSuite } from '../../../runs/suite/read.js';
import { assertWritable, prepareWriting } from '../../../runs/suite/write.js';
import { contentsOf } from '../../end-to-end/command.js';
import { equals, kitTests, statementsOn, testCase } from '../../support/test-cases.js';
import { KIT, runNode, testProject, write } from '../../support/test-project.js';

const { call } = statementsOn('kit.js');
const echo = (value, result = value) => testCase([call('echo', value)], [equals(0, result)]);
const alone = (test) => ({ ...test, untabled: true });
const roll = testCase([call('roll')], [equals(0, 42)], { effects: ['random'] });
const kit = (t, files, ...rest) => testProject(t, { 'kit.js': KIT, ...files }, ...rest);
const inFolder = (project, name = 'kit.test.js') => path.join(project.tests.folder, name);
const read = (project, name) => readFileSync(inFolder(project, name), 'utf8');
const edit = async (project, change, name) => writeFileSync(inFolder(project, name), await change(read(project, name)));
const snapshot = (project) => contentsOf(project.tests.folder);
const manifestOf = (project) => Object.keys(snapshot(project)).find((name) => name.endsWith('.jsonl'));
const removing = (isMeant) => (stored) => ({
  replace: new Map(stored.tests.flatMap(({ test }) => (isMeant(test) ? [[test, undefined]] : []))),
});

t.test('the same plan gives the same bytes anywhere, and changes nothing the second time', async (t) => {
  const [one, other] = [kit(t), kit(t)];
  prepareWriting(one);
  const first = await write(one, kitTests());
  await write(other, kitTests());
  t.strictSame(snapshot(one), snapshot(other));
  t.equal(first.added, 52);
  for (const [at, { tests }] of first.files.entries()) {
    t.ok(tests.every(({ line }) => first.texts[at].split('\n')[line - 1].match(/^ +(it\(|\[)/)));
  }

  const again = await write(one, kitTests(), { command: 'fossick generate --seed 2' });
  t.equal(again.added, 0);
  t.strictSame(
    again.files.map(({ tests }) => tests.length),
    first.files.map(({ tests }) => tests.length),
  );
  t.strictSame(snapshot(one), snapshot(other));
});

t.test('tests stay ours through a formatter, and new ones take on its style', async (t) => {
  const project = kit(t);
  await write(
    project,
    kitTests().filter((test) => !test.effects?.includes('random')),
  );
  const restyle = (text) =>
    format(text, {
      parser: 'babel',
      useTabs: true,
      semi: false,
      printWidth: 50,
      quoteProps: 'consistent',
      arrowParens: 'avoid',
      endOfLine: 'crlf',
    });
  await edit(project, restyle);
  await edit(project, (text) => `\ufeff${text}`);
  await edit(project, (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`, manifestOf(project));
  const { tests } = await readSuite(project);
  t.strictSame([tests.length, tests.filter(({ edited }) => edited)], [51, []]);

  await write(project, [alone(echo('new')), roll]);
  t.match(read(project), '\r\n\t\tassert.strictEqual(kit.echo("new"), "new")\r\n');
  t.notMatch(read(project), /[^\r]\n/);
  t.equal((await readSuite(project)).tests.filter(({ edited }) => !edited).length, 53);
});

t.test('adding one test at a time gives files that pass, and removing them leaves nothing', async (t) => {
  for (const layout of [{}, { framework: 'mocha', format: 'module', suffix: '.test.mjs' }]) {
    const project = kit(t, {}, layout, { env: { KIT_MODE: "it's a test" } });
    const tests = kitTests();
    let written;
    for (const part of [tests.slice(14, 15), tests.slice(0, 4), tests.slice(4, 20), tests.slice(20)]) {
      written = await write(project, part);
    }
    const paths = written.files.map((file) => file.path);
    const run = runNode(
      project,
      layout.framework ? ['node_modules/mocha/bin/mocha.js', ...paths] : ['--test', ...paths],
    );
    t.equal(run.status, 0, run.output);
    t.match(run.output, /# pass 52|52 passing/);
    await write(
      project,
      [],
      removing(() => true),
    );
    t.strictSame(
      readdirSync(project.tests.folder).filter((name) => name.includes('.test.')),
      [],
    );
  }
});

t.test('removing a test takes its helpers and imports along, and gives back the earlier text', async (t) => {
  const project = kit(t);
  const before = (await write(project, [echo(1), echo(2)])).texts;
  const extra = kitTests().filter(({ sequence }) =>
    ['read', 'ticker', 'roll', 'register'].includes(sequence[0].operation.id),
  );
  await write(project, [echo(3), ...extra]);
  t.strictSame(
    (
      await write(
        project,
        [],
        removing(({ sequence }) => ![1, 2].includes(sequence[0].args[0])),
      )
    ).texts,
    before,
  );
});

t.test('a rewritten test keeps its place', async (t) => {
  const project = kit(t);
  const [before] = (await write(project, [echo(1), echo(2, 'old'), echo(3)])).texts;
  const { texts, added } = await write(project, [], ({ tests }) => ({ replace: new Map([[tests[1].test, echo(2)]]) }));
  t.strictSame(
    [texts, added],
    [[before.replaceAll("'old'", '2').replace('"returns 2 for 2"', "'returns 2 for 2'")], 0],
  );
});

t.test('what the user has changed, added or deleted stays so', async (t) => {
  const project = kit(t);
  await write(project, [echo(1), echo(2), echo(3), echo(4), echo(5)].map(alone));
  await edit(project, (text) =>
    text
      .replace('kit.echo(1), 1);', 'kit.echo(1), 1); // checked')
      .replace(/ {2}it\('returns 2[\s\S]*?\}\);\n\n/, '')
      .replace("it('returns 3", "it.skip('returns 3")
      .replace("  it('returns 5", "  it('is mine', () => {\n    assert.ok(kit   );\n  });\n\n$&"),
  );
  const stored = await readSuite(project);
  t.strictSame(
    stored.tests.map(({ test, edited }) => [test.sequence[0].args[0], edited]),
    [
      [1, true],
      [3, true],
      [4, false],
      [5, false],
    ],
  );
  t.equal(stored.deleted.length, 1);

  const { texts, added } = await write(
    project,
    [echo(1), echo(2), echo(6)],
    removing(() => true),
  );
  t.equal(added, 1);
  t.strictSame(texts[0].match(/returns \d|is mine|\/\/ checked|kit {3}/g), [
    'returns 1',
    '// checked',
    'returns 3',
    'is mine',
    'kit   ',
    'returns 6',
  ]);
});

t.test('a row of a table is one test, which the user can edit or delete', async (t) => {
  const project = kit(t);
  const [{ tests }] = (
    await write(
      project,
      [1, 2, 3, 4, 5].map((n) => echo(n)),
    )
  ).files;
  t.equal(new Set(tests.map(({ line }) => line)).size, 5);
  await edit(project, (text) => text.replace('1, 1],', '$& // checked').replace(/ +\['returns 2.*\n/, ''));
  const stored = await readSuite(project);
  t.strictSame([stored.tests.map(({ edited }) => edited), stored.deleted.length], [[true, false, false, false], 1]);

  const isThird = ({ sequence }) => sequence[0].args[0] === 3;
  const { texts, files } = await write(project, [echo(2), echo(6)], removing(isThird));
  t.strictSame(texts[0].match(/\['returns \d|\/\/ checked|for \(/g), [
    'for (',
    "['returns 1",
    '// checked',
    "['returns 4",
    "['returns 5",
    "['returns 6",
  ]);
  t.match(runNode(project, [files[0].path]).output, /# pass 4/);

  await edit(project, (text) => text.replace('strictEqual', 'equal'));
  t.ok(
    (await readSuite(project)).tests.every(({ edited }) => edited),
    'an edit of the loop is an edit of each row',
  );
});

t.test('a file that is not ours, or no longer parses, is left alone', async (t) => {
  const project = kit(t, { 'generated/Kit.test.js': '// mine' });
  t.equal((await write(project, [echo(1)])).files[0].path, 'generated/kit.generated.test.js');
  await edit(project, (text) => `${text}(`, 'kit.generated.test.js');
  const broken = read(project, 'kit.generated.test.js');
  const { files } = await write(
    project,
    [echo(2)],
    removing(() => true),
  );
  t.strictSame(
    files.map((file) => file.path),
    ['generated/kit.generated-2.test.js', 'generated/kit.generated.test.js'],
  );
  t.strictSame([read(project, 'Kit.test.js'), read(project, 'kit.generated.test.js')], ['// mine', broken]);
});

t.test('deleting every test file starts again', async (t) => {
  const project = kit(t);
  await write(project, [echo(1)]);
  rmSync(inFolder(project));
  t.equal((await write(project, [echo(1)])).added, 1);
});

t.test("the project's Prettier settings hold, and none of its code runs", async (t) => {
  const trap = "require('fs').writeFileSync(__dirname + '/ran', '');";
  const cases = [
    [
      {
        '.prettierrc':
          '# ours\nsemi: false\nplugins: [./trap.js]\noverrides:\n  - files: "*.test.js"\n    options: { tabWidth: 3 }',
      },
      /\n {3}it\("returns 1.*\n.*\)\n/,
    ],
    [{ 'package.json': '{"prettier":{"useTabs":true,"printWidth":"wide"}}' }, /\n\tit\("/],
    [
      { 'prettier.config.js': `${trap} module.exports = { tabWidth: 4, singleQuote: true, plugins: [require('x')] };` },
      /\n {2}it\('/,
    ],
    [{ '.editorconfig': '[*]\nindent_style = tab' }, /\n\tit\('/],
    [{ '.prettierrc': '"./trap.js"' }, /\n {2}it\('/],
    [{ 'package.json': '{"prettier":"./trap.js"}' }, /\n {2}it\('/],
    [{ '.prettierrc.json': '{ broken' }, /\n {2}it\('/],
  ];
  for (const [files, expected] of cases) {
    const project = kit(t, { ...files, 'trap.js': trap });
    t.match((await write(project, [echo(1)])).texts[0], expected);
    t.notOk(existsSync(path.join(project.root, 'ran')));
  }
});

t.test('a damaged manifest is refused with its line', async (t) => {
  const project = kit(t);
  await write(project, [echo(1)]);
  const sound = read(project, manifestOf(project));
  const damages = [
    [`${sound}{\n`, /line 3 \(not JSON\)/],
    [sound.replace('kit.test.js', '/kit.js'), /line 2 \(file:/],
    [sound.replace('"focus":0', '"focus":7'), /line 2 .*not there/],
    [sound.replace('"formatVersion":2', '"formatVersion":3'), /has format 3/],
  ];
  for (const [text, message] of damages) {
    await edit(project, () => text, manifestOf(project));
    await t.rejects(readSuite(project), { name: 'InputError', message });
  }
});

t.test('a folder that cannot be written is refused, and checking creates nothing', async (t) => {
  const project = kit(t);
  assertWritable(inFolder(project, 'deeper'));
  t.notOk(existsSync(project.tests.folder));
  t.throws(() => assertWritable(path.join(project.root, 'kit.js', 'tests')), {
    name: 'InputError',
    message: /kit\.js is not a folder/,
  });
});

t.test('packages that share a folder keep their tests apart', async (t) => {
  const one = kit(t, { 'other/kit.js': KIT });
  const other = { ...one, name: 'other', root: path.join(one.root, 'other') };
  await write(one, [echo(1)]);
  const { texts, added } = await write(other, [echo(1)]);
  t.match([texts, added], [[/require\('..\/other\/kit.js'\)/], 1]);
  t.strictSame([(await readSuite(one)).tests.length, (await readSuite(other)).tests.length], [1, 1]);
});
