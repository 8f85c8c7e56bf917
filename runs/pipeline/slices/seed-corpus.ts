import { encode } from '../../../engine/model/codec.js';
import type { Sequence } from '../../../engine/model/sequence.js';
import type { Corpus } from '../../search/corpus.js';
import { evenSample } from '../../search/even-sample.js';
import type { WorkerPool } from '../../search/worker-pool.js';
import { runStoredSequences } from './stored-sequences.js';

const MOST_EXTRAS = 400;
/** Of its encoding, this many characters weigh about as much as one point of a sequence's cost. */
const CHARACTERS_PER_COST = 8;

/** Puts known sequences into `corpus`: for what they cover, and a sample of them all to meet the mutants. */
export async function seedCorpus(
  workers: WorkerPool,
  corpus: Corpus,
  sequences: readonly Sequence[],
  isLate: () => boolean,
): Promise<void> {
  await runStoredSequences(
    workers,
    [...sequences],
    (found) => corpus.add(found),
    () => !isLate(),
  );
  const sample = evenSample(sequences, MOST_EXTRAS);
  const finds = sample.map((sequence) => ({
    sequence,
    cost: encode(sequence).length / CHARACTERS_PER_COST,
    targets: [],
  }));
  corpus.add({ finds, sequences: 0, calls: 0, effort: 0 });
}
