import { RUNTIME } from './protocol.js';

/** Puts the runtime where instrumented code looks for it. */
export function shareRuntime(runtime: object): void {
  Object.defineProperty(globalThis, RUNTIME, { value: runtime });
  // Jest runs tests in a context of its own, with a copy of `process` that keeps its functions.
  Object.assign(process, { [RUNTIME]: () => runtime });
}
