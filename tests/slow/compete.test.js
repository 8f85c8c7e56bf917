import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import t from 'tap';
import { findUnit, openField } from '../../runs/commands/compete/field.js';
import { entrantsOf } from '../../runs/commands/compete/request.js';
import { resolveSettings } from '../../runs/config/resolve-settings.js';
import { COMMAND, contentsOf, ENV, fossick, fossickJson } from '../support/competition.js';
import { writeTree } from '../support/file-tree.js';

t.setTimeout(240_000);

const SHAPES = `class Shape {
  describe() { return this.area() > 9 ? 'large' : 'small'; }
}
class Square extends Shape {
  side = 2;
  #twice() { return 2 * this.side; }
  area() { return this.#twice() * 5; }
}
class Blank extends Square {}
function Ticket(code) { this.code = code; }
var P = Ticket.prototype;
P.isValid = function () { return this.code === 7; };
var Compiled = (function () {
  function Compiled() { this.n = 0; }
  Compiled.prototype.next = (function () {
    function body() { return 1; }
    return function next() { return body(); };
  })();
  return Compiled;
})();
function half(n) { return helper(n); }
function helper(n) { return n / 2; }
module.exports = { Square, Blank, Ticket, Compiled, half };
`;

const GATE = `class Key {
  #isCut = true;
  static fits(key) { return #isCut in key; }
}
class Gate {
  /** @param {Key} key */
  constructor(key) {
    if (!Key.fits(key)) throw new TypeError('not a key');
  }
  admits(age) {
    return age > 17;
  }
}
class Exit {
  constructor() { for (;;) {} }
}
`;
const gates = (t, more = {}) =>
  writeTree(t, {
    'package.json': { name: 'gates' },
    'index.js': `${GATE}module.exports = { Key, Gate, Exit };`,
    ...more,
  });
const QUICK = ['--jobs', '1', '--sandbox', 'process'];
const COUNTED = ['--max-sequences', '600', ...QUICK];

t.test("a class's code is its own, however it is written", async (t) => {
  const cwd = writeTree(t, {
    'package.json': {},
    'index.js': SHAPES,
    'fossick.config.js': 'module.exports = { invariants: { Ticket: () => true } };',
    'lib/hidden.js': 'exports.Hidden = class { a() { return 1; } };',
  });
  const field = await openField(await resolveSettings({ cwd }), ['lib/hidden.js#Hidden']);
  t.same(
    field.subject.entries.map(({ module }) => module),
    ['index.js', 'lib/hidden.js', 'fossick.config.js'],
  );
  const linesOf = ({ code }) =>
    [...new Set(code.targets.map((id) => field.subject.targets[id].start.line))].sort((a, b) => a - b);
  t.same(Object.fromEntries(field.units.map((unit) => [unit.name, [unit.kind, ...linesOf(unit)]])), {
    Square: ['class', 5, 6, 7],
    Blank: ['class'],
    Ticket: ['class', 10, 12],
    Compiled: ['class', 14, 15, 16, 17],
    Hidden: ['class', 1],
    Shape: ['base class', 2],
    'index.js': ['module', 21, 22],
  });
  t.same(
    findUnit(field, 'index.js#Shape').only,
    ['Shape', 'Square', 'Blank'],
    'a base is tested through its subclasses',
  );
});

t.test('a class is given what other classes make, and one that fails stops nothing', async (t) => {
  const cwd = gates(t, { 'classes.txt': '# The benchmark\nExit\nGat\nindex.js#Gate\n' });
  const args = ['compete', '--classes', 'classes.txt', '--out', 'suites', '--report-dir', 'report', ...COUNTED];
  const { scoreboard } = fossickJson(cwd, args);
  const [exit, unknown, gate] = scoreboard.rows.map(({ contests }) => contests[0]);

  t.match(exit, { failure: /No test could be written/, score2015: 0, score2016: 0 });
  t.match(unknown, { failure: /Did you mean "Gate"/ });
  t.same(gate.measures.statements, { covered: 3, total: 3 });
  t.equal(scoreboard.totals[0].standing.statements.median, 1 / 3);
  t.same(JSON.parse(readFileSync(path.join(cwd, 'report/report.json'), 'utf8')).scoreboard, scoreboard);
  t.match(readFileSync(path.join(cwd, 'report', gate.page), 'utf8'), /Scoreboard/);

  const file = path.join(cwd, 'suites/Gate/gates.test.js');
  t.ok(existsSync(file));
  appendFileSync(file, "it('is mine', () => {});\n");
  t.match(
    fossick(cwd, ['compete', '--class', 'Gate', '--out', 'suites', ...COUNTED]).stdout,
    /holds tests that a new suite would replace/,
  );
  t.match(readFileSync(file, 'utf8'), /is mine/);
});

