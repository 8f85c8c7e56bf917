import t from 'tap';
import { resolveSettings } from '../../../runs/config/resolve-settings.js';
import { fade, newBugsAmong } from '../../../runs/findings/fade-hazards.js';
import { startRun } from '../../../runs/pipeline/1-prepare.js';
import { Planner } from '../../../runs/pipeline/slices/planner.js';
import { siftExtras } from '../../../runs/pipeline/slices/stored-sequences.js';
import { onePackage } from '../../../runs/project/one-package.js';
import { Corpus } from '../../../runs/search/corpus.js';
import { Schedule } from '../../../runs/search/schedule.js';
import { writeTree } from '../../support/file-tree.js';

const callOf = (id, ...args) => [
  { operation: { kind: 'call', id, owner: '', of: { module: 'index.js', path: [id] } }, args },
];

t.test('no two slices share a seed, whatever their night or shard', async (t) => {
  const seedsOf = (run, shard) => {
    const schedule = new Schedule(0, Number.POSITIVE_INFINITY, 0, 100, {});
    const planner = new Planner(schedule, new Corpus([], []), [1, run, shard], []);
    return [planner.next().seed, planner.next().seed];
  };
  t.equal(new Set([...seedsOf(1, 1), ...seedsOf(1, 2), ...seedsOf(2, 1)]).size, 6);
  t.same(seedsOf(1, 2), seedsOf(1, 2));
});

t.test('hazards fade, but not the one that shows a bug', async (t) => {
  const bug = { sequence: callOf('parse', 'aaa'), cause: 'timeout' };
  const mishap = (id) => ({ sequence: callOf(id), cause: 'crashed' });
  const hazards = [mishap('parse'), bug, mishap('parse'), mishap('print')];
  fade(hazards);
  t.equal(hazards.length, 3);
  fade(hazards);
  fade(hazards);
  t.same(hazards, [bug, mishap('print')]);
  t.same([newBugsAmong([...hazards, bug]), newBugsAmong([bug], hazards)], [[bug], []]);
});

t.test('extras that add nothing are sifted out', async (t) => {
  const cwd = writeTree(t, { 'package.json': {}, 'index.js': 'exports.count = (n) => { while (n > 0) n--; };' });
  const settings = await resolveSettings({ cwd, jobs: 1, maxSequences: 1, sandbox: 'process' });
  const { workers, prepared, opened } = await startRun(await onePackage(settings), settings);
  t.teardown(() => workers.stop());
  const corpus = new Corpus(prepared.subject.targets, opened.coveredByLoading);
  corpus.extras.push(...[1, 1, 9, 10, 9, 40].map((n) => ({ sequence: callOf('count', n), cost: n, targets: [] })));
  await siftExtras(workers, corpus, () => false);
  t.same(
    corpus.extras.map(({ cost }) => cost),
    [1, 9, 40],
  );
});
