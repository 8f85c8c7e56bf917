import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { startJob } from '../../../sandbox/supervisor/job.js';
import { AMPLE_MS, loadedJob, REALMS, sandboxFixture, subjectAt } from '../../support/sandbox.js';

const LIMIT_MS = 250;
const notLinux = !existsSync(`/proc/${process.pid}/task/${process.pid}/children`) && 'finds the child through /proc';
t.setTimeout(120_000);
const subject = await subjectAt(sandboxFixture('hostile'));
const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

for (const realm of REALMS) {
  await t.test(realm, async (t) => {
    const { job, ask, run } = await loadedJob(t, { subject, realm, build: 'plain' });

    await t.test('plain data crosses unchanged, in the order of the calls', async (t) => {
      const inputs = [undefined, [Number.NaN, -0, 1n], 'a\nb\u2028\ud800', 'é'.repeat(400_000)];
      t.strictSame(await Promise.all(inputs.map((input) => ask('echo', input))), inputs);
    });

    await t.test('a timeout names the sequence, and the worker lives on', async (t) => {
      await run('listeners');
      for (const name of ['backtrack', 'backtrackLater', 'backtrackInTick', 'awaitForEver']) {
        const reply = await job.call('run', [[name]], LIMIT_MS);
        t.strictSame(reply, { ok: false, cause: 'timeout', restarted: false, during: [[name]] });
        t.strictSame((await run('throwInTick')).uncaught, [['in a tick', false]]);
      }
    });

    await t.test('a task that throws is our fault, unless built-ins were damaged', async (t) => {
      await t.rejects(job.call('fail', undefined, AMPLE_MS), /a fault of the worker/);
      const reply = await job.call('stumble', 'overwrite', AMPLE_MS);
      t.match(reply, { cause: 'damaged', restarted: false, during: [['overwrite']], detail: /Array\.prototype\.map/ });
      t.strictSame((await run('intact')).repaired, []);
    });

    await t.test('lasting damage restarts the child, and a repeat names the sequence', async (t) => {
      const batch = [[['add', 1, 2]], [['freeze']], [['add', 3, 4]]];
      t.match(await job.call('batch', batch, AMPLE_MS), { cause: 'damaged', restarted: true });
      await ask('load');
      t.match(await job.call('batch', batch, AMPLE_MS), { cause: 'damaged', restarted: true, during: [['freeze']] });
      await ask('load');
      t.equal((await run('add', 1, 2)).value, 3);
    });

    await t.test('stopping fails the call under way, and later ones', async (t) => {
      const reply = job.call('run', [['loop']], AMPLE_MS);
      await new Promise(setImmediate);
      await job.stop();
      const stopped = { ok: false, cause: 'stopped', restarted: false };
      t.strictSame([await reply, await job.call('echo', 1, AMPLE_MS)], [stopped, stopped]);
    });
  });
}

await t.test('running out of memory, in buffers or on the heap, restarts the child', async (t) => {
  const { job, ask } = await loadedJob(t, { subject, build: 'plain' });
  t.strictSame(await job.call('run', [['eatBuffers']], AMPLE_MS), { ok: false, cause: 'memory', restarted: true });
  await ask('load');
  const reply = await job.call('batch', [[['add', 1, 2]], [['eatHeap']]], AMPLE_MS);
  t.match(reply, { cause: 'memory', restarted: true, during: [['eatHeap']] });
});

await t.test('a load that never ends meets the deadline, but waiting for the parent does not count', async (t) => {
  const start = (subject) => {
    const job = startJob({ subject, build: 'plain', realm: 'process', worker: sandboxFixture('worker.js') });
    t.teardown(() => job.stop());
    return job;
  };
  const endless = await subjectAt(t.testdir({ 'package.json': '{}', 'index.js': 'for (;;);' }));
  t.strictSame(await start(endless).call('load', undefined, 1), { ok: false, cause: 'timeout', restarted: true });

  let delay = 1500;
  function serve(build, request) {
    block(delay);
    delay = 0;
    return subject.serve(build, request);
  }
  t.strictSame(await start({ ...subject, serve }).call('load', undefined, LIMIT_MS), { ok: true, value: [] });
});

await t.test('a worker that cannot start is our fault', async (t) => {
  const folder = t.testdir({ 'worker.js': 'throw new Error("broken bundle");' });
  const job = startJob({ subject, build: 'plain', realm: 'process', worker: `${folder}/worker.js` });
  await t.rejects(job.call('echo', 1, AMPLE_MS), /broken bundle/);
});

await t.test(
  'a child outlives Ctrl-C, is replaced if killed, and dies with its parent',
  { skip: notLinux },
  async (t) => {
    const script = `
    import { loadedJob, sandboxFixture, subjectAt } from ${JSON.stringify(import.meta.resolve('../../support/sandbox.js'))};
    const { job } = await loadedJob({ teardown() {} }, { subject: await subjectAt(sandboxFixture('hostile')) });
    process.on('message', async (input) => process.send(await job.call('echo', input, ${AMPLE_MS})));
    process.send('ready');`;
    const parent = spawn(process.execPath, ['--import=./tests/support/setup.js', '--input-type=module', '-e', script], {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    t.teardown(() => parent.kill('SIGKILL'));
    const read = (file) => (existsSync(file) ? readFileSync(file, 'utf8') : '');
    const isSandbox = (pid) => read(`/proc/${pid}/cmdline`).includes('main.cjs');
    const child = () => Number(read(`/proc/${parent.pid}/task/${parent.pid}/children`).split(' ').find(isSandbox));
    const echo = (input) => parent.send(input) && once(parent, 'message').then(([reply]) => reply);
    await once(parent, 'message');

    process.kill(child(), 'SIGINT');
    t.strictSame(await echo(1), { ok: true, value: 1 });
    process.kill(child(), 'SIGKILL');
    t.match(await echo(2), { cause: 'crash', restarted: true, detail: /SIGKILL/ });
    t.strictSame(await echo(3), { ok: true, value: 3 });

    const orphan = child();
    t.ok(isSandbox(orphan));
    parent.kill('SIGKILL');
    for (let i = 0; i < 1000 && isSandbox(orphan); i++) await sleep(20);
    t.notOk(isSandbox(orphan));
  },
);