t.test("a class gets a dependency's objects, and its internal members are reached through others", async (t) => {
  const cwd = writeTree(t, {
    'package.json': { name: 'till', dependencies: { money: '1' } },
    'node_modules/money/index.js': `const MINT = Symbol();
      exports.Money = class Money {
        constructor(mint) { if (mint !== MINT) throw new Error('use Money.of'); }
        static of(cents) { return Object.assign(new Money(MINT), { cents }); }
      };`,
    'index.js': `const { Money } = require('money');
      class Till {
        takes(price) {
          if (!(price instanceof Money)) throw new TypeError('not money');
          return 'sold';
        }
        _open() { return 'open'; }
        lock(code) { if (code === 1234) this.unlock = () => { return 'unlocked'; }; }
      }
      class Clerk { start() { return new Till()._open(); } }
      module.exports = { Till, Clerk };`,
  });
  const args = ['compete', '--class', 'Till', '--mutants', '0', '--out', 'suites', ...COUNTED];
  const [{ measures, suite }] = fossickJson(cwd, args).scoreboard.rows[0].contests;
  t.same(measures.statements, { covered: 7, total: 7 });
  t.same([suite.broken, suite.flaky], [[], []]);
  t.match(contentsOf(path.join(cwd, 'suites')).join(), /require\('money'\).*Money\.of\(/s);
});

for (const [type, exporting] of [
  ['commonjs', 'module.exports = { Limit };'],
  ['module', 'export { Limit };'],
]) {
  t.test(`one process for many mutants kills what the real runner does: ${type}`, async (t) => {
    const cwd = writeTree(t, {
      'package.json': { type, main: 'index.js' },
      // What one run has cached must not hide the next one's mutant.
      'index.js': `const cache = {};\nclass Limit { static isOver(n) { return (cache[n] ??= n > 3); } }\n${exporting}`,
    });
    const [contest] = fossickJson(cwd, ['compete', '--out', 'suites', ...COUNTED]).scoreboard.rows[0].contests;
    rmSync(path.join(cwd, 'suites/Limit/.fossick-manifest'), { recursive: true });
    t.ok(contest.measures.mutants.covered > 2);
    t.same(fossickJson(cwd, ['score', '--suite', 'suites', '--class', 'Limit']).parts[0].measures, contest.measures);
  });
}

t.test('each strategy meets each budget', async (t) => {
  const labels = (...args) => entrantsOf(...args).map(({ label }) => label);
  t.same(labels(['auto', 'mosa'], ['500ms', '1m'], {}), ['auto 0.5s', 'auto 60s', 'mosa 0.5s', 'mosa 60s']);
  t.same(labels([], [], { strategy: 'grt' }), ['grt 10s']);
  t.same(labels([], [], { strategy: 'grt', maxSequences: 5 }), ['grt']);
});

t.test('a base class over several seeds', async (t) => {
  const cwd = writeTree(t, { 'package.json': {}, 'index.js': SHAPES });
  const args = ['--class', 'Shape,Blank', '--runs', '2', '--mutants', '0', '--out', 'suites'];
  const { stdout } = fossick(cwd, ['compete', ...args, '--max-sequences', '60', ...QUICK]);
  t.match(stdout, /Shape +100%.*Medians of 2 runs.*no code of their own: Blank/s);
  t.same(readdirSync(path.join(cwd, 'suites')), ['seed-1', 'seed-2']);
});

t.test('runtool answers each step, and prints nothing else', async (t) => {
  const root = gates(t, { 'fossick.config.js': "console.log('noise'); module.exports = {};" });
  const cwd = writeTree(t, {});
  const tool = spawn(process.execPath, [COMMAND, 'runtool', ...QUICK], {
    cwd,
    env: ENV,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const closed = once(tool, 'close');
  const answers = createInterface(tool.stdout)[Symbol.asyncIterator]();
  const ask = async (...lines) => {
    tool.stdin.write(`${lines.join('\r\n')}\r\n`);
    return (await answers.next()).value;
  };
  t.equal(await ask('BENCHMARK', root, root, 1, 'lib.jar', 2), 'READY');
  t.equal(await ask(2, 'Missing'), 'READY');
  t.equal(await ask('index.js#Gate'), 'READY', 'the budget may be sent only once');
  t.match(await answers.next(), { done: true });
  t.same(await closed, [0, null]);
  t.ok(existsSync(path.join(cwd, 'temp/testcases/Gate/.fossick-manifest')));
});

t.test('bad input is refused with the next step', async (t) => {
  const cwd = gates(t);
  for (const [args, stderr, input] of [
    [['compete', '--runs', '0'], /--runs cannot be "0"/],
    [['compete', '--budget', '5s,10'], /--budget cannot be "10"/],
    [['compete', '--classes', 'gone.txt'], /gone.txt, which is not a file/],
    [['runtool'], /Expected BENCHMARK, but read "hello"/, 'hello\n'],
    [['runtool'], /The input ended before the build folder/, 'BENCHMARK\n.\n'],
  ]) {
    t.match(fossick(cwd, args, input), { status: 2, stdout: /^$/, stderr }, args.join(' '));
  }
});

t.test("a class's code takes in the unexported functions that serve it", async (t) => {
  const cwd = writeTree(t, {
    'package.json': {},
    'index.js': `class Range { test(n) { return inner(n) + shared(n); } }
      function inner(n) { return deeper(n); }
      function deeper(n) { return n > 1 ? 1 : 0; }
      function shared(n) { return n; }
      function lonely(n) { return shared(n); }
      module.exports = { Range, clamp: function clamp(n) { return lonely(n); } };`,
  });
  const field = await openField(await resolveSettings({ cwd }));
  const functionsOf = (name) =>
    findUnit(field, name).code.targets.flatMap((id) => {
      const { kind, name } = field.subject.targets[id];
      return kind === 'function' ? name : [];
    });
  t.same(functionsOf('Range').slice(-3), ['inner', 'deeper', 'shared']);
  t.same(functionsOf('index.js'), ['shared', 'lonely', 'clamp']);
});
