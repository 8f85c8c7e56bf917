import type { Scope } from '../code/scope.js';
import type { Thrown } from '../model/test-case.js';

/** How one framework says things. Arguments are code, and so are results: statements, but for `record` and `calls`. */
export interface Dialect extends Assertions, Clock {
  /** The function that opens a group or a test, and whether its callback must always be async. */
  group(scope: Scope): string;
  test(scope: Scope): string;
  readonly alwaysAsync?: true;
  /** It has no groups, so a title opens with its operation. `guard` then declares an `it`, which guarded tests use. */
  readonly flat?: true;
  /** The statement that ends each test. */
  readonly closing?: string;
  /** The module and the type of `scope.context()`. */
  readonly contextType?: readonly [specifier: string, name: string];
  /** Runs `action`, a function, when the test has ended. */
  cleanUp(scope: Scope, action: string): string;
  /** The hook that runs after each test, for the `cleanUp` helper. */
  afterEach?(scope: Scope): string;
  record(scope: Scope, callback: string): string;
  calls(scope: Scope, callback: string): string;
  /** The object with `fn` and `spyOn`, in a runner that has those. */
  mocks?(scope: Scope): string;
  /** Its `throws` knows only the built-in classes of errors. */
  readonly builtInErrorsOnly?: true;
  /** Makes the runner's own loader evaluate modules again. */
  resetModules?(scope: Scope): string;
  /** A function that has its own loader evaluate the ES module `script` again. */
  loadScript?(scope: Scope): string;
  /** Takes the place of the `importFresh` helper. */
  importFresh?(specifier: string): string;
  /** The name under which a file imports one of the framework's exports, or the module itself, where that is another. */
  localName?(specifier: string, name: string | undefined, format: 'commonjs' | 'module'): string | undefined;
  /** The module of its functions, which a file may have as globals. */
  readonly globalsFrom?: string;
  /** How its own loader gives a test new copies of modules of these formats; `never` if nothing can. */
  reloads?(
    all: 'commonjs' | 'module' | 'mixed',
    file: { format: string; installed?: boolean },
  ): 'require' | 'import' | 'never' | undefined;
  /** A function that requires a module in a file which imports, and takes its type. The support file gets no typings then. */
  require?(scope: Scope): string;
  /** The global `setImmediate` may be missing, as in its jsdom, or fake. */
  readonly lacksImmediates?: true;
  /** It gives tests a copy of `process`. */
  readonly copiesProcess?: true;
  /** It loads all test files into one process, with one cache of modules. */
  readonly sharesProcess?: true;
  /** Passes what declares tests through the function `guard`, for a framework that has no `it`. */
  guard?(scope: Scope, guard: string): string;
}

export interface Assertions {
  same(scope: Scope, actual: string, expected: string): string;
  distinct(scope: Scope, actual: string, other: string): string;
  equal(scope: Scope, actual: string, expected: string): string;
  instance(scope: Scope, actual: string, type: string): string;
  close(scope: Scope, actual: string, expected: number): string;
  /** That a text matches a regular expression, where the framework has a word for that. */
  matches?(scope: Scope, actual: string, pattern: string): string;
  /** That the function `action` throws, or that the promise `action` rejects with, such an error. */
  throws(scope: Scope, action: string, error: ErrorPattern, rejects: boolean): string;
  /** The code by which `throws` knows such an error. A variable that holds it can stand as a pattern's `type`. */
  matcher(scope: Scope, error: ErrorPattern): string;
  /** Its `throws` takes a function that checks the error. */
  readonly validates?: true;
  /** That `condition` holds. */
  ok(scope: Scope, condition: string, message: string): string;
}

/** Either the class of an error, or properties that it has. */
export type ErrorPattern = { readonly type: string } | Pick<Thrown, 'name' | 'message' | 'code' | 'fields'>;

export interface Clock {
  /** Fakes `Date`, timeouts and intervals until the test ends, and leaves immediates real. */
  fakeClock(scope: Scope, now: string): string[];
  tick(scope: Scope, milliseconds: string): string;
}
