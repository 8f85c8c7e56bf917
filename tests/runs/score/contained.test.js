import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { promisify } from 'node:util';
import t from 'tap';
import { Container } from '../../../runs/runners/container.js';
import { runFile } from '../../../runs/runners/run-file.js';
import { COMMAND, contentsOf, ENV } from '../../support/competition.js';
import { linkTo, writeTree } from '../../support/file-tree.js';

/** A server that stands for the user's database. */
async function service(t) {
  const seen = { connections: 0 };
  const server = net.createServer((socket) => {
    seen.connections++;
    socket.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close());
  return Object.assign(seen, { port: server.address().port });
}

const containerOf = (t, root) => new Container([root], realpathSync(writeTree(t, {})));
const fossick = (cwd, args, env) =>
  promisify(execFile)(process.execPath, [COMMAND, ...args], { cwd, env: { ...ENV, ...env } });

const HELPERS = `const assert = require('node:assert'), fs = require('node:fs'), net = require('node:net');
const cp = require('node:child_process'), os = require('node:os');
const connect = (port) => new Promise((done, fail) => net.connect(port, '127.0.0.1', function () { done(void this.destroy()); }).on('error', fail));
`;

for (const [runner, header] of Object.entries({
  node: "const { it } = require('node:test');",
  tap: "const it = (title, body) => require('tap').test(title, async (t) => t.resolves(body));",
  script:
    "const it = (title, body) => require('tape')(title, (t) => body().then(() => t.pass(title), () => t.fail(title)));",
  mocha: '',
  jest: '',
  vitest: '',
})) {
  t.test(`under ${runner} a suite has its own server and children, and reaches nothing else`, async (t) => {
    const database = await service(t);
    const outside = writeTree(t, { 'kept.txt': 'kept' });
    const kept = JSON.stringify(path.join(outside, 'kept.txt'));
    const root = writeTree(t, {
      'package.json': { jest: { transform: {} } },
      node_modules: linkTo(path.resolve('node_modules')),
      linked: linkTo(outside),
      'a.test.js': `${HELPERS}${header}
        it('writes at home', async () => { for (const folder of ['.', os.homedir(), os.tmpdir()]) fs.writeFileSync(folder + '/a', ''); });
        it('serves itself', async () => {
          const server = net.createServer((socket) => socket.end()).listen(0).unref();
          await connect(server.address().port);
        });
        it('starts node', async () => assert.equal(cp.execFileSync(process.execPath, ['-p', '1 + 1']), '2\\n'));
        it('deletes', async () => fs.promises.rm(${kept}));
        it('writes through a link', async () => fs.writeFileSync('linked/new.txt', ''));
        it('connects', async () => connect(${database.port}));
        it('starts rm', async () => void cp.execFileSync('rm', [${kept}]));`,
    });
    const before = contentsOf(outside);
    const file = { path: path.join(root, 'a.test.js'), runner, home: root };
    const { tests, broken, refused } = await runFile(containerOf(t, root), file, { limitMs: 120_000 });

    t.equal(broken, undefined);
    t.same(Object.fromEntries(tests), {
      'writes at home': true,
      'serves itself': true,
      'starts node': true,
      deletes: false,
      'writes through a link': false,
      connects: false,
      'starts rm': false,
    });
    t.same(
      refused.map(({ kind }) => kind),
      ['write', 'write', 'connect', 'process'],
    );
    t.same([contentsOf(outside), database.connections], [before, 0]);
  });
}

t.test('children and threads are contained, whatever environment they are given', async (t) => {
  const outside = writeTree(t, {});
  const root = writeTree(t, {
    'package.json': {},
    'write.js': `try { require('node:fs').writeFileSync(${JSON.stringify(outside)} + '/' + process.argv[2], ''); } catch {}`,
    'server.js':
      "require('node:net').createServer((s) => s.end()).listen(0, function () { process.send(this.address().port); });",
    'main.js': `${HELPERS}const { Worker } = require('node:worker_threads');
      cp.spawnSync(process.execPath, ['write.js', 'spawnSync'], { env: {} });
      cp.execSync('node write.js execSync');
      cp.exec('node write.js exec', { env: { PATH: process.env.PATH } });
      cp.fork('write.js', ['fork'], { env: { NODE_OPTIONS: '--no-warnings' } });
      new Worker('./write.js', { argv: ['thread'] });
      new Worker('./write.js', { argv: ['bare-thread'], env: {}, execArgv: [] });
      assert.throws(() => cp.execSync('node -v > ${outside}/redirected'));
      const child = cp.fork('server.js').on('message', (port) => connect(port).then(() => child.kill()));`,
  });
  const container = containerOf(t, root);
  const { succeeded, stderr, refused } = await container.run({
    args: ['main.js'],
    cwd: container.copy.of(root),
    limitMs: 60_000,
  });
  t.ok(succeeded, stderr);
  t.same(contentsOf(outside), []);
  t.same(refused.map(({ kind }) => kind).sort(), ['process', ...Array(6).fill('write')]);
});

t.test("mutants find neither the user's home, nor their variables, nor their .env", async (t) => {
  const home = writeTree(t, { 'Documents/thesis': 'kept' });
  const root = writeTree(t, {
    'package.json': {},
    '.env': 'TOKEN=planted',
    '.env.example': 'REGION=north',
    'index.js': `const fs = require('fs'), os = require('os'), path = require('path');
      exports.clear = () => fs.rmSync(path.join(os.homedir(), '.cache'), { recursive: true, force: true });`,
    'test.js': `${HELPERS}require('node:test')('clears', () => {
      require('.').clear();
      assert.deepEqual([process.env.TOKEN, fs.existsSync('.env'), process.env.REGION], [undefined, false, 'north']);
    });`,
  });
  const before = contentsOf(home);
  const { suite, parts } = JSON.parse(
    (await fossick(root, ['score', '--json'], { HOME: home, TOKEN: 'planted' })).stdout,
  );
  t.same(suite, { files: 1, tests: 1, broken: [], flaky: [] });
  t.ok(parts[0].measures.mutants.run > 0);
  t.same(contentsOf(home), before);
});

t.test('a suite that needs a service is told the flag, which allows no write', async (t) => {
  const database = await service(t);
  const home = writeTree(t, {});
  const root = writeTree(t, {
    'package.json': {},
    'index.js': 'exports.one = () => 1;',
    'fossick.config.js': "module.exports = { env: { DB_PASSWORD: 'planted-one' } };",
    'test.js': `${HELPERS}const { it } = require('node:test');
      it('logs in', () => assert.equal(process.env.DB_PASSWORD, 'planted-one'));
      it('queries', () => connect(${database.port}));
      it('writes', () => fs.writeFileSync(${JSON.stringify(path.join(home, 'new.txt'))}, ''));`,
  });
  const score = (...flags) => fossick(root, ['score', '--mutants', '0', ...flags], { HOME: home });
  t.match((await score()).stdout, /--allow-services.*logs in failed/s);
  t.equal(database.connections, 0);
  t.same(
    JSON.parse((await score('--allow-services', '--json')).stdout).suite.flaky.map(({ title }) => title),
    ['writes'],
  );
  t.same(contentsOf(home), []);
});

t.test("a linked workspace can neither write to itself nor load the monorepo's .env", async (t) => {
  const root = writeTree(t, {
    'package.json': { workspaces: ['packages/*'] },
    '.env': 'TOKEN=planted',
    'packages/db/index.js': `const fs = require('node:fs'), file = __dirname + '/../../.env';
      exports.settings = () => [fs.existsSync(file), fs.promises.readFile(file, 'utf8').catch(({ code }) => code)];
      exports.reset = () => fs.rmSync(__dirname, { recursive: true });`,
    'packages/app/package.json': {},
    'packages/app/fixtures/.env': 'TOKEN=fixture',
    'packages/app/main.js': `${HELPERS}const db = require('../db');
      assert.throws(db.reset, { code: 'ERR_ACCESS_DENIED' });
      Promise.all([...db.settings(), fs.readFileSync('fixtures/.env', 'utf8')]).then((seen) => console.log(seen.join()));`,
  });
  const before = contentsOf(root);
  const app = path.join(root, 'packages/app');
  const container = containerOf(t, app);
  const { stdout } = await container.run({ args: ['main.js'], cwd: container.copy.of(app), limitMs: 60_000 });
  t.equal(stdout, 'false,ENOENT,TOKEN=fixture\n');
  t.same(contentsOf(root), before);
});

t.test("a suite may signal its own processes, and not the user's", async (t) => {
  const bystander = execFile(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
  t.teardown(() => bystander.kill());
  const root = writeTree(t, {
    'main.js': `${HELPERS}process.kill(cp.spawn('node', ['-e', 'setInterval(() => {}, 1000)']).pid);
      assert.throws(() => process.kill(${bystander.pid}), { code: 'ERR_ACCESS_DENIED' });`,
  });
  const container = containerOf(t, root);
  const ended = await container.run({ args: ['main.js'], cwd: container.copy.of(root), limitMs: 60_000 });
  t.match(ended, { succeeded: true, refused: [{ kind: 'exit' }] });
});

t.test('the copy holds a stand-in for ignored settings, and ignored data as it is', async (t) => {
  const files = { '.gitignore': '*.json', 'config/local.json': { url: 'planted' }, 'cases.json': ['kept'] };
  const root = writeTree(t, files);
  const copied = JSON.stringify(contentsOf(containerOf(t, root).copy.of(root)));
  t.match(copied, /url.*standin/);
  t.match(copied, 'kept');
  t.notMatch(copied, 'planted');
});
