import type { Survey } from '../../../engine/worker/tasks.js';
import { fade } from '../../findings/fade-hazards.js';
import type { Controls } from '../../progress.js';
import type { Corpus } from '../../search/corpus.js';
import { Schedule } from '../../search/schedule.js';
import type { Started } from '../../search/started.js';
import { searchAndMutate } from '../search-and-mutate.js';
import { siftExtras } from './stored-sequences.js';

/** The share of a slice that goes to coverage. The rest goes to mutants, whose mutant search finds the boundary cases. */
const SEARCH_SHARE = 0.6;
/** In less time than this, a second build costs more than it brings. */
const LEAST_MS_FOR_MUTANTS = 1200;
const LEAST_SEARCH_MS = 500;
/** More extras than this are sifted first, in at most this share of the slice. */
const SIFT = { above: 700, share: 0.1 };

/** A piece of the search, which any machine with the same source can do. Either limit may be infinite. */
export interface Slice {
  readonly seed: number;
  readonly ms: number;
  readonly sequences: number;
  /** The ids of the operations to keep to. Without any, all are searched. */
  readonly only?: readonly string[] | undefined;
}

/** Searches on from `corpus` and adds to it. Returns what the jobs say of the operations. */
export async function searchSlice(
  started: Started,
  corpus: Corpus,
  { seed, ms, sequences, only = [] }: Slice,
  controls: Controls,
): Promise<Survey | undefined> {
  const now = performance.now();
  const schedule = new Schedule(now, now + ms, 0, undefined, controls);
  const { selection, strategy } = started.prepared.setup;
  const setup = { seed, selection: only.length > 0 ? { ...selection, only: only.map(exactly) } : selection };
  const mutates = ms >= LEAST_MS_FOR_MUTANTS;
  const share = mutates ? SEARCH_SHARE : 1;
  fade(started.workers.hazards);

  return started.workers.lend({ setup }, async (workers) => {
    if (corpus.extras.length > SIFT.above) await siftExtras(workers, corpus, () => schedule.isPast(SIFT.share));
    const search = {
      until: share,
      atMost: share,
      leastMs: Math.min(LEAST_SEARCH_MS, ms),
      sequences: strategy === 'auto' ? Math.ceil(sequences * share) : sequences,
      stopsEarly: false,
      seeds: corpus.extras.map(({ sequence }) => sequence),
    };
    const plan = { search, mutateUntil: mutates ? () => 1 : undefined, sequences };
    return (await searchAndMutate({ ...started, workers }, corpus, schedule, plan)).survey;
  });
}

function exactly(id: string): string {
  return `^${id.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}$`;
}
