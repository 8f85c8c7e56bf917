import type { Dependency, Source } from './catalogue.js';

/** Reads a live binding. */
export type Reader = () => unknown;

/** One evaluation of a module. */
export interface Instance {
  readonly source: Source;
  readonly module: { exports: unknown; loaded: boolean };
  state: 'new' | 'linked' | 'running' | 'done' | 'failed';
  /** Its place among the modules that have begun to run. */
  order?: number;
  /** It is run as a script. */
  isMain?: true;
  error?: unknown;
  /** While it waits for a top-level `await`, its own or that of an import. */
  pending?: Promise<void>;
  /** The rest is for ES modules. The body is paused before its first statement. */
  body?: Iterator<unknown> | AsyncIterator<unknown>;
  requests?: readonly Dependency[];
  readers?: readonly Reader[];
  bind?: (readers: readonly Reader[]) => void;
  /** What `module.exports` was at first, as TypeScript's `export =` may stand beside `import`. */
  unassigned?: unknown;
  namespace?: object;
  /** What `require` returns. */
  facade?: object;
}
