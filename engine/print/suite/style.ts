import { type Calls, exportsUsed } from '../../code/exports.js';
import type { Dialect } from '../../dialects/dialect.js';
import { placesDoubles } from '../../model/double.js';
import type { EntryModule } from '../../model/entry.js';
import { setsVariables } from '../../model/variables.js';
import type { Loader } from './imports.js';

/** How the files of one folder are written. */
export interface Style {
  readonly dialect: Dialect;
  readonly typescript: boolean;
  /** Whether they use `require` or `import`. */
  readonly format: 'commonjs' | 'module';
  /** By `EntryModule.module`. */
  readonly modules: ReadonlyMap<string, ImportedModule>;
  /** They are TypeScript that is compiled to CommonJS. */
  readonly runsAsCommonJs?: boolean;
  /** The subject lives in `node_modules`. */
  readonly installed?: boolean;
  /** The framework's functions are globals, and are not imported. */
  readonly globals?: boolean;
  /** TypeScript does not give a CommonJS module as its default export. */
  readonly withoutInterop?: boolean;
  /** Those packages for tests that the project has, and that we would use. */
  readonly packages?: readonly string[];
  /** Used by the files whose subject can reach outside itself. */
  readonly isolation?: Isolation;
}

export interface ImportedModule extends Pick<EntryModule, 'format' | 'name' | 'alone' | 'reachesOutside'> {
  readonly specifier: string;
}

/** How a file loads the subject and runs its tests through the support file. */
export interface Isolation {
  /** The specifier of the support file. */
  readonly support: string;
  /** Specifiers of what is loaded before the subject. */
  readonly setup: readonly string[];
  /** An `import` statement would run before the world is in place, so one of these takes its place. */
  readonly loader: Loader;
}

/** Whether a file with these tests needs the support file. */
export function needsIsolation(tests: readonly Calls[], { modules }: Style): boolean {
  const replaces = ({ sequence }: Calls) => placesDoubles(sequence);
  if (tests.some((test) => setsVariables(test.sequence) || replaces(test))) return true;
  return tests.flatMap(exportsUsed).some(({ of }) => modules.get(of.module)?.reachesOutside);
}
