import type { LoadFault } from './failure.js';

/** What the linker needs of the realm that it runs in. */
export interface LinkerHost {
  /** Goes to `Subject.serve`. */
  ask(request: string): string;
  /** Evaluates an expression in the realm. */
  evaluate(code: string, file: string): unknown;
  /** A built-in module, named without `node:`. May throw. */
  builtin(name: string): unknown;
  /** Runs microtasks and virtual timers until `done()` or nothing is left. */
  settle(done: () => boolean): void;
  /** What instrumented code knows as `__fossick`. */
  readonly runtime: object;
  /** Globals to bind as locals around each module, for speed in vm2. */
  readonly locals: readonly string[];
  /** Wraps the loading of one module and says what it did wrong. Calls are never nested, and `load` never throws. */
  guard(load: () => void): LoadFault | undefined;
}
