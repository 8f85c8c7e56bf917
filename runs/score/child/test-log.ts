import { types } from 'node:util';
import type { Probes } from '../../../engine/world.js';
import { MOST_STEPS } from '../../../sandbox/probes/runtime.js';
import type { CallLog } from './call-log.js';
import type { Observer } from './declarations.js';
import type { Sighting } from './protocol.js';
import { watchReads } from './reads.js';

/** Logs what each test covers, reaches, calls and reads, and whether it failed. */
export function recordTests(root: string, probes: Probes, calls: CallLog, log: (sighting: Sighting) => void): Observer {
  const read = watchReads(root);
  let count = 0;
  let test: number | undefined;
  /** The test's `t`, for the runners whose assertions do not throw. */
  let context: { _ok?: boolean; passing?(): boolean } | undefined;
  let isPreparing = false;

  function save(): void {
    const failed = context?._ok === false || (typeof context?.passing === 'function' && !context.passing());
    if (failed) log({ test, failed });
    if (probes.touchedCount + read.length === 0) return;
    const covered = [...probes.touched.subarray(0, probes.touchedCount)];
    const reached = [...probes.infected.subarray(0, probes.infectedCount)];
    log({ test, covered, reached, calls: calls.take(), read: read.splice(0) });
    probes.reset(MOST_STEPS);
  }

  function turnTo(next: number | undefined): void {
    save();
    [test, context] = [next, undefined];
  }

  function prepare(): void {
    if (!isPreparing) turnTo(++count);
    isPreparing = true;
  }

  return {
    save,
    prepare,
    run({ title, body, self, args }) {
      prepare();
      isPreparing = false;
      const own = count;
      context = body.length > 0 ? Object(args[0]) : undefined;
      log({ test: own, title });
      // One that takes a callback or a context may go on after it has returned.
      const end = () => test === own && (body.length === 0 ? turnTo(undefined) : save());
      const fail = (error: unknown): never => {
        log({ test: own, failed: true });
        end();
        throw error;
      };
      try {
        const result = body.apply(self, [...args]);
        if (types.isPromise(result)) return result.then(() => void end(), fail);
        end();
        return result;
      } catch (error) {
        return fail(error);
      }
    },
  };
}
