import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Chalk } from 'chalk';
import t from 'tap';
import { validateXML } from 'xmllint-wasm';
import { printed } from '../../../runs/cli/analysis/print.js';
import { analysisText } from '../../../runs/cli/analysis/text.js';
import { analyze } from '../../../runs/commands/analyze/index.js';
import { mermaidOf } from '../../../runs/commands/analyze/mermaid.js';
import { writeTree } from '../../support/file-tree.js';

const cwd = path.resolve('tests/fixtures/analyze');
const reportDir = writeTree(t, {});
const analysis = await analyze({ cwd, maxSequences: 1500, landscape: true, generations: 5, reportDir });
const [store] = analysis.packages;
const operation = (id) => store.operations.find((one) => one.id === id);
const type = (name) => store.types.find((one) => one.name === name);

t.test('operations, constants and types', async (t) => {
  t.match(operation('Shelf#stock'), {
    line: 22,
    parameters: [{ name: 'amount', type: 'number', declared: true }],
    purity: 'impure',
    reason: /this.count on line 23/,
  });
  t.match(operation('Label#read'), { purity: 'pure' }, 'a method of a returned object');
  t.match(operation('new Vault').obstacle, /A token is needed/);
  t.ok(store.constants.numbers.some(({ value }) => value === 4096));
  t.same(store.constants.patterns, ['/^[A-Z]+$/']);
  t.match(type('Label'), { built: true, producers: [{ operation: 'Shelf#label', needs: ['Shelf'] }] });
  t.match(type('Token'), { built: false, consumers: ['new Vault'], reason: /nothing that is exported/ });
  t.match(type('Vault'), { built: false, reason: /^new Vault: .*A token is needed/ });
});

t.test('what is hard, and why', async (t) => {
  t.match(store.trial, { sequences: 1500, cut: false });
  const hard = (name) => store.hard.find((one) => one.name === name);
  t.match(hard('audit'), { called: true, branches: { covered: 1, total: 2 }, guards: [{ constraint: 'environment' }] });
  t.match(hard('open'), { called: false });
  t.equal(hard('stock'), undefined);
  t.equal(store.constraints.functions.find(({ name }) => name === 'audit').pathCount, 2);
});

t.test('the landscape and its plots', async (t) => {
  const { runs, plots } = store.landscape;
  t.match(runs, [
    { crossover: true, cut: false },
    { crossover: false, cut: false },
  ]);
  for (const { curve } of runs) {
    t.equal(curve.length, 6);
    t.same(
      curve,
      curve.toSorted((a, b) => b - a),
      'the best suite is never lost',
    );
  }
  t.equal(runs[0].curve[0], runs[1].curve[0], 'both start from the same suites');
  for (const file of Object.values(plots)) {
    const contents = readFileSync(file, 'utf8');
    t.ok((await validateXML({ xml: [{ fileName: 'plot.svg', contents }], normalization: 'format' })).valid);
    t.match(contents, 'store&lt;&amp;&gt;');
    t.notMatch(contents, /NaN|undefined/);
  }
});

t.test("the subject's text stays text", async (t) => {
  const text = analysisText(store, { paint: new Chalk({ level: 0 }), width: 80 });
  t.match(text, /Hard to build\n(.*\n)* {2}Token, wanted by new Vault\n/);
  t.notMatch(text, '\u001b');
  t.same(
    text.split('\n').filter((line) => line.length > 80 && !line.includes('.svg')),
    [],
  );
  t.equal(JSON.stringify(JSON.parse(printed(analysis, 'json'))), JSON.stringify(analysis));
  const types = [
    { name: 'A"]\n<b>', producers: [], built: false },
    { name: 'B', producers: [{ operation: 'A#b', needs: ['A"]\n<b>'] }], built: true },
  ];
  t.same(mermaidOf(types).split('\n').slice(1, 4), [
    '  t0["A#34;#93; #60;b#62;"]:::unbuilt',
    '  t1["B"]',
    '  t0 -->|"A#35;b"| t1',
  ]);
});

t.test('bad input', async (t) => {
  const taken = writeTree(t, { 'fitness-cloud.svg': '<svg/>' });
  for (const [options, message] of [
    [{ generations: 5 }, /Add --landscape/],
    [{ landscape: true, generations: 'many' }, /cannot be "many"/],
    [{ landscape: true, reportDir: taken }, /fitness-cloud.svg was not written by fossick/],
    [{ target: 'missing.js' }, /Cannot find 'missing.js'/],
  ]) {
    await t.rejects(analyze({ cwd, ...options }), { name: 'InputError', message });
  }
  t.equal(readFileSync(path.join(taken, 'fitness-cloud.svg'), 'utf8'), '<svg/>');
});

t.test('the command prints one form, narrowed by --only', async (t) => {
  const command = new URL('../../../dist/modules/runs/cli/analyze-command.js', import.meta.url);
  const script = `import { program } from 'commander'; import { analyzeCommand } from '${command}';
    analyzeCommand(program); await program.parseAsync(process.argv.slice(1), { from: 'user' });`;
  const args = ['analyze', cwd, '--json', '--only', 'audit', '--max-sequences', '50'];
  const { status, stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', script, ...args]);
  const { formatVersion, packages } = JSON.parse(stdout);
  t.same([status, formatVersion], [0, 1]);
  t.same(
    [packages[0].operations.map(({ id }) => id), packages[0].hard.map(({ name }) => name)],
    [['audit'], ['audit']],
  );
});

t.test('an operation that hangs is named, and the budget ends the trial', async (t) => {
  const stuck = writeTree(t, {
    'package.json': {},
    'index.js': `exports.hang = () => /^(a+)+$/.test('${'a'.repeat(60)}b');`,
  });
  const [{ operations, trial }] = (await analyze({ cwd: stuck, budget: '100ms' })).packages;
  t.match([operations, trial], [[{ id: 'hang', obstacle: /hangs/ }], { cut: true }]);
});
