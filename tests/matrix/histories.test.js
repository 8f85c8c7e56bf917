// Random histories of edits, renames, merges, kills and re-runs. SEEDS=4,5 runs others, and STEPS up to 18 longer ones.
import path from 'node:path';
import fc from 'fast-check';
import t from 'tap';
import { writeTree } from '../support/file-tree.js';
import { Repository } from '../support/history.js';

const SEEDS = (process.env.SEEDS ?? '1,2').split(',').map(Number);
const STEPS = Number(process.env.STEPS ?? 9);
t.setTimeout(0);

const functionOf = (id) => `exports.rate${id} = (n) => {
  return n > ${10 * id} ? 'high${id}' : 'low${id}';
};\n\n`;

const LOGGER = `const Module = require('node:module');
const load = Module._load;
const logged = (name, fn) => (...args) => (console.log('CALL', name, require('node:util').inspect(args, { breakLength: Infinity })), fn(...args));
Module._load = (request, ...rest) => {
  const exported = load(request, ...rest);
  return request.includes('/src/') ? new Proxy(exported, { get: (own, name) => logged(name, own[name]) }) : exported;
};`;

class History extends Repository {
  ids = 4;
  sources = () => this.list('src', /\.js$/);
  pick = (items, n) => items[n % items.length];
  addModule = () => this.write(`src/part${++this.ids}/service.js`, functionOf(this.ids));
  addFunction = (file, atTop) =>
    this.write(file, atTop ? functionOf(++this.ids) + this.read(file) : this.read(file) + functionOf(++this.ids));
  change = (file) => this.edit(file, "? '", "? 'very");

  /** What the runner says: whether all tests pass, and the call that each makes. */
  observe() {
    const args = ['-r', this.logger, '--test', '--test-reporter=tap', ...this.testFiles()];
    const { status, output } = this.run(process.execPath, args);
    return { passes: status === 0, tests: output.match(/(?<=CALL ).*/g) ?? [], output };
  }

  merge(ours, theirs) {
    const branch = `topic${++this.ids}`;
    this.git('checkout', '-qb', branch);
    for (const change of [theirs, ours]) {
      change();
      this.generate('--update');
      this.expected.push(...this.observe().tests);
      this.commit();
      this.git('checkout', '-q', 'main');
    }
    return this.git('merge', '--no-edit', branch);
  }
}

const STEP = {
  change: (h, n) => h.change(h.pick(h.sources(), n)),
  addFunction: (h, n) => h.addFunction(h.pick(h.sources(), n)),
  renameTests(h, n) {
    const file = h.pick(h.testFiles(), n);
    h.move(file, `${path.dirname(file)}/renamed${++h.ids}.test.js`);
    if (n % 2) h.change(h.pick(h.sources(), n));
  },
  moveTests(h, n) {
    const file = h.pick(h.testFiles(), n);
    h.edit(file, "'./fossick-world", "'../generated/fossick-world");
    h.move(file, `test/unit/moved${++h.ids}.test.js`);
    h.change(h.pick(h.sources(), n));
  },
  renameModule(h, n) {
    const file = `src/moved${++h.ids}.js`;
    h.move(h.pick(h.sources(), n), file);
    if (n % 2) h.addFunction(file);
  },
  breakForOneRun(h, n) {
    const file = h.pick(h.sources(), n);
    const text = h.read(file);
    h.write(file, n % 2 ? `require('not-installed');\n${text}` : `${text}(`);
    h.generate('--update');
    h.write(file, text);
    h.change(file);
  },
  kill(h, n) {
    h.change(h.pick(h.sources(), n));
    h.addModule();
    h.generateKilled(1 + (n % 6), '--update');
  },
  mergeApart(h, n, t) {
    const { status, output } = h.merge(h.addModule, n % 2 ? h.addModule : () => h.change(h.pick(h.sources(), n)));
    t.equal(status, 0, `branches that test different modules merge\n${status ? output : ''}`);
  },
  mergeTogether(h, n, t) {
    const file = h.pick(h.sources(), n);
    h.merge(
      () => h.addFunction(file, true),
      () => h.addFunction(file),
    );
    const { status, output } = h.generate();
    t.equal(status, 0, `the command cures a conflict\n${status ? output : ''}`);
  },
};

for (const seed of SEEDS) {
  const names = Object.keys(STEP);
  const steps = fc.shuffledSubarray(STEPS > names.length ? [...names, ...names] : names, {
    minLength: STEPS,
    maxLength: STEPS,
  });
  const numbers = fc.array(fc.nat(59), { minLength: STEPS, maxLength: STEPS });
  const [[history, picks]] = fc.sample(fc.noBias(fc.tuple(steps, numbers)), { seed, numRuns: 1 });

  t.test(`seed ${seed}: ${history.join(', ')}`, { timeout: 0 }, async (t) => {
    const h = new History(t, Object.fromEntries([1, 2, 3].map((id) => [`src/part${id}.js`, functionOf(id)])));
    h.logger = path.join(writeTree(t, { 'logger.cjs': LOGGER }), 'logger.cjs');
    h.generate();
    h.commit();
    h.expected = h.observe().tests;
    t.ok(h.expected.length >= 6, 'there is a suite to lose');
    for (const [at, name] of history.entries()) {
      STEP[name](h, picks[at], t);
      const { passes } = h.observe();
      const gate = h.generate('--fail-on', 'changes', '--update');
      t.equal(gate.status, passes ? 0 : 1, `${name}: the gate agrees with the runner`, { output: gate.output });

      const now = h.observe();
      t.ok(now.passes, `${name}: the updated suite passes`, { output: now.output });
      t.strictSame(
        h.expected.filter((test) => !now.tests.includes(test)),
        [],
        `${name}: no test is lost`,
      );
      t.strictSame(now.tests, [...new Set(now.tests)], `${name}: no test is doubled`);
      t.equal(h.report().suite.files.flatMap(({ tests }) => tests).length, now.tests.length, `${name}: all are known`);
      t.equal(h.report().coverage.branches.covered, h.report().coverage.branches.total, `${name}: all is covered`);
      h.expected = now.tests;
      h.commit();
      t.match([h.generate('--fail-on', 'changes').status, h.status()], [0, /^$/], `${name}: a re-run changes nothing`);
      if (!t.passing()) break;
    }
  });
}
