import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { findingsOfHazards } from '../../../runs/findings/hazards.js';
import { generate } from '../../../runs/index.js';
import { searcherOf } from '../../support/counted-search.js';
import { linkTo, writeTree } from '../../support/file-tree.js';
import { suiteFor } from '../../support/generated.js';

const SOUND = `
  exports.shout = (text) => text.trim().toUpperCase();
  exports.slow = (n) => { let sum = 0; if (n === 3) for (let i = 0; i < 200000; i++) sum += i; return sum; };
  exports.Vector = class {
    constructor(x = 3, y = 4) { this.x = Number(x); this.y = Number(y); }
    add(n) { this.x += n; }
    length() { return Math.hypot(this.x, this.y); }
    toArray() { return [this.x, this.y]; }
  };`;

/** Each function fails, but only on what nobody would give it. */
const MISUSED = `
  class Span { constructor() { this.parts = [1]; } }
  class Point { constructor() { this.x = 1; } }
  exports.Span = Span;
  exports.Point = Point;
  exports.first = (span) => (span instanceof Span || span instanceof Point ? span.parts[0] : 0);
  exports.isLoose = (options) => (typeof options === 'object' ? options.loose : false);
  exports.compareIds = (a, b) => (a === b ? 0 : a < b ? -1 : 1);
  exports.letter = (index) => (index >= 0 && index < 3 ? ['a', 'b', 'c'][+index].toUpperCase() : '');
  /** @param {() => {name: string}} make */
  exports.nameOf = (make) => make().name.length;
  exports.Ratio = class {
    /** @param {number | string} value */
    constructor(value) { this.value = typeof value === 'string' ? Number(value) / 3 * 3.0000000000000004 : value; }
    third() { this.value /= 3; }
    toString() { return String(+this.value.toPrecision(this.value % 0.5 ? 17 : 8)); }
  };`;

t.test('junk input, slow code and a length that is no size give no finding', async (t) => {
  const { report } = await suiteFor(t, SOUND, { seed: 1 });
  t.same(report.findings, []);
  t.ok(report.doubtful > 0);
});

t.test('another class, null for options, a fraction for an index and a last digit give no finding', async (t) => {
  const { report } = await suiteFor(t, MISUSED, { seed: 1, maxSequences: 5000 });
  t.same(
    report.findings.map(({ calls }) => calls),
    [],
  );
  t.ok(report.doubtful >= 3);
});

t.test('a missing browser, an object put inside itself and a result of the wrong shape give no finding', async (t) => {
  const code = `
    exports.title = () => document.title;
    exports.Bag = class {
      items = [];
      add(item) { this.items.push(item); return this; }
      toJSON() { return JSON.parse(JSON.stringify({ items: this.items })); }
    };
    exports.point = () => ({ x: 1 });
    /** @param {{ x: number, label: string }} mark */
    exports.width = (mark) => mark.x + mark.label.length;`;
  const { report } = await suiteFor(t, code, { seed: 1, maxSequences: 2000 });
  t.same(
    report.findings.map(({ calls }) => calls),
    [],
  );
});

t.test('doubtful findings are written when asked for', async (t) => {
  const { report } = await suiteFor(t, SOUND, { seed: 1, maxSequences: 400, only: ['shout'], doubtful: true });
  t.match(report.findings, [{ kind: 'internal error', operation: 'shout' }]);
  t.equal(report.doubtful, 0);
});

