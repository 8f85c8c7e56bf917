import t from 'tap';
import { suiteFor } from '../../support/generated.js';

const CODE = `
/** @example distance('10km') */
exports.distance = (text) => Number.parseFloat(text) * (text.endsWith('km') ? 1000 : 1);
exports.domainOf = (email) => email.split('@').at(-1).toUpperCase();
exports.isUuid = (text) => /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(text);
exports.mean = (scores) => {
  if (scores.length === 0) throw new RangeError('no mean');
  return scores.reduce((sum, score) => sum + score) / scores.length;
};
exports.walk = async (items, visit) => { for (const item of items) visit(null, item); return items.length; };`;

t.test('a suite reads as if a person wrote it', async (t) => {
  const { text, passes, report } = await suiteFor(t, CODE);
  t.ok(passes());
  t.match(text, "'10km'", 'has the example from the docs');
  t.match(text, "'ann@example.com'", 'takes an input from the name of its parameter');
  t.match(text, /returns true for '[0-9a-f]{8}-/, 'shows that a predicate can hold');
  t.match(text, /for \(const \[title, text\] of \[|for \(const \[title, text, expected\] of \[/, 'has a table');
  t.match(text, 'throws when scores is empty');
  t.notMatch(text, /fromCallback/, 'takes no visitor for a Node-style callback');
  const titles = report.suite.files.flatMap(({ tests }) => tests.map(({ title }) => title));
  t.strictSame(
    titles.filter((title) => /, case \d/.test(title)),
    [],
  );
});

t.test('dictionaries, lists of objects and returned functions are checked by their contents', async (t) => {
  const code = `
    function Bare() {}
    Bare.prototype = Object.create(null);
    exports.pairOf = (name) => Object.assign(new Bare(), { label: 'for ' + name });
    exports.prefixer = (options) => (word) => (options.loud ? '!' : '?') + word;
    class Part { constructor(size) { this.size = size; } twice() { return 2 * this.size; } }
    exports.split = (count) => [new Part(count + 40), new Part(count)];`;
  const { text, passes } = await suiteFor(t, code);
  t.ok(passes());
  t.match(text, /\.label, 'for /);
  t.match(text, /\[0\]\.\w+/);
  t.notMatch(text, /typeof/);
});
