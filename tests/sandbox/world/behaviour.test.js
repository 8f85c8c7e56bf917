import path from 'node:path';
import t from 'tap';
import { RANDOM_CYCLE } from '../../../engine/effects/chance.js';
import { EPOCH } from '../../../engine/model/test-case.js';
import { Effect } from '../../../engine/world.js';
import { loadedJob, REALMS, sandboxFixture, subjectAt } from '../../support/sandbox.js';

const subject = await subjectAt(sandboxFixture('behaved'));

/** Compares the named parts of an outcome exactly. Nothing may have been thrown or damaged. */
function gives(t, outcome, expected) {
  const wanted = { error: undefined, repaired: [], uncaught: [], ...expected };
  t.strictSame(Object.fromEntries(Object.keys(wanted).map((key) => [key, outcome[key]])), wanted);
}

for (const realm of REALMS) {
  await t.test(realm, async (t) => {
    const { run, ask } = await loadedJob(t, { subject, realm });

    await t.test('the clock is virtual, and starts again for each sequence', async (t) => {
      gives(t, await run('sleep', 30_000), { ticks: [30_000], effects: ['timers'] });
      gives(t, await run('now'), { value: [EPOCH, EPOCH, '1/15/2024'], effects: ['clock'] });
      gives(t, await run('dates'), { value: ['2020-02-02T00:00:00.000Z', true, true, true, 'Date'], effects: [] });
      gives(t, await run('measure', 2500), { value: [2500, 2], effects: ['clock', 'timers'] });
      gives(t, await run('region'), { value: [0, '1,234.5'] });
    });

    await t.test('callbacks run in the order of Node', async (t) => {
      const value = ['microtask', 'immediate', 'interval', 'timer', 'interval', 'late', 'interval'];
      gives(t, await run('order'), { value, ticks: [8, 2, 6, 4, 4, 6], effects: ['timers'] });
      gives(t, await run('immediate'), { value: 'soon', effects: [] });
      gives(t, await run('unreferenced'), { value: false, effects: ['timers'] });
    });

    await t.test('chance, inexact results and printing are marked', async (t) => {
      for (let i = 0; i < 2; i++)
        gives(t, await run('random'), { value: RANDOM_CYCLE.slice(0, 2), effects: ['random'] });
      const [first, second] = [await run('token'), await run('token')];
      gives(t, first, { effects: ['random'] });
      t.match(first.value, /^[\da-f]{24}-[\da-f]{4}-4[\da-f]{3}-a[\da-f]{3}-[\da-f]{12}$/);
      t.not(first.value, second.value);
      gives(t, await run('hash', ''), { value: 'd41d8cd98f00b204e9800998ecf8427e', effects: [] });
      gives(t, await run('math', 'sin', 1), { value: Math.sin(1), effects: ['inexact'] });
      gives(t, await run('math', 'pow', 2, 10), { value: 1024, effects: [] });
      gives(t, await run('greet'), { effects: ['prints'] });
    });

    await t.test('closed modules load, and the package is the working folder', async (t) => {
      gives(t, await run('closed'), { value: ['Not Found', 4, 'object'], effects: [] });
      gives(t, await run('lazy'), { value: 'lazy', effects: [] });
      gives(t, await run('resolve', 'a'), { value: path.join(subject.root, 'a') });
    });

    await t.test('files are virtual, in every form of fs', async (t) => {
      const input = { file: 'in.txt', content: 'text' };
      const written = (name) => ask('content', { sequence: [[name, input, { file: 'out.txt' }]], name: 'out.txt' });
      t.strictSame(await written('copy'), ['TEXT', Effect.files | Effect.fileWork]);
      t.strictSame(await written('pipe'), ['text', Effect.files | Effect.fileWork]);
      gives(t, await run('exists', { file: 'out.txt' }), { value: false, effects: ['files', 'fileWork'] });
      gives(t, await run('readBack', input), { value: 'text', effects: ['files', 'fileWork'] });
      gives(t, await run('readBack', { file: 'missing' }), { value: 'ENOENT', effects: ['files', 'fileWork'] });
      gives(t, await run('readBack', 'lazy.js'), {
        value: "module.exports = 'lazy';\n",
        effects: ['files', 'fileWork'],
      });
      gives(t, await run('handle', { file: 'folder' }), { value: [4, 5, 'b'], effects: ['files', 'fileWork'] });
    });

    if (realm !== 'process') return;
    await t.test("Node's own objects are faithful", async (t) => {
      gives(t, await run('faithful'), { value: [true, true, 'a:', 2], effects: [] });
      gives(t, await run('deadline'), { value: 'TimeoutError', ticks: [30_000] });
      gives(t, await run('zip', 'text'), { value: 'text', effects: [] });
      t.match(await run('readGracefully', { file: 'a', content: 'text' }), { value: 'text', repaired: { length: 0 } });
      gives(t, await run('assemble'), { value: true });
    });
  });
}

await t.test('a job can have another time zone and locale', async (t) => {
  const { run } = await loadedJob(t, { subject, timeZone: 'Asia/Tokyo', locale: 'de-DE' });
  gives(t, await run('region'), { value: [9, '1.234,5'] });
});
