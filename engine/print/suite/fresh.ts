import { type Calls, exportsUsed } from '../../code/exports.js';
import { printString } from '../../code/literals.js';
import { bindExports, entryOf } from './bindings.js';
import type { FileScope, TestScope } from './file-scope.js';
import { type Imports, printPatterns } from './imports.js';
import type { Style } from './style.js';

/** How a test gets its own copy of the modules: from Node's cache, from the runner by `require` or `import()`, or under a new URL. */
type Way = 'cache' | 'require' | 'import' | 'url';

export function wayToFreshModules(test: Calls, style: Style): Way | undefined {
  const formats = exportsUsed(test).map(({ of }) => entryOf(style, of.module).format);
  const all = (format: string): boolean => formats.every((other) => other === format);
  const own = style.dialect.reloads?.(all('module') ? 'module' : all('commonjs') ? 'commonjs' : 'mixed', style);
  if (own) return own === 'never' ? undefined : own;
  if (style.typescript ? style.runsAsCommonJs : all('commonjs')) return 'cache';
  // Each address gives another copy, so two modules would not share what they both import.
  const entries = new Set(exportsUsed(test).map(({ of }) => entryOf(style, of.module)));
  const isOne = [...entries].filter(({ alone }) => !alone).length <= 1;
  return (style.typescript || all('module')) && isOne && style.format === 'module' ? 'url' : undefined;
}

/** Whether a test can be written in this style at all. */
export function isPrintable(test: Calls, style: Style): boolean {
  if (!exportsUsed(test).every(({ of }) => style.modules.has(of.module))) return false;
  return test.isolation !== 'fresh' || wayToFreshModules(test, style) !== undefined;
}

export interface Opening {
  readonly scope: TestScope;
  readonly lines: readonly string[];
  readonly awaits: boolean;
}

/** The scope of a test that loads the subject itself, and the lines that do so. Without a way, it shares the modules. */
export function openWithModules(test: Calls, file: FileScope, way: Way | undefined): Opening {
  const imports: Imports = new Map();
  const style: Style = { ...file.style, format: 'commonjs', isolation: undefined };
  const isTaken = (name: string): boolean => file.isDeclared(name) && !isSubjectImport(file, name);
  const scope = file.open({ imports, exported: bindExports(exportsUsed(test), style, imports, isTaken) });
  const load = (specifier: string): string => {
    const from = printString(specifier);
    const type = style.typescript ? ` as typeof import(${from})` : '';
    if (way === 'cache' && style.typescript) return `module.require(${from})${type}`;
    if (way !== 'url') return `${way === 'import' ? 'await import' : 'require'}(${from})`;
    const isAlone = [...style.modules.values()].some((module) => module.specifier === specifier && module.alone);
    const copy = `await ${file.dialect.importFresh?.(from) ?? scope.helper(isAlone ? 'importFresh' : 'importAllFresh', from)}`;
    return type ? `(${copy})${type}` : copy;
  };
  const loads = [...imports].flatMap(([specifier, names]) =>
    (names.size > 0 ? printPatterns(names) : ['']).map((pattern) => ({
      pattern,
      load: load(specifier),
    })),
  );
  const bind = (pattern: string, value: string): string => `${pattern && `const ${pattern} = `}${value};`;
  if (way !== 'cache' || loads.length === 0) {
    const reset = way === 'require' || way === 'import' ? [file.dialect.resetModules!(scope)] : [];
    const lines = [...reset, ...loads.map(({ pattern, load }) => bind(pattern, load))];
    return { scope, lines, awaits: way === 'import' || way === 'url' };
  }
  const together = (parts: string[]): string => (parts.length === 1 ? parts[0]! : `[${parts.join(', ')}]`);
  const copy = scope.helper('loadFresh', `() => ${together(loads.map(({ load }) => load))}`);
  return { scope, lines: [bind(together(loads.map(({ pattern }) => pattern)), copy)], awaits: false };
}

/** A private copy takes the name of the shared one, which hides that from the test. */
function isSubjectImport({ style, imports }: FileScope, name: string): boolean {
  return [...style.modules.values()].some(({ specifier }) =>
    [...(imports.get(specifier)?.values() ?? [])].includes(name),
  );
}
