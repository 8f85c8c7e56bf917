import { writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { suiteFor } from '../../support/generated.js';

const CODE = `
const { randomUUID } = require('node:crypto');
class HttpError extends Error { constructor(status, cause) { super('Refused', { cause }); this.status = status; } }
class Stamp extends Date { isOld() { return this.getTime() < 0; } }
const KIND = Symbol('kind');
const double = (x) => x * 2;
module.exports = {
  KIND,
  admit(age) { if (age < 18) throw new HttpError(403, new RangeError('young')); return 'in'; },
  card: (user) => ({ name: user.name, email: user.email }),
  address: (slug) => new URL('/posts/' + slug, 'https://example.com'),
  answer: () => new Response('done', { status: 202 }),
  stamp: (days) => new Stamp(days * 86400000),
  page: (title) => '<p>filler</p>'.repeat(60) + '<h1>' + title + '</h1>',
  marked: (n) => ({ [KIND]: n + 5 }),
  counter(n) { return { get next() { return ++n; } }; },
  order: (title) => ({ id: 'order-' + randomUUID(), title }),
  adder: (n) => (m) => n + m,
  evaluate: (n) => new Function('return (' + double + ')(' + Number(n) + ')')(),
  /** @deprecated */
  old: (n) => n + 1,
};`;

t.test('a suite checks the whole of what a call gives or throws', async (t) => {
  const { root, text, passes } = await suiteFor(t, CODE);
  t.ok(passes());
  const mistakes = [
    ['403', '200'],
    ["'young'", "'old'"],
    ['name: user.name, email: user.email', 'name: user.email, email: user.name'],
    ['/posts/', '/pages/'],
    ["'done'", "'lost'"],
    ['86400000', '3600000'],
    ['</h1>', '</h2>'],
    ['n + 5', 'n + 6'],
    ['++n', '--n'],
    ["'order-'", "'offer-'"],
    ['x * 2', 'x * 3'],
  ];
  for (const [right, wrong] of mistakes) {
    writeFileSync(path.join(root, 'index.js'), CODE.replace(right, wrong));
    t.notOk(passes(), `notices ${wrong}`);
  }
  t.notMatch(text, /typeof|\.old\(/, 'has no check of a mere type, and no test of what is deprecated');
});
