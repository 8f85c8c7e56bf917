// node bench/nightly/slices.js PACKAGE [SECONDS] [SLICES]: what each slice costs the network and the coordinator.
import { resolveSettings } from '../../dist/modules/runs/config/resolve-settings.js';
import { startRun } from '../../dist/modules/runs/pipeline/1-prepare.js';
import { searchSlice } from '../../dist/modules/runs/pipeline/slices/slice.js';
import { onePackage } from '../../dist/modules/runs/project/one-package.js';
import { briefingOf, corpusFor, takeIn } from '../../dist/modules/runs/queue/exchange.js';
import { pack, schemasFor, unpack } from '../../dist/modules/runs/queue/messages.js';
import { Corpus } from '../../dist/modules/runs/search/corpus.js';

const [target, seconds = '60', slices = '2'] = process.argv.slice(2);
const settings = await resolveSettings({ target, jobs: 1 });
const started = await startRun(await onePackage(settings), settings);
await started.workers.stop();
const { subject, setup } = started.prepared;
const { strategy, disable, selection } = setup;
const schemas = schemasFor(subject);
const corpus = new Corpus(subject.targets, started.opened.coveredByLoading);

/** What `work` gives, and its milliseconds of CPU. */
function timed(work) {
  const before = process.cpuUsage();
  const value = work();
  const { user, system } = process.cpuUsage(before);
  return [value, (user + system) / 1000];
}

console.log('slice\tresult kB\tmerge ms\tnext order kB\tpack ms\tworkers at half a core');
const orderFor = (seed) => {
  const slice = { seed, ms: seconds * 1000, sequences: Number.POSITIVE_INFINITY };
  const heading = { run: 'r', fossick: 'f', source: 's', slice, setup: { strategy, disable, selection } };
  return pack({ ...heading, ...briefingOf(corpus, seed) });
};
for (let seed = 1; seed <= Number(slices); seed++) {
  const order = unpack(schemas.order, orderFor(seed));
  const worker = corpusFor(started, order);
  await searchSlice(started, worker.corpus, order.slice, {});
  const result = pack({ id: 'i', ...worker.gains() });
  const [, mergeMs] = timed(() => takeIn(started, corpus, unpack(schemas.result, result)));
  const [next, packMs] = timed(() => orderFor(seed + 1));
  const workers = order.slice.ms / 2 / (packMs + mergeMs);
  console.log([seed, result.length / 1024, mergeMs, next.length / 1024, packMs, workers].map(Math.round).join('\t'));
}
