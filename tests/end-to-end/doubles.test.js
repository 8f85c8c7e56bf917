import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { backEnd, MISTAKES, service } from '../support/back-end.js';
import { writeTree } from '../support/file-tree.js';
import { failuresOf, generate, node } from './command.js';

const namesIn = (report) => report.replaced.map(({ name }) => name);

for (const type of ['commonjs', 'module']) {
  t.test(`a back end of type ${type} gets tests with doubles, which notice its mistakes`, async (t) => {
    const server = await service(t);
    const root = writeTree(t, { 'package.json': { name: 'notes', type }, ...backEnd(server.address().port, type) });
    const { report, stdout } = await generate(root, { sequences: 1000 });
    t.same(failuresOf(root, report), []);
    t.same(namesIn(report), [
      'Note.find',
      'Note.findOne',
      'child_process.execFile',
      'child_process.spawn',
      'hasher',
      'mailer.connect',
      'mailer.createTransport().send',
    ]);
    t.match(stdout, /Replaced in the tests.*hasher\s+it is a native add-on/s);
    t.same(report.findings, []);

    for (const [name, right, wrong] of type === 'commonjs' ? MISTAKES : MISTAKES.slice(5, 8)) {
      const file = path.join(root, name);
      const text = readFileSync(file, 'utf8');
      writeFileSync(file, text.replace(right, wrong));
      const tests = report.suite.files.find((written) => written.path.includes(path.parse(name).name));
      t.not(node(root, [tests.path]).status, 0, `notices ${wrong || `the loss of ${right}`}`);
      writeFileSync(file, text);
    }
    await new Promise((resolve) => setImmediate(resolve));
    t.equal(server.visits, 0);
  });
}

t.test('settings and a folder that loading needs are no obstacle', async (t) => {
  const root = writeTree(t, {
    'package.json': { name: 'tool', main: 'index.js' },
    'index.js': `
      const { mkdirSync } = require('node:fs');
      if (!process.env.API_URL) throw new Error('No address');
      mkdirSync(require('node:os').homedir() + '/.tool', { recursive: true });
      exports.addressOf = (id) => process.env.API_URL + '/items/' + id;`,
  });
  const { report, text } = await generate(root, { sequences: 50 });
  t.same(namesIn(report), ['fs.mkdirSync', 'process.env.API_URL']);
  t.match(text, /example\.com\/items\//);
  t.same(failuresOf(root, report), []);
});

t.test('a plug-in is given a base class, and an argument that should be a text is given no double', async (t) => {
  const root = writeTree(t, {
    'package.json': { name: 'store', main: 'index.js' },
    'index.js': `
      exports.storeFor = (host) => class Store extends host.Store {
        constructor(pool) { super(); this.pool = pool; }
        async count() { return (await this.pool.query('SELECT 1')).rows.length; }
      };
      exports.last = async (node) => { while (node.next) node = node.next; return node.close(); };
      exports.tidy = async (text) => text.trim();`,
  });
  const { report, text } = await generate(root, { sequences: 400 });
  t.match(text, /Store: class \{\}.*SELECT 1/s);
  t.notMatch(text, /trim/);
  t.same(failuresOf(root, report), []);
});

t.test('the config adds to the doubles, or forbids them', async (t) => {
  const server = await service(t);
  const run = async (doubles) => {
    const files = { 'package.json': { name: 'notes' }, 'fossick.config.json': { doubles } };
    const pure = { 'count.js': 'exports.count = (items) => items.length;' };
    const root = writeTree(t, { ...files, ...backEnd(server.address().port), ...pure });
    return (await generate(root, { sequences: 60 })).report;
  };
  const chosen = await run({ replace: ['slug'], keep: ['hasher', 'orm', 'child_process'] });
  t.same(namesIn(chosen), ['slug']);
  t.match(chosen.loadFailures, [{ module: 'accounts.js' }]);
  t.same(namesIn(await run(false)), []);
});
