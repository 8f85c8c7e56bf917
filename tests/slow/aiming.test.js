import { writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { generate } from '../end-to-end/command.js';
import { writeTree } from '../support/file-tree.js';
import { tallyFindings } from '../support/finding-tests.js';
import { suiteFor } from '../support/generated.js';

const foundIn = ({ findings }) => findings.map(({ kind, operation }) => `${kind} in ${operation}`);

t.test('a word that is lost from a pattern which loading puts together is noticed', async (t) => {
  const words = Array.from({ length: 20 }, (_, i) => `word${String.fromCharCode(97 + i)}`);
  const code = `const PLURAL = new RegExp('^(?:' + ${JSON.stringify(words)}.join('|') + ')s$');
    exports.isPlural = (text) => PLURAL.test(text);`;
  const { root, passes } = await suiteFor(t, code, { maxSequences: 300, seed: 1 });
  t.ok(passes());
  for (const word of words.slice(-3)) {
    writeFileSync(path.join(root, 'index.js'), code.replace(word, ''));
    t.notOk(passes(), word);
  }
});

t.test('one sign in a key that does not come back is found', async (t) => {
  const code = `
    const decode = (text) => decodeURIComponent(text.replaceAll('+', ' '));
    /** @param {Record<string, string>} query */
    exports.stringifyQuery = (query) =>
      Object.entries(query).map((pair) => pair.map((part) => encodeURIComponent(part).replaceAll('%20', '+')).join('=')).join('&');
    /** @param {string} text */
    exports.parseQuery = (text) =>
      Object.fromEntries(text.split('&').filter(Boolean).map((part) => {
        const [key, value = ''] = part.split('=');
        return [decodeURIComponent(key), decode(value)];
      }));`;
  const { root, report } = await suiteFor(t, code, { maxSequences: 10_000, seed: 1, reportDir: 'report' });
  t.same(foundIn(report), ['round trip in stringifyQuery']);
  writeFileSync(path.join(root, 'index.js'), code.replace('decodeURIComponent(key)', 'decode(key)'));
  t.same(tallyFindings(root, report), [1, 0]);
});

t.test(
  'merged data that sets the prototype of the result is found, and a measure of likeness is no ordering',
  async (t) => {
    const code = `
    /** @param {Record<string, unknown>} given @param {Record<string, unknown>} defaults */
    exports.withDefaults = (given, defaults) => Object.assign({}, defaults, given);
    /** @param {string} a @param {string} b */
    exports.compareTexts = (a, b) => (a === b ? 1 : 0);`;
    const { report } = await suiteFor(t, code, { maxSequences: 6000, seed: 1 });
    t.same(foundIn(report), ['pollution in withDefaults']);
  },
);

t.test('a call is given the arguments that it uses', async (t) => {
  const code = `exports.Table = class Table {
    cells = [];
    put(row, value) { this.cells[row] = value; }
  };`;
  const { text } = await suiteFor(t, code, { maxSequences: 200, seed: 1 });
  t.match(text, /\.put\([^,)]+, /);
  t.notMatch(text, /\.put\([^,)]*\)/);
});

t.test(
  'a text gets the key that is missing from what was parsed, and filled-in options are not asserted',
  async (t) => {
    const code = `exports.linkOf = (text, options) => {
    options.separator ??= ';';
    const fields = {};
    for (const part of text.split(options.separator)) {
      const match = /^(\\w+)=(\\w+)$/.exec(part);
      if (match) fields[match[1]] = match[2];
    }
    return fields.relation ? 'link' : 'plain';
  };`;
    const { text } = await suiteFor(t, code, { maxSequences: 1500, seed: 1 });
    t.match(text, "'link'");
    t.notMatch(text, /deepStrictEqual\(options/);
  },
);

t.test('the README shows the main export under any name', async (t) => {
  const root = writeTree(t, {
    'package.json': { name: 'is-code' },
    'index.js': 'module.exports = (text) => text.length;',
    'README.md': "```js\nconst check = require('is-code');\ncheck('open sesame');\n```\n",
  });
  t.match((await generate(root, { sequences: 30 })).text, "'open sesame'");
});

t.test('a comparison that answers true or false is an equality, and meets lookalikes', async (t) => {
  const code = `const isObject = (value) => typeof value === 'object' && value !== null;
  exports.compare = function compare(a, b) {
    if (!isObject(a) || !isObject(b)) return Object.is(a, b);
    if (Array.isArray(a) && !Array.isArray(b)) return false;
    const keys = Object.keys(a);
    return keys.length === Object.keys(b).length && keys.every((key) => key in b && compare(a[key], b[key]));
  };`;
  const { report } = await suiteFor(t, code, { maxSequences: 2000, seed: 1 });
  t.match(report.findings, [{ kind: 'comparison', actual: /one way and \w+ the other/ }]);
});

t.test('a queue that cannot list its items still has a whole length', async (t) => {
  const code = `exports.Jobs = class Jobs {
    items = [];
    length = 0;
    push(job) { this.items.push(job); this.length++; }
    pop() { this.length--; return this.items.pop(); }
  };`;
  const { report } = await suiteFor(t, code, { maxSequences: 2000, seed: 1 });
  t.same(foundIn(report), ['collection in Jobs#pop']);
});
