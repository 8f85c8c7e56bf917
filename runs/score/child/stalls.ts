import { types } from 'node:util';
import { REFUSED } from '../../../sandbox/contained/policy.js';

const PATIENCE_MS = 1200;
const { setInterval, clearInterval } = globalThis;

/**
 * Gives a function that runs a test or a hook of a file. One that stalls after a connection was refused waits for that
 * service, and so would the rest of its file, each until the runner's timeout. They fail at once instead.
 */
export function createStallGuard(): (file: string, run: () => unknown) => unknown {
  const stalled = new Set<string>();
  const failure = () => new Error('It waits for a service that a contained run refuses');
  let isRefused = false;
  process.on(REFUSED, (kind) => {
    isRefused ||= kind === 'connect';
  });
  return (file, run) => {
    if (stalled.has(file)) throw failure();
    const result = run();
    if (!types.isPromise(result)) return result;
    return new Promise((resolve, reject) => {
      const timer = setInterval(() => {
        if (!isRefused) return;
        stalled.add(file);
        reject(failure());
      }, PATIENCE_MS).unref();
      result.then(resolve, reject).finally(() => clearInterval(timer));
    });
  };
}
