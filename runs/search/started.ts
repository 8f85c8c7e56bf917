import type { Opened } from '../../engine/worker/tasks.js';
import type { Prepared } from './prepared.js';
import type { WorkerPool } from './worker-pool.js';

/** A subject that has loaded in its jobs, and has something to test. */
export interface Started {
  readonly prepared: Prepared;
  readonly workers: WorkerPool;
  readonly opened: Opened;
}
