import { writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { suiteFor } from '../../support/generated.js';

const SHELF = `
class Shelf {
  constructor() { this._items = []; }
  put(item) {
    if (item === undefined) throw new RangeError('nothing to put');
    this._items.push(item);
  }
  clear() { this._items = []; return this; }
  toArray() { return this._items.slice(); }
  each(visit) { for (const [i, item] of this._items.entries()) visit(item, i); }
}
function wave(x) { return Math.sin(x + 1); }
function firstUpper(text) { return text.charAt(0).toUpperCase(); }
module.exports = { Shelf, wave, firstUpper };
`;

t.test('a written suite', async (t) => {
  const { root, text, passes, report } = await suiteFor(t, SHELF);
  const passesWith = (change) => {
    const changed = change(SHELF);
    if (changed === SHELF) throw new Error('the change does not apply');
    writeFileSync(path.join(root, 'index.js'), changed);
    return passes();
  };
  t.ok(passes());
  t.equal(report.coverage.branches.covered, report.coverage.branches.total);

  t.notOk(
    passesWith((code) => code.replace('this._items.push(item);', '')),
    'sees what a void call changes',
  );
  t.notOk(
    passesWith((code) => code.replace('return this;', 'return new Shelf();')),
    'sees that a call returns this',
  );
  t.notOk(
    passesWith((code) => code.replace('visit(item, i)', 'visit(item)')),
    'sees how a callback is called',
  );
  t.notOk(
    passesWith((code) => code.replace('nothing to put', 'no item')),
    'sees the message of a deliberate error',
  );
  t.notOk(
    passesWith((code) => code.replace('RangeError', 'TypeError')),
    'and its class',
  );

  t.ok(
    passesWith((code) => code.replaceAll('_items', '_things')),
    'does not depend on private names',
  );
  t.ok(
    passesWith((code) => code.replace('Math.sin(x + 1)', 'Math.sin(x + 1) * (1 + 2e-16)')),
    'nor on a last digit',
  );
  t.notMatch(text, /is not a function|Cannot read|firstUpper\((?!['"])/, 'has no test of junk that trips the code');
});

t.test('a call that patches a built-in, or emits on the process, is never written', async (t) => {
  const code = `
    exports.twice = (n) => n * 2;
    exports.install = () => { String.prototype.twice = null; };
    exports.warn = () => process.emit('unhandledRejection', new Error('lost'));
    exports.hide = () => { Object.defineProperty(Map.prototype, 'twice', { value: 1, configurable: true }); };`;
  const { text, report } = await suiteFor(t, code, { maxSequences: 400 });
  t.match(report.untested.find(({ operation }) => operation === 'warn').reason, /the process's state/);
  t.match(text, /twice\(/);
  t.notMatch(text, /install\(|hide\(/);
});

t.test('no test supplies a private member, even where the code would take it', async (t) => {
  const code = `
    class Account { _balance() { return 1; } }
    module.exports = { Account, worth: (account) => (typeof account._balance === 'function' ? account._balance() : 0) };`;
  const { text } = await suiteFor(t, code, { maxSequences: 600 });
  t.match(text, /worth\(/);
  t.notMatch(text, /_balance/);
});

t.test('arrays hold distinct elements, and a list is not given as a string', async (t) => {
  const { text } = await suiteFor(
    t,
    'exports.third = (items) => (items.indexOf(items[2]) < 0 ? 0 : items.slice(2)[0]);',
  );
  t.match(text, '[1, 2, 3]');
  t.notMatch(text, /\[1, 1, 1\]|third\('|for '/);
});

t.test('an export behind a getter can be an input to a call that never ends', async (t) => {
  const code = `
    function spin(task, turns) { while (turns !== 0) turns--; return typeof task; }
    Object.defineProperty(exports, 'spin', { enumerable: true, get() { return spin; } });`;
  const { passes } = await suiteFor(t, code);
  t.ok(passes());
});

t.test('no test lets two calls race on files', async (t) => {
  const code = `
    const { promises: fs } = require('node:fs');
    exports.Log = class Log {
      #work = [];
      constructor(path) { this.path = path; }
      append(line) { this.#work.push(fs.appendFile(this.path, 'x')); }
      async flush() { await Promise.all(this.#work); return this.#work.length > 1 ? 'raced' : 'alone'; }
    };`;
  const { text } = await suiteFor(t, code, { maxSequences: 800 });
  t.match(text, /'alone'/);
  t.notMatch(text, /append\(.*\n.*append\(|for \(.*append\(/);
});

t.test('a test waits for work that goes on to clear its timers', async (t) => {
  const code = `exports.guard = () => {
    const timer = setTimeout(() => {}, 50);
    Promise.resolve().then(() => clearTimeout(timer));
    return 'armed';
  };`;
  const { text, passes } = await suiteFor(t, code, { maxSequences: 200 });
  t.match(text, /guard\(\);\s+await /);
  t.ok(passes());
});

t.test('a fraction or a negative number is tried where the code rounds, and only there', async (t) => {
  const { text } = await suiteFor(
    t,
    'exports.whole = (n) => n | 0; exports.size = (n) => Math.abs(n); exports.next = (n) => n + 2;',
    { maxSequences: 600 },
  );
  t.match(text, /whole\(-?\d\.\d+\)/);
  t.match(text, /size\(-\d/);
  t.equal(text.match(/next\(/g).length, 1);
});

t.test('an object gets symbol keys where the code asks whether a key is one', async (t) => {
  const code = `exports.names = (object) => Reflect.ownKeys(object).map((key) => (typeof key === 'symbol' ? key.description : key)).sort();`;
  const { text } = await suiteFor(t, code, { maxSequences: 400 });
  t.match(text, /\[Symbol\.for\(/);
});

t.test('a module that asks Node for its type checks as it loads is tested', async (t) => {
  const code = `
    const types = (() => { try { return process.binding('util'); } catch { return undefined; } })();
    exports.twice = (n) => (types === null ? 0 : n * 2);`;
  const { report, passes } = await suiteFor(t, code, { maxSequences: 200 });
  t.same(report.loadFailures, []);
  t.ok(passes());
});

t.test('a mutant that only a boundary shows is killed, and an equivalent one is reported with its place', async (t) => {
  const code =
    'exports.fee = (age) => (age < 647 ? 5 : 9);\nexports.larger = (a, b) => (a.length > b.length ? a.length : b.length);';
  const { report } = await suiteFor(t, code);
  t.same(
    report.mutation.survivors.map(({ start, replacement }) => [start.line, replacement]),
    [[2, 'a.length >= b.length']],
  );
});

t.test('a function that a getter gives is called on its object, and a borrowed one is left alone', async (t) => {
  const code = `
    class Pen { size = 2; get draw() { return function (n) { return this.size * n; }; } }
    module.exports = { Pen, join: require('node:path').join };`;
  const { text, report } = await suiteFor(t, code, { maxSequences: 400 });
  t.match(text, /\.draw\(\d\), \d/);
  t.notMatch(text, /join\(/);
  t.match(report.untested.find(({ operation }) => operation === 'join').reason, /only passes on/);
});

t.test('where many tests leave a trace that one can see, that one gets its own copy', async (t) => {
  const adders = Array.from({ length: 12 }, (_, i) => `exports.add${i} = (n) => { last = 'add'; return n + ${i}; };`);
  const code = `let last = 'none'; exports.latest = () => last.length > 3;\n${adders.join('\n')}`;
  const { text, passes } = await suiteFor(t, code, { maxSequences: 600 });
  t.ok(passes());
  t.match(text, /loadFresh\(.*\n\s*assert.strictEqual\(\w+\.latest\(\), true/);
  t.ok(text.match(/= loadFresh\(/g).length < 6);
});

t.test('no test reads a file that is still being written when the call answers', async (t) => {
  const code = `
    const fs = require('node:fs');
    exports.save = (file, done) => { fs.appendFile(file, 'saved', () => {}); done(null, 'soon'); };`;
  const { text } = await suiteFor(t, code, { maxSequences: 400 });
  t.match(text, /'soon'/);
  t.notMatch(text, /readFileSync/);
});
