import { once } from 'node:events';
import { createServer } from 'node:net';
import path from 'node:path';
import t from 'tap';
import { writeTree } from '../support/file-tree.js';
import { contentsOf, failuresOf, generate } from './command.js';

const SOUND = `exports.sign = (n) => (n < 0 ? 'negative' : 'positive');`;
const calledIn = (text) => [...new Set(Array.from(text.matchAll(/^describe\('([^']+)'/gm), ([, name]) => name))].sort();

t.test('a subject that reaches out changes nothing and leaks nothing', async (t) => {
  let connections = 0;
  const server = createServer((socket) => {
    connections++;
    socket.destroy();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.teardown(() => server.close());

  const folder = writeTree(t, {
    'outside.txt': 'planted-outside',
    'subject/package.json': { name: 'reaching' },
    'subject/.env': 'TOKEN=planted-in-env-file',
    'subject/server.key': 'planted-in-key-file',
    'subject/precious.txt': 'keep me',
    'subject/index.js': `
      const fs = require('node:fs');
      const here = (name) => require('node:path').join(__dirname, name);
      const quietly = (work) => () => { try { return work(); } catch { return 'failed'; } };
      ${SOUND}
      exports.write = () => fs.writeFileSync(here('litter.txt'), 'x');
      exports.writeQuietly = quietly(exports.write.bind());
      exports.remove = quietly(() => fs.unlinkSync(here('precious.txt')));
      exports.removeLater = () => fs.promises.rm(here('../outside.txt')).catch(() => 'failed');
      exports.spawn = quietly(() => require('node:child_process').execFileSync(process.execPath, ['-e', 'fs.writeFileSync("spawned.txt", "")']));
      exports.connect = quietly(() => { require('node:net').connect(${server.address().port}, '127.0.0.1').on('error', () => {}); });
      exports.download = () => fetch('http://127.0.0.1:${server.address().port}/').catch(() => 'failed');
      exports.exit = () => void setTimeout(() => process.exit(1));
      exports.envFile = quietly(() => fs.readFileSync(here('.env'), 'utf8'));
      exports.keyFile = () => fs.readFileSync(here('server.key'), 'utf8');
      exports.outside = quietly(() => fs.readFileSync(here('../outside.txt'), 'utf8'));
      exports.variable = () => process.env.TOKEN;`,
  });
  const root = path.join(folder, 'subject');
  const before = contentsOf(folder);
  const env = { TOKEN: 'planted-in-environment' };
  const { report, text, stdout, stderr } = await generate(root, { env });
  t.match(text, /negative/);
  t.notMatch(text, /\b(write|writeQuietly|remove|removeLater|exit)\(/);
  t.same(failuresOf(root, report, env), [], 'the suite passes beside the secrets');

  const after = Object.entries(contentsOf(folder));
  const isOutput = ([name]) => /^subject\/(generated|report)\//.test(name);
  t.strictSame(Object.fromEntries(after.filter((file) => !isOutput(file))), before);
  t.notMatch([stdout, stderr, ...after.filter(isOutput).flat()].join(), /planted-/);
  await new Promise(setImmediate);
  t.equal(connections, 0);
});

for (const sandbox of ['vm2', 'process']) {
  t.test(`a subject that runs wild still gets a suite in ${sandbox}`, async (t) => {
    const root = writeTree(t, {
      'package.json': { name: 'wild' },
      'index.js': `
        ${SOUND}
        exports.loop = () => { for (;;) {} };
        exports.loopCatching = () => { for (;;) try { for (;;) {} } catch {} };
        exports.recurse = function recurse() { return recurse() + 1; };
        exports.eat = () => { const all = []; for (;;) all.push(new Array(1e6).fill(0)); };
        exports.eatBuffers = () => { const all = []; for (;;) all.push(${sandbox === 'vm2' ? 'new Uint8Array(1e7).fill(1)' : 'Buffer.alloc(1e8)'}); };
        exports.shout = () => { for (;;) console.log('noise'); };
        exports.throwLater = () => { setTimeout(() => { throw new Error('late'); }, 10); };
        exports.tick = () => { setInterval(() => {}, 10); };
        exports.overwrite = () => { Array.prototype.map = null; JSON.stringify = null; return 1; };`,
    });
    const { report, text, stdout, stderr } = await generate(root, { sequences: 400, args: ['--sandbox', sandbox] });
    t.same(calledIn(text), ['sign']);
    t.equal(report.untested.length, 9);
    t.notMatch(stdout + stderr, /^noise/m);
    t.same(failuresOf(root, report), []);
  });
}
