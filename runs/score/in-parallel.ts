import pLimit from 'p-limit';

/** Maps `items` in their order, with at most `jobs` under way at a time. A failure is thrown once none is under way. */
export async function inParallel<T, R>(items: readonly T[], jobs: number, work: (item: T) => Promise<R>): Promise<R[]> {
  const limit = pLimit(jobs);
  const results = items.map((item) => limit(work, item));
  await Promise.allSettled(results);
  return Promise.all(results);
}
