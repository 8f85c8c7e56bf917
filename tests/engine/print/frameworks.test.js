import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'acorn';
import fc from 'fast-check';
import t from 'tap';
import { printCustomFile } from '../../../engine/print/file.js';
import { styleOf } from '../../../runs/suite/style.js';
import {
  array,
  callback,
  equals,
  kitTests,
  object,
  ref,
  statementsOn,
  testCase,
  withStep,
} from '../../support/test-cases.js';
import { KIT, MODULES, runNode, testProject, write } from '../../support/test-project.js';
import { anyValue } from '../../support/test-values.js';

const bin = (file) => path.join(MODULES, file);
/** One process for all the files, so that they would disturb each other if they could. */
const together = (files) => ['--input-type=module', '-e', files.map((file) => `await import('./${file}');`).join('')];

const RUNNERS = [
  ['node', 'commonjs', together, /^# pass 52$/m],
  ['node', 'module', together, /^# pass 52$/m],
  ['tap', 'commonjs', together, /# \{ total: \d+, pass: \d+ \}/],
  ['mocha', 'module', (files) => [bin('mocha/bin/mocha.js'), ...files], /52 passing/],
  [
    'jest',
    'commonjs',
    () => [bin('jest/bin/jest.js'), '-i', '--no-cache', '--config={"transform":{}}'],
    /52 passed, 52 total/,
  ],
  [
    'vitest',
    'module',
    () => [bin('vitest/vitest.mjs'), 'run', '--no-cache', '--pool=threads', '--maxWorkers=1'],
    /Tests +52 passed/,
  ],
];

for (const [framework, format, command, summary] of RUNNERS) {
  t.test(`all of the model passes under ${framework} as ${format}, and passes the linter`, async (t) => {
    const suffix = format === 'module' ? '.test.mjs' : '.test.js';
    const project = testProject(
      t,
      { 'kit.js': KIT },
      { framework, format, suffix },
      { env: { KIT_MODE: "it's a test" } },
    );
    const { files, texts } = await write(project, kitTests());
    const scratch = path.join(project.root, 'scratch');
    mkdirSync(scratch);

    const { status, output } = runNode(project, command(files.map((file) => file.path)), { TMPDIR: scratch });
    t.equal(status, 0, output);
    t.match(output, summary);
    t.notMatch(output, 'greeting');
    t.strictSame(
      readdirSync(scratch).filter((name) => name.startsWith('test-')),
      [],
    );
    const options = { ecmaVersion: 2020, allowAwaitOutsideFunction: format === 'module' };
    for (const text of texts) parse(text, { ...options, sourceType: format === 'module' ? 'module' : 'script' });
    const lint = runNode(project, [bin('@biomejs/biome/bin/biome'), 'lint', '--error-on-warnings', 'generated']);
    t.equal(lint.status, 0, lint.output);
  });
}

t.test('any value makes a test that passes, under a title that runs, and passes the linter', async (t) => {
  const project = testProject(t, { 'kit.js': KIT });
  const values = fc.sample(anyValue, { seed: 1, numRuns: 100 });
  const { files, added } = await write(
    project,
    values.map((value) => testCase([statementsOn('kit.js').call('echo', value)], [equals(0, value)])),
  );
  t.match(runNode(project, [files[0].path]).output, `# pass ${added}\n`);
  const lint = runNode(project, [bin('@biomejs/biome/bin/biome'), 'lint', '--error-on-warnings', 'generated']);
  t.equal(lint.status, 0, lint.output);
});

t.test("what linters refuse in place is written in another way, and jest's object is imported", async (t) => {
  const source = 'exports.forEach = exports.map = (fn) => typeof fn; exports.echo = (value) => value;';
  const project = testProject(t, { 'list.js': source });
  const { call, value } = statementsOn('list.js');
  const one = callback({ does: 'return', value: 1 });
  const pattern = { kind: 'regexp', source: '[^\\/]', flags: '' };
  const { files } = await write(project, [
    testCase([call('forEach', one)], [equals(0, 'function')]),
    testCase([value(one), call('forEach', ref(0))], [equals(1, 'function')]),
    testCase([call('map', callback())], [equals(0, 'function')]),
    testCase([call('echo', { kind: 'object', entries: [['then', 1]] })], [equals(0, 1, 'then')]),
    testCase([call('echo', pattern)], [equals(0, pattern.source, 'source')]),
  ]);
  t.equal(runNode(project, [files[0].path]).status, 0);
  const lint = runNode(project, [bin('@biomejs/biome/bin/biome'), 'lint', 'generated']);
  t.notMatch(lint.output, 'lint/');

  const timed = testCase([call('echo', 1)], [equals(0, 1)], { effects: ['clock'] });
  const { texts } = await write(testProject(t, { 'list.js': source }, { framework: 'jest' }), [timed]);
  t.match(texts[0], "jest: jestApi } = require('@jest/globals')");
});

t.test('titles say what sets a test apart, what a callback got, and whose function is called', async (t) => {
  const { call, value, other } = statementsOn('kit.js');
  const reduce = (type) =>
    withStep(call('echo', object({ identifier: type[0], type, title: 'a' })), { parameters: ['action'] });
  const calls = { kind: 'calls' };
  const { files, texts } = await write(testProject(t, { 'kit.js': KIT }), [
    ...['added', 'removed'].map((type) => testCase([reduce(type)], [equals(0, 1)])),
    testCase([value(callback()), call('each', object({ save: ref(0) }))], [equals(0, array(array(403)), calls)]),
    testCase(
      [value(callback()), call('each', ref(0))],
      [equals(0, 1, calls, 'length'), equals(0, 'No', calls, '0', '0', 'message')],
    ),
    testCase([call('count'), other({ kind: 'invoke', id: 'count()()', owner: 'count()' }, 0)], [equals(1, 1)]),
  ]);
  t.strictSame(
    files[0].tests.map(({ title }) => title),
    [
      'calls back with (403) for { save: () => {} }',
      "calls back with message 'No' for () => {}",
      "returns 1 when action.type is 'added'",
      "returns 1 when action.type is 'removed'",
      'returns 1 on count()',
    ],
  );
  t.match(texts[0], "describe('the function that count returns'");
  t.match(texts[0], 'kit.each({ save })');
});

t.test('a test reads as in the style guide', async (t) => {
  const { construct, method } = statementsOn('kit.js');
  const remove = testCase(
    [construct('Stack', array(1, 2, 3)), method(0, 'Stack#remove', 1, 2)],
    [equals(1, array(2, 3)), equals(0, array(1), 'toArray()')],
  );
  const { texts } = await write(testProject(t, { 'kit.js': KIT }), [remove]);
  t.equal(
    texts[0].slice(texts[0].indexOf('\n') + 1),
    `const assert = require('node:assert');
const { describe, it } = require('node:test');
const { Stack } = require('../kit.js');

describe('Stack#remove', () => {
  it('returns [2, 3] for (1, 2)', () => {
    const stack = new Stack([1, 2, 3]);

    assert.deepStrictEqual(stack.remove(1, 2), [2, 3]);
    assert.deepStrictEqual(stack.toArray(), [1]);
  });
});
`,
  );
});

t.test("the subject's names stay text, and hide nothing that the tests need", async (t) => {
  const names = ['default', 'Map', 'assert', 'it', 'once', 'fs', 'letRun', 'class', 'größe', "a'*/`\u2028"];
  const source = `const make = (value) => ({ value });\nexport { ${names.map((name) => `make as ${JSON.stringify(name)}`)} };`;
  for (const own of [names, names.slice(0, -1)]) {
    const project = testProject(t, { 'my #lib%.mjs': source }, { format: 'module', suffix: '.test.mjs' });
    const { call } = statementsOn('my #lib%.mjs');
    const map = { kind: 'map', entries: [[1, 2]] };
    const tests = own.map((name) =>
      testCase(
        [withStep(call(name, map), { type: name }), withStep(call(name, ref(0)), { type: name, parameters: [name] })],
        [equals(0, map, 'value'), equals(1, ref(0), 'value')],
      ),
    );
    const { files } = await write(project, tests, { command: 'fossick generate "a\nthrow 1"' });
    t.match(runNode(project, [files[0].path]).output, new RegExp(`# pass ${own.length}\n# fail 0`));
  }
});

t.test('long literals get names where that saves breaking a line', async (t) => {
  const { call } = statementsOn('kit.js');
  const message = 'Invalid input: a message that is too long to share a line';
  const options = object({ includeEverything: true, andThenSomeMore: 'of the same kind' });
  const { texts } = await write(testProject(t, { 'kit.js': KIT }), [
    testCase([call('raise', 'some input')], [], { throws: { global: 'TypeError', message } }),
    testCase(
      [withStep(call('echo', 'a text of some length', options), { parameters: ['text', 'opts'] })],
      [equals(0, 1)],
    ),
  ]);
  t.match(texts[0], `it("throws 'Invalid input' for 'some input'"`);
  t.match(texts[0], "assert.throws(() => kit.raise('some input'), expected);");
  t.match(texts[0], "kit.echo('a text of some length', opts), 1);");
});

t.test('no title comes twice, and errors come after normal use', async (t) => {
  const { call } = statementsOn('kit.js');
  const long = (end) => testCase([call('echo', `${'long text '.repeat(9)}${end}`)], [equals(0, 1)]);
  const fails = testCase([call('echo')], [], { throws: { global: 'TypeError' } });
  const { files } = await write(testProject(t, { 'kit.js': KIT }), [fails, ...[1, 2, 3, 4].map(long)]);
  const titles = files[0].tests.map(({ title }) => title);
  t.equal(new Set(titles).size, 5);
  t.equal(titles.at(-1), 'throws TypeError for no arguments');
});

t.test('a folder of one-function modules shares a file', async (t) => {
  const modules = ['lib/math/add.js', 'lib/math/sub.js', 'lib/math/mul.js', 'lib/parse.js'];
  const entries = modules.map((module) => ({ module, format: 'commonjs', name: path.basename(module, '.js') }));
  const tests = entries.map(({ module, name }) => testCase([statementsOn(module).call(name)], [equals(0, 1)]));
  const { files } = await write(testProject(t, { 'kit.js': KIT }, {}, { entries }), tests);
  t.strictSame(
    files.map((file) => file.path),
    ['generated/math.test.js', 'generated/parse.test.js'],
  );
});

t.test('a test that needs fresh ES modules gets a copy of all that they import', async (t) => {
  const fresh = (name) => testCase([statementsOn('a.mjs').call(name)], [equals(0, 1)], { isolation: 'fresh' });
  const files = {
    'a.mjs': "import { state } from './b.mjs';\nexport const a = () => ++state.count; export const b = () => a();",
    'b.mjs': 'export const state = { count: 0 };',
  };
  const project = testProject(t, files, { format: 'module', suffix: '.test.mjs' });
  const written = await write(project, [fresh('a'), fresh('b')]);
  t.match(runNode(project, [written.files[0].path]).output, /# pass 2/);
});

t.test('a one-test file ends in lines of its own', async (t) => {
  const project = testProject(t, { 'kit.js': KIT });
  const calls = testCase([statementsOn('kit.js').call('echo', 1)], []);
  const check = ({ around }, dialect) => ({ lines: [dialect.same(around.scope, around.result(0), '2')] });
  const custom = { comments: ['Wrong\nresult'], group: 'echo', title: 'gives 2', calls, observed: [0], check };
  writeFileSync(
    path.join(project.root, 'finding.js'),
    printCustomFile(custom, styleOf(project, [calls], project.root)),
  );
  t.match(runNode(project, ['finding.js']).output, /not ok 1 - gives 2[\s\S]*1 !== 2/);
});
