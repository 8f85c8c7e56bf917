import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import t from 'tap';
import { awaited, equals, kitTests, statementsOn, testCase } from '../../support/test-cases.js';
import { confirm, KIT, testProject } from '../../support/test-project.js';

t.test('tests that repeat come back as they are, whether Node or the linker loads the subject', async (t) => {
  for (const aliases of [{}, { '@': path.resolve('nowhere') }]) {
    const project = testProject(t, { 'kit.js': KIT }, {}, { env: { KIT_MODE: "it's a test" }, aliases });
    const tests = kitTests();
    const confirmed = await confirm(project, tests);
    t.strictSame(
      tests.filter((test, index) => confirmed[index] !== test).map(({ assertions }) => assertions[0].expected.kind),
      ['typeof', 'instance'],
      'but for those that check no more than a type',
    );
  }
});

t.test('an assertion that does not repeat is dropped by itself', async (t) => {
  const source = `let count = 0;
    export const look = () => ({ sure: 1, hour: new Date(0).getHours(), number: (1.5).toLocaleString(),
      year: new Date().getUTCFullYear(), cwd: process.cwd().includes('suit'), home: decodeURI(import.meta.url), turn: count++ });
    export const other = () => count++ >= 0;`;
  const project = testProject(t, { 'look.mjs': source }, { format: 'module' });
  const { call } = statementsOn('look.mjs');
  const home = `file://${project.root}/look.mjs`;
  const seen = { hour: 0, sure: 1, number: '1.5', year: new Date().getUTCFullYear(), cwd: true, home, turn: 0 };
  const assertions = Object.entries(seen).map(([key, value]) => equals(0, value, key));
  const [look, other, wrong] = await confirm(project, [
    testCase([call('look')], [equals(0, 1, 'absent', 'deeper'), ...assertions]),
    testCase([call('other')], [equals(0, true)]),
    testCase([call('other')], [equals(0, false)]),
  ]);
  t.strictSame(look.assertions, [equals(0, 0, 'hour'), equals(0, 1, 'sure')]);
  t.ok(look.utc, 'the time zone is pinned');
  t.ok(other);
  t.equal(wrong, undefined);
});

t.test('tests run in the order in which they are written, and again without those that were dropped', async (t) => {
  const source = `let isOpen = true;
    exports.close = () => { isOpen = false; return 1; };
    exports.reopen = () => { isOpen = true; return (1.5).toLocaleString(); };
    exports.state = () => isOpen;`;
  const project = testProject(t, { 'door.js': source });
  const { call } = statementsOn('door.js');
  // `reopen` goes for its locale, and only then does `state` come after `close`.
  const confirmed = await confirm(project, [
    testCase([call('state')], [equals(0, true)]),
    testCase([call('reopen')], [equals(0, '1.5')]),
    testCase([call('close')], [equals(0, 1)]),
  ]);
  t.same(confirmed.map(Boolean), [false, false, true]);
});

t.test('a test cannot pass by luck where the subject has its own hold on chance', async (t) => {
  const source = `const { random } = Math;
    const { randomInt } = require('node:crypto');
    exports.mostly = () => random() < 0.97;
    exports.seldom = () => randomInt(1000) === 0;
    exports.pinned = () => Math.random() < 0.97;`;
  const { call } = statementsOn('dice.js');
  const confirmed = await confirm(testProject(t, { 'dice.js': source }), [
    testCase([call('mostly')], [equals(0, true)], { effects: ['random'] }),
    testCase([call('seldom')], [equals(0, false)]),
    testCase([call('pinned')], [equals(0, true)], { effects: ['random'] }),
  ]);
  t.same(confirmed.map(Boolean), [false, false, true]);
});

t.test('a test that misbehaves is dropped, and the rest go on', async (t) => {
  let connections = 0;
  const server = createServer((socket) => socket.destroy(void connections++));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  t.teardown(() => server.close());
  const ways = {
    throws: "throw new Error('no')",
    loops: 'for (;;);',
    never: 'return new Promise(() => {})',
    slow: 'return new Promise((resolve) => setTimeout(resolve, 400, 1))',
    exits: 'process.exit(0)',
    lingers: 'setInterval(() => {}, 1000)',
    rejects: "Promise.reject(new Error('unheard'))",
    throwsLater: "setImmediate(() => { throw new Error('late'); })",
    connects: `try { require('net').connect(${server.address().port}, '127.0.0.1'); } catch {}`,
    writes: "fs.writeFileSync(__dirname + '/litter', '')",
    peeks: "fs.readFileSync(__dirname + '/.env')",
    peeksLater: "return fs.promises.readFile(__dirname + '/server.key').then(() => 1)",
  };
  const functions = Object.entries({ ...ways, fine: "fs.readFileSync(__dirname + '/.env.example')" });
  const source = `const fs = require('fs');\n${functions.map(([name, body]) => `exports.${name} = () => { ${body}; return 1; };`).join('\n')}`;
  const project = testProject(t, { 'bad.js': source, '.env': 'A=1', '.env.example': 'A=', 'server.key': 'key' });
  const testOf = (name) => testCase([awaited(statementsOn('bad.js').call(name))], [equals(0, 1)]);
  const names = Object.keys(ways).flatMap((name) => [name, 'fine']);

  const confirmed = await confirm(project, names.map(testOf));
  t.strictSame(
    names.filter((_, index) => confirmed[index]),
    names.filter((name) => name === 'fine'),
  );
  t.equal(connections, 0);
  t.notOk(existsSync(path.join(project.root, 'litter')));
});

t.test('an error of another class or with another message fails its test', async (t) => {
  const { at, call } = statementsOn('kit.js');
  const expecting = (name, message) =>
    testCase([awaited(call('timeout', 5), [5])], [], { throws: { exported: at(name), message } });
  const tests = [expecting('StackError', 'late'), expecting('StackError', 'early'), expecting('Shape', 'late')];
  t.strictSame(await confirm(testProject(t, { 'kit.js': KIT }), tests), [tests[0], undefined, undefined]);
});

t.test('tests get a turn even if the time was up before the subject had loaded', async (t) => {
  const tests = kitTests().slice(0, 2);
  t.strictSame(await confirm(testProject(t, { 'kit.js': KIT }), tests, { limitMs: 0 }), tests);
});

t.test('a module is required from the folder of the tests, and no test depends on who does so first', async (t) => {
  const files = {
    'a.js': `require('./b.js'); exports.caller = () => require('path').basename(module.parent.path);`,
    'b.js': `exports.caller = () => require('path').basename(module.parent.filename);`,
  };
  const entries = Object.keys(files).map((module) => ({ module, format: 'commonjs', name: module[0] }));
  const testOf = (module, caller) => testCase([statementsOn(module).call('caller')], [equals(0, caller)]);
  const tests = [testOf('a.js', 'generated'), testOf('b.js', 'a.js')];
  t.strictSame(await confirm(testProject(t, files, {}, { entries }), tests), [tests[0], undefined]);
});
