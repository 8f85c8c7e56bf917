import type { LoadFailure } from '../../../engine/model/entry.js';
import type { LoadFault } from './failure.js';
import type { Dependency } from './source.js';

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
  readonly imports?: ImportHooks | undefined;
  /** Wraps the loading of one module and says what it did wrong. Calls are never nested, and `load` never throws. */
  guard(load: () => void, module: string): LoadFault | undefined;
  /** The call for which the last load was `denied`. */
  refusal?(): string | undefined;
  /** Is told the length of each module's code as it runs. */
  running?(length: number): void;
  /** Is shown the exports of each module of a dependency, before its importer is. */
  loaded?(exports: unknown): void;
}

/** Lets doubles come between the package's own modules and what they import. */
export interface ImportHooks {
  /** Whether the module is never loaded. */
  isAbsent(specifier: string): boolean;
  /** Wraps the function that reads an export, or with `default` the whole module. */
  reader(specifier: string, dependency: Dependency, name: string, read: () => unknown): () => unknown;
  /** Wraps the evaluation of an import. */
  evaluating?<T>(specifier: string, dependency: Dependency, evaluate: () => T): T;
  /** Is told that an entry is about to load. */
  beginLoad?(): void;
  /** Wraps the first load of an entry, which it may undo and try again. */
  repair?<Trial extends LoadTrial>(load: () => Trial): Trial;
}

export interface LoadTrial {
  readonly failure: LoadFailure['cause'] | undefined;
  readonly error: unknown;
  /** Forgets the modules that it evaluated. */
  undo(): void;
}
