import type { Scope } from '../../engine/catalog/method-pool.js';
import type { Survey } from '../../engine/worker/tasks.js';
import type { Started } from './started.js';

/** The operations under test that are known before any search. */
export async function surveyOf({ workers }: Started): Promise<Survey['operations']> {
  return (await workers.ask('survey', {}, 10_000))?.operations ?? [];
}

/** New jobs, with only the operations of `scope` under test. They stop with the old ones at the latest. */
export async function narrowed(started: Started, scope: Scope): Promise<Started> {
  const workers = started.workers.derive({ setup: { selection: { ...started.prepared.setup.selection, scope } } });
  const opened = await workers.open();
  if (opened?.operations) {
    await Promise.all(started.workers.all.map((worker) => worker.stop()));
    return { prepared: workers.prepared, workers, opened };
  }
  // What only a call can give, such as a method of what a factory returns, needs the other operations too.
  await workers.stop();
  return started;
}
