import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { printSupportFile } from '../../sandbox/support-file.js';
import { linkTo, writeTree } from '../support/file-tree.js';
import { MODULES, node } from './command.js';

const RUNNERS = {
  node: ['--test'],
  mocha: [path.join(MODULES, 'mocha/bin/mocha.js')],
  jest: [path.join(MODULES, 'jest/bin/jest.js'), '-i', '--config={"transform":{}}'],
};

function runWith(t, args, files) {
  const root = writeTree(t, {
    'package.json': {},
    'world.cjs': printSupportFile({ variables: { TOKEN: 'recorded' } }),
    kept: 'kept',
    node_modules: linkTo(MODULES),
    ...files,
  });
  const env = { TOKEN: 'planted', TMPDIR: writeTree(t, { old: 'old' }) };
  return { root, ...node(root, [...args, Object.keys(files)[0]], env) };
}

const HEAD = `const assert = require('node:assert'), fs = require('node:fs'), os = require('node:os');
  const plain = globalThis.it ?? require('node:test').it;
  const it = require('./world.cjs').guard(plain);`;

for (const [runner, args] of Object.entries(RUNNERS)) {
  t.test(`live globals, late work and new temporary files under ${runner}`, async (t) => {
    const { status, output } = runWith(t, args, {
      'a.test.js': `${HEAD}
      const db = (globalThis.db = new (class Client {})());
      globalThis.cached = { db };
      let release, late, fired = false;
      it('sees no live global', () => assert.deepEqual([globalThis.db, globalThis.cached], [undefined, undefined]));
      it('makes temporary files', async () => {
        const handle = await fs.promises.open((await fs.promises.mkdtemp(os.tmpdir() + '/a-')) + '/file', 'w');
        await handle.write('text');
        await handle.close();
        fs.writeSync(fs.openSync(os.tmpdir() + '/new', 'wx'), 'text');
        fs.unlinkSync(os.tmpdir() + '/new');
      });
      it('leaves work', () => {
        late = new Promise((resolve) => { release = resolve; }).then(() => process.env.TOKEN);
        setTimeout(() => { fired = true; }, 200);
      });
      plain('has the real world', async () => {
        release();
        assert.equal(await late, 'recorded');
        await new Promise((resolve) => setTimeout(resolve, 250));
        assert.deepEqual([fired, process.env.TOKEN, globalThis.db === db], [false, 'planted', true]);
      });`,
    });
    t.equal(status, 0, output);
  });
}

t.test('open files and old temporary files cannot be changed', async (t) => {
  const { root, output } = runWith(t, ['--test', '--test-reporter=tap'], {
    'a.test.js': `${HEAD}
    const log = fs.openSync('kept', 'a');
    it('writes', () => fs.writeSync(log, 'more'));
    it('truncates', () => fs.ftruncateSync(log));
    it('changes the mode', async () => (await fs.promises.open('kept')).chmod(0));
    it('overwrites', () => fs.writeFileSync(os.tmpdir() + '/old', ''));`,
  });
  t.match(output, '# fail 4');
  t.equal(readFileSync(path.join(root, 'kept'), 'utf8'), 'kept');
  t.not(statSync(path.join(root, 'kept')).mode & 0o777, 0);
});

t.test('a preloaded ES module is loaded again', async (t) => {
  const { output } = runWith(t, ['--import', './config.mjs', '--test'], {
    'a.test.mjs': `import * as world from './world.cjs';
      console.log('token:', (await world.load(() => import('./config.mjs'))).token);`,
    'config.mjs': 'export const token = process.env.TOKEN;',
  });
  t.match(output, 'token: recorded');
});

t.test('settings and workers that a set-up put on globals are hidden, and exit handlers are dropped', async (t) => {
  const { root, status, output } = runWith(t, ['--test'], {
    'a.test.js': `${HEAD}
    const [worker, shared] = [Symbol.for('app.worker'), Symbol.for('signal-exit emitter')];
    Object.assign(globalThis, { settings: { db: { url: 'db://ann:' + process.env.TOKEN } }, flags: { quick: 'yes' } });
    globalThis[worker] = new (class Worker {})();
    Object.defineProperty(globalThis, shared, { value: { listeners: { exit: [], afterExit: [] } } });
    require('signal-exit')(() => globalThis[shared].listeners.exit.forEach((handler) => handler()));
    it('sees neither', () => {
      assert.deepEqual([globalThis.settings, globalThis[worker], flags], [undefined, undefined, { quick: 'yes' }]);
      require('signal-exit')(() => fs.rmSync('kept'));
      globalThis[shared].listeners.exit.push(() => fs.rmSync('kept'));
    });
    plain('has them back', () => assert.ok(settings.db && globalThis[worker]));`,
  });
  t.equal(status, 0, output);
  t.equal(readFileSync(path.join(root, 'kept'), 'utf8'), 'kept');
});

t.test('a hook that imports the code after the last test gets nothing that the tests left in it', async (t) => {
  const { status, output } = runWith(t, RUNNERS.jest, {
    'a.test.js': `${HEAD}
    afterAll(() => assert.deepEqual(require('./outbox.js'), []));
    const outbox = require('./world.cjs').load(() => require('./outbox.js'));
    it('queues', () => void outbox.push('mail'));`,
    'outbox.js': 'module.exports = [];',
  });
  t.equal(status, 0, output);
});

t.test('a compiler may finish writing its cache while a test runs', async (t) => {
  const { root, status, output } = runWith(t, RUNNERS.node, {
    'a.test.js': `${HEAD}
    const { promisify } = require('node:util');
    let written;
    require.extensions['.txt'] = (module) => {
      written = promisify(fs.writeFile)(__dirname + '/cache', 'compiled');
      module.exports = 1;
    };
    it('loads', async () => {
      assert.equal(require('./late.txt'), 1);
      await written;
    });`,
    'late.txt': '',
  });
  t.equal(status, 0, output);
  t.equal(readFileSync(path.join(root, 'cache'), 'utf8'), 'compiled');
});
