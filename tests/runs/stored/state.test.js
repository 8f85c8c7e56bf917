import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import t from 'tap';
import { decode } from '../../../engine/model/codec.js';
import { canonical } from '../../../runs/stored/canonical.js';
import { mergeStates } from '../../../runs/stored/state/merge-states.js';
import { textOf } from '../../../runs/stored/state/part-text.js';
import { PARTS } from '../../../runs/stored/state/parts.js';
import { readState } from '../../../runs/stored/state/read-state.js';
import { openStore } from '../../../runs/stored/state/store.js';
import { writeTree } from '../../support/file-tree.js';

const FIXTURE = 'tests/fixtures/state-format-1';
const SAVER = 'tests/fixtures/state-saver.mjs';
const sample = readState(FIXTURE);

function copy(t) {
  const folder = writeTree(t, {});
  cpSync(FIXTURE, folder, { recursive: true });
  return folder;
}

/** The release stored a flag for each effect, where there is now one list. */
function listingEffects({ clock, random, prints, ...record }) {
  const effects = [clock && 'clock', random && 'random', prints && 'prints'].filter(Boolean);
  return effects.length > 0 ? { ...record, effects } : record;
}

// These folders are as a release wrote them. Never change them: add another.
for (const fixture of [FIXTURE, `${FIXTURE}/every-kind`]) {
  t.test(`${fixture} opens whole, down to the last field`, async (t) => {
    const { state, damaged } = readState(fixture);
    t.same(damaged, []);

    for (const part of PARTS) {
      const recordsOf = (text, read = (record) => record) =>
        text
          .trim()
          .split(/\r?\n/)
          .map((line) => canonical(read(decode(line))))
          .sort();
      const released = recordsOf(readFileSync(path.join(fixture, part.name), 'utf8'), listingEffects);
      t.same(recordsOf(textOf(part, state)), released, part.name);
    }
  });
}

t.test('an editor, a formatter or a checkout on Windows does a state no harm', async (t) => {
  const folder = copy(t);
  for (const { name } of PARTS) {
    const text = readFileSync(path.join(folder, name), 'utf8');
    const sorted = () => JSON.stringify({ run: 1, ...JSON.parse(text) }, null, 2);
    writeFileSync(
      path.join(folder, name),
      `\ufeff${name.endsWith('.json') ? sorted() : text.replaceAll('\n', '\r\n\r\n')}`,
    );
  }
  t.ok(isDeepStrictEqual(readState(folder), sample));
});

t.test('merging ignores order and grouping, and loses nothing', async (t) => {
  const run = fc.nat(3);
  const some = (items) => fc.shuffledSubarray([...items]);
  const record = fc.record({
    finding: fc
      .tuple(fc.constantFrom('a', 'b', 'c'), fc.nat(2))
      .map(([cause, cost]) => ({ ...sample.state.findings[0].finding, cause, cost })),
    status: fc.constantFrom('open', 'unreported', 'fixed'),
    run,
  });
  const sequence = fc.constantFrom(...sample.state.archive.map((one) => one.sequence));
  const state = fc.record({
    run,
    archive: fc.array(fc.record({ sequence, run })),
    corpus: fc.array(fc.record({ sequence })),
    baseline: fc.record({ run, functions: fc.constantFrom(['x'], ['y']), tests: some(sample.state.baseline.tests) }),
    findings: fc.array(record),
  });
  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  const property = fc.property(state, state, state, (a, b, c) => {
    const all = mergeStates([a, b, c]);
    const keeps = (part, keyOf) =>
      [a, b, c].every((one) => one[part].every((item) => all[part].some((kept) => keyOf(kept) === keyOf(item))));
    return (
      same(all, mergeStates([c, a, b, a])) &&
      same(all, mergeStates([mergeStates([b, c]), a])) &&
      keeps('archive', ({ sequence }) => sequence) &&
      keeps('corpus', ({ sequence }) => sequence) &&
      keeps('findings', ({ finding }) => finding.cause)
    );
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 1 }));
});

t.test('a torn file is set aside, and loses nothing', async (t) => {
  const folder = copy(t);
  const first = await openStore(folder, t.fail);
  first.save(first.state);
  first.close();
  const file = path.join(folder, 'archive.jsonl');
  truncateSync(file, readFileSync(file).length >> 1);
  const torn = readFileSync(file, 'utf8');
  const notes = [];
  const store = await openStore(folder, (note) => notes.push(note));
  store.save(store.state);
  store.close();
  t.ok(isDeepStrictEqual(readState(folder), sample));
  t.match(notes, [/archive.jsonl is damaged: \d+ records? cannot be read. It is set aside/]);
  const [aside] = readdirSync(path.join(folder, 'damaged'));
  t.equal(readFileSync(path.join(folder, 'damaged', aside), 'utf8'), torn);
});

t.test('a newer format is refused and left as it is', async (t) => {
  const folder = writeTree(t, { 'fossick-state.json': '{\n "fossickState": 2 }' });
  await t.rejects(openStore(folder, t.fail), { name: 'InputError', message: /format 2/ });
  t.same(readdirSync(folder), ['fossick-state.json']);
});

t.test("a live run's lock refuses, and one from a cache does not", async (t) => {
  const folder = copy(t);
  const lock = path.join(folder, 'fossick.lock');
  writeFileSync(lock, JSON.stringify({ pid: process.pid, host: 'last night' }));
  utimesSync(lock, 1000, 1000);
  const store = await openStore(folder, t.fail);
  await t.rejects(openStore(folder, t.comment), { message: /Another run is using/ });
  writeFileSync(lock, '{}');
  t.throws(() => store.save(store.state), { message: /no longer locked/ });
  store.close();
});

t.test('a kill at any moment keeps all that was saved', { timeout: 120_000 }, async (t) => {
  const folder = copy(t);
  for (const delay of fc.sample(fc.nat(60), { seed: 1, numRuns: 5 })) {
    const saver = spawn(process.execPath, [SAVER, folder]);
    let output = '';
    saver.stdout.on('data', (data) => (output += data));
    await once(saver.stdout, 'data');
    await sleep(delay);
    saver.kill('SIGKILL');
    await once(saver, 'close');
    const { state, damaged } = readState(folder);
    t.ok(damaged.length === 0 && state.corpus.length >= Number(output.trim().split('\n').at(-1)));
  }
});

t.test('a full disk keeps all that was saved', { skip: process.platform === 'win32' }, async (t) => {
  const folder = copy(t);
  const limited = ['-c', 'ulimit -f 64; exec "$@"', 'sh', process.execPath, SAVER, folder];
  const { stdout, stderr } = spawnSync('sh', limited, { encoding: 'utf8' });
  t.match(stderr, /The state cannot be saved.*EFBIG/);
  t.equal(readState(folder).state.corpus.length, Number(stdout.trim().split('\n').at(-1)));
});
