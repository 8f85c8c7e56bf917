import { nodeFlagsFor } from '../arguments.js';
import { CANNOT_LOAD, WHOLE_FILE } from '../file-result.js';
import type { Runner } from '../runner.js';
import { testsInTap } from '../tap-output.js';

/** A plain script passes by exiting with 0. If it prints TAP, as with tape, each point is a test. */
export const runScript: Runner['run'] = (files, setting) => ({
  args: [...nodeFlagsFor(files, setting), ...files],
  read({ stdout, stderr, succeeded, timedOut }) {
    const tests = /^TAP version \d+/m.test(stdout) ? testsInTap(stdout, 'assertions') : [];
    if (tests.length > 0 || timedOut || (!succeeded && CANNOT_LOAD.test(stderr))) return tests;
    return [{ title: WHOLE_FILE, passed: succeeded }];
  },
});
