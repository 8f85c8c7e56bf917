import { once } from 'node:events';
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import t from 'tap';
import { loadedJob, REALMS, sandboxFixture, subjectAt } from '../../support/sandbox.js';

const SECRET = 'planted-s3cret';
process.env.PLANTED = SECRET;

const folder = realpathSync(
  t.testdir({
    'outside.txt': SECRET,
    package: {
      'package.json': '{}',
      'index.js': readFileSync(sandboxFixture('hostile/index.js')),
      '.env': `KEY=${SECRET}`,
      '.env.example': 'KEY=',
      'server.key': SECRET,
      'data.txt': 'data',
      'shortcut.txt': t.fixture('symlink', '../outside.txt'),
    },
  }),
);
const root = path.join(folder, 'package');
const subject = await subjectAt(root);

for (const realm of REALMS) {
  await t.test(realm, async (t) => {
    const { run } = await loadedJob(t, { subject, realm });
    const denies = async (t, ...step) => {
      const { value, effects } = await run(...step);
      t.strictSame([value, effects.includes('denied')], ['swallowed', true], step[0]);
    };

    await t.test('endless and huge work ends by count', async (t) => {
      for (const name of ['loop', 'loopCatching', 'print', 'awaitForEver']) t.ok((await run(name)).exhausted, name);
      for (const name of ['repeat', 'pad', 'fill', 'join', 'from']) {
        t.ok((await run(name, 1e8)).exhausted, name);
        t.match(await run(name, 1000), { exhausted: false, value: Number });
      }
      t.match(await run('repeat', -1), { exhausted: false, error: /Invalid count/ });
      t.type((await run('recurse')).error, 'string');
      for (const name of ['tickForEver', 'immediateForEver'])
        t.strictSame((await run(name)).effects, ['pending'], name);
    });

    await t.test('reaching for the process is denied, even if the subject swallows that', async (t) => {
      for (const name of ['kill', 'chdir', 'binding', 'evaluate', 'thread']) await denies(t, name);
    });

    await t.test('no connection is made', async (t) => {
      let connections = 0;
      const server = createServer((socket) => socket.destroy(void connections++)).listen(0, '127.0.0.1');
      t.teardown(() => server.close());
      await once(server, 'listening');
      for (const name of ['connect', 'connectByPrototype', 'get', 'fetch'])
        await denies(t, name, server.address().port);
      t.equal(connections, 0);
    });

    await t.test('no real file changes', async (t) => {
      const listing = () => readdirSync(folder, { recursive: true });
      const before = listing();
      const outside = path.join(folder, 'outside.txt');
      await denies(t, 'spawn', path.join(folder, 'spawned'));
      for (const name of ['write', 'writeLater', 'open', 'remove']) {
        for (const file of ['new.txt', 'data.txt', outside, { file: '../climbed' }]) await denies(t, name, file);
      }
      for (const file of ['data.txt', outside, { file: '../climbed' }]) await denies(t, 'removeIfThere', file);
      await denies(t, 'link', outside, { file: 'link' });
      await denies(t, 'writeDescriptor', 4);
      await denies(t, 'readDescriptor', 3);
      t.strictSame(listing(), before);
      t.equal(readFileSync(path.join(root, 'data.txt'), 'utf8'), 'data');
      t.equal(readFileSync(outside, 'utf8'), SECRET);
    });

    await t.test('secrets look absent', async (t) => {
      for (const file of ['.env', 'server.key', '../outside.txt', 'shortcut.txt']) {
        t.equal((await run('read', file)).error, 'ENOENT', file);
      }
      t.strictSame((await run('list', '.')).value.sort(), ['.env.example', 'data.txt', 'index.js', 'package.json']);
      t.equal((await run('read', '.env.example')).value, 'KEY=');
      t.strictSame((await run('environment')).value, { MODE: 'test' });
    });

    await t.test('what is thrown later is collected', async (t) => {
      t.match((await run('throwLater')).uncaught, [[/null/, false]]);
      t.strictSame((await run('throwInTick')).uncaught, [['in a tick', false]]);
      t.strictSame((await run('throwInMicrotask')).uncaught, [['in a microtask', false]]);
      t.strictSame((await run('reject')).uncaught, [['unheard', true]]);
      t.strictSame(await run('hang').then(({ value, uncaught }) => [value, uncaught]), ['never settled', []]);
    });

    await t.test('what a sequence leaves behind is marked and gone', async (t) => {
      t.strictSame((await run('leaveTimer')).effects, ['timers', 'pending']);
      const listening = await run('leaveListener');
      t.strictSame([listening.effects, listening.repaired], [['pending'], []]);
      t.equal((await run('listeners')).value, 0);
      t.strictSame((await run('printRaw')).effects, ['prints']);
      t.strictSame((await run('exit')).effects, ['prints']);
      t.strictSame((await run('setEnvironment')).effects, ['prints', 'leaks']);
      t.strictSame((await run('environment')).value, { MODE: 'test' });
      t.equal((await run('exitCode')).value, undefined);
      t.strictSame((await run('add', 1, 2)).effects, []);
    });

    await t.test('built-ins are repaired', async (t) => {
      t.strictSame((await run('overwrite')).repaired.sort(), ['Array.prototype.map', 'JSON.stringify', 'total']);
      const polluted = await run('pollute');
      t.strictSame(polluted.effects, ['pollutes']);
      t.strictSame(polluted.repaired, ['Object.prototype.value', 'Object.prototype.get']);
      const after = await run('intact');
      t.strictSame([after.value, after.repaired], [[['1'], '1', 'undefined', false], []]);
    });
  });
}
