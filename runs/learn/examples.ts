import { groupBy } from '../../engine/group-by.js';
import { referencesOf } from '../../engine/model/reindex.js';
import type { Sequence } from '../../engine/model/sequence.js';
import { evenSample } from '../search/even-sample.js';
import type { Started } from '../search/started.js';

const MOST_FOR_AN_OPERATION = 96;

/** `started` with jobs that take the arguments of the last call of each sequence for examples of its operation. */
export async function withExamples(started: Started, sequences: readonly Sequence[]): Promise<Started> {
  const calls = sequences
    .map((sequence) => sequence.at(-1)!)
    .filter(({ operation, args }) => args.length > 0 && referencesOf({ operation, args }).length === 0);
  if (calls.length === 0) return started;
  const examples = [...groupBy(calls, ({ operation }) => operation.id)].flatMap(([callee, own]) =>
    evenSample(own, MOST_FOR_AN_OPERATION).map(({ args }) => ({ callee, args })),
  );
  await started.workers.addExamples(examples);
  return { ...started, prepared: started.workers.prepared };
}