t.test("the config's samples, factories and invariants are used", async (t) => {
  const root = writeTree(t, {
    'package.json': { name: 'safes', type: 'module', exports: './index.js', devDependencies: { fossick: '*' } },
    'node_modules/fossick': linkTo(path.resolve('.')),
    'index.js': `
      const sum = (text) => [...String(text)].reduce((total, letter) => (total * 31 + letter.charCodeAt(0)) % 2147483647, 0);
      const check = (text, wanted) => { if (sum(text) !== wanted) throw new Error('wrong'); };
      export class Safe {
        constructor(secret) { check(secret, ${checksum('open sesame')}); this.coins = 1; }
        take() { this.coins -= 1; }
      }
      export class Purse { coins = 100; }
      export function charge(purse, price) { if (purse instanceof Purse && Number.isInteger(price)) purse.coins -= price; }
      export function greet(password) { check(password, ${checksum('swordfish')}); return 'welcome'; }`,
    'fossick.config.js': `
      import { defineConfig } from 'fossick';
      import { Safe } from './index.js';
      export default defineConfig({
        samples: { password: ['swordfish'] },
        factories: { Safe: () => new Safe('open sesame') },
        invariants: { Safe: (safe) => safe.coins >= 0, Purse: (purse) => purse.coins >= 0 },
      });`,
  });
  const options = { cwd: root, jobs: 1, maxSequences: 1500, seed: 1, framework: 'node', out: 'generated' };
  const [{ report }] = (await generate(options)).packages;
  const files = report.suite.files.map((file) => path.join(root, file.path));
  const text = files.map((file) => readFileSync(file, 'utf8')).join('\n');

  t.same(report.loadFailures, []);
  t.same(Object.keys(report.coverage.files), ['index.js']);
  t.match(text, "greet('swordfish')");
  t.match(text, 'config.factories.Safe()');
  for (const file of files) t.equal(spawnSync(process.execPath, [file], { env: {} }).status, 0);
  // The purse is only an argument, and the price that overdraws it covers nothing new.
  t.same(report.findings.map(({ kind, operation }) => `${kind} in ${operation}`).sort(), [
    'invariant in Safe#take',
    'invariant in charge',
  ]);
});

t.test('a config whose factories the tests could not load is refused', async (t) => {
  const root = writeTree(t, {
    'package.json': { name: 'old', main: 'index.js' },
    'index.js': 'exports.one = () => 1;',
    'fossick.config.mjs': 'export default { factories: { User: () => ({}) } };',
  });
  await t.rejects(generate({ cwd: root, maxSequences: 10, framework: 'node' }), {
    name: 'InputError',
    message: /factory/,
  });
});

t.test('what the watchdog caught is traced to its pattern and shrunk, unless it was large', async (t) => {
  const root = writeTree(t, { 'index.js': 'exports.isWord = (text, other) => /^(a+)+$/.test(text);' });
  const { ask, setup } = await searcherOf(t, path.join(root, 'index.js'));
  const operation = { kind: 'call', id: 'isWord', owner: '', of: { module: 'index.js', path: ['isWord'] } };
  const hazardOf = (text) => ({
    sequence: [
      { operation, args: ['b'] },
      { operation, args: [text, 7] },
    ],
    cause: 'timeout',
  });
  const findings = findingsOfHazards([`${'a'.repeat(40)}! and more`, 'a'.repeat(500)].map(hazardOf));
  await ask('open', { setup });
  const { refined } = await ask('refine', { finding: findings[0] });

  t.equal(findings.length, 1);
  t.match(refined, { kind: 'hang', source: { line: 1 }, actual: '/^(a+)+$/ backtracks without bound' });
  t.equal(refined.sequence.length, 1);
  t.match(refined.sequence[0].args[0], /^a{48}[^a]$/);
});

function checksum(text) {
  return [...text].reduce((total, letter) => (total * 31 + letter.charCodeAt(0)) % 2147483647, 0);
}

t.test('a record in its normal form, a blank and an argument that is left out give no finding', async (t) => {
  const code = `
    /** @param {{ name: string, strict?: boolean | string }} setting */
    exports.stringifySetting = ({ name, strict }) => encodeURIComponent(name) + (strict ? ';strict' : '');
    exports.parseSetting = (text) => {
      const [name, strict] = text.split(';');
      return strict ? { name: decodeURIComponent(name), strict } : { name: decodeURIComponent(name) };
    };
    exports.equals = (one, other) => Boolean(one && other) && String(one) === String(other);
    exports.label = (part, value) => (part === 'host' ? value.toLowerCase() : String(part).trim());`;
  const { report } = await suiteFor(t, code, { seed: 1, maxSequences: 4000 });
  t.same(
    report.findings.map(({ calls }) => calls),
    [],
  );
});
