import type { Dialect } from '../dialects/dialect.js';
import { nodeDialect } from '../dialects/node.js';
import type { TestCase } from '../model/test-case.js';
import { markOf } from './drives.js';
import { layOut } from './suite/body.js';
import { FileScope } from './suite/file-scope.js';
import { openWithModules, wayToFreshModules } from './suite/fresh.js';
import { printPreamble } from './suite/preamble.js';
import type { Style } from './suite/style.js';

/** Tests in a form that says which of their assertions fail. */
export interface CheckingForm {
  /** CommonJS statements that all the tests need. */
  readonly preamble: string;
  /**
   * Async functions of an object with the `after` and `mock` of node:test, and four more: `failed(index)` for
   * an assertion, `resetModules()`, `importFresh(file)` and `loadScript(file)`.
   */
  readonly tests: readonly string[];
}

const checking: Dialect = {
  ...nodeDialect,
  resetModules: () => 't.resetModules();',
  loadScript: (scope) => `() => ${scope.context()}.loadScript(script)`,
  importFresh: (specifier) => `t.importFresh(${specifier})`,
};

/**
 * The statements and assertions of the written tests. Each loads the modules that it uses, so that one which cannot
 * load fails no others. `throughCache` says that `require` is Node's own.
 */
export function printCheckingForm(
  tests: readonly TestCase[],
  subject: Pick<Style, 'modules' | 'installed' | 'packages'>,
  throughCache: boolean,
): CheckingForm {
  const style: Style = { dialect: checking, typescript: false, format: 'commonjs', ...subject };
  const file = new FileScope(style, []);
  const printed = tests.map((test) => {
    const natively = wayToFreshModules(test, { ...style, format: 'module' });
    const way = test.isolation !== 'fresh' ? undefined : throughCache ? natively : 'require';
    const { arrange, checks } = layOut(test, openWithModules(test, file, way), checking, {});
    const guarded = checks.map(({ code, assertion }) =>
      assertion === undefined ? code : `try { ${code} } catch { t.failed(${assertion}); }`,
    );
    return [`async (t) => {${markOf(test.sequence)}`, ...arrange, ...guarded, '}'].join('\n');
  });
  return { preamble: printPreamble(file).join('\n'), tests: printed };
}
