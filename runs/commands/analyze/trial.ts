import type { Goal, Stride } from '../../../engine/analysis/tasks.js';
import type { Tasks } from '../../../engine/worker/tasks.js';
import { InputError } from '../../input-error.js';
import type { Controls } from '../../progress.js';
import type { Started } from '../../search/started.js';

const EFFORT = 400_000;
const BATCH_LIMIT_MS = 2000;
const COLLECT_LIMIT_MS = 20_000;
/** Fewer than make a job give up, so that it can still hand over its result. */
const MOST_FAILURES = 11;

/** One search in the sandbox. */
export interface Trial<Task extends 'inventory' | 'evolution'> {
  readonly goal: Goal;
  /** The `performance.now()` at which it is cut short. */
  readonly end: number;
  /** The task that hands over its result. */
  readonly collect: Task;
}

export interface TrialResult<Result> {
  readonly result: Result;
  readonly sequences: number;
  readonly branches: number;
  readonly cut: boolean;
}

/** Runs a search to its end. What it has learnt lives in the child, so when a sequence kills that, it starts over. */
export function runTrial<Task extends 'inventory' | 'evolution'>(
  { prepared: { subject, project }, workers }: Started,
  { goal, end, collect }: Trial<Task>,
  { signal, onProgress }: Controls,
): Promise<TrialResult<ReturnType<Tasks[Task]>>> {
  const total = subject.targets.filter(({ kind }) => kind === 'branch').length;
  return workers.lend({ goal, size: 1 }, async ({ all }) => {
    const [worker, start] = [all[0]!, performance.now()];
    let stride: Stride = { sequences: 0, branches: 0, finished: false };
    let failures = 0;
    // Even when reading the package has eaten the budget, one batch finds most of the operations.
    do {
      const next = await worker.call('advance', { effort: EFFORT }, BATCH_LIMIT_MS);
      if (next) stride = next;
      else failures++;
      const counted = 'sequences' in goal ? stride.sequences / goal.sequences : 0;
      const fraction = Math.min(1, Math.max(counted, (performance.now() - start) / Math.max(1, end - start)));
      const branches = { covered: stride.branches, total };
      onProgress?.({ kind: 'progress', phase: 'searching', fraction, sequences: stride.sequences, branches });
    } while (!stride.finished && failures < MOST_FAILURES && !signal?.aborted && performance.now() < end);

    const result = await worker.call(collect, {} as never, COLLECT_LIMIT_MS);
    if (result) return { result, sequences: stride.sequences, branches: stride.branches, cut: !stride.finished };
    throw new InputError(
      `${project.name} keeps ending the process that it is analyzed in.`,
      'Leave the operations that do so out with --omit, or name a narrower target.',
    );
  });
}
