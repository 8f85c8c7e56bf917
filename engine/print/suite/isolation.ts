import { printString } from '../code/literals.js';
import { JEST_GLOBALS } from '../frameworks/jest.js';
import { type FileScope, UNGUARDED, WORLD } from './file-scope.js';
import { printBindings, printImport, WHOLE } from './imports.js';

const SUPPORT_TYPE = '{ load<T>(importing: () => T): T; guard<T>(it: T): T }';

/** The statement that imports the support file. */
export function printSupportImport(file: FileScope): string[] {
  const { isolation, format, typescript, framework } = file.style;
  const names = new Map([[WHOLE, WORLD]]);
  if (framework !== 'jest' || !typescript) return printImport(isolation!.support, names, format);
  // Jest would take a declaration file for a test file. The import makes this file a module, whatever else it imports.
  const from = printString(isolation!.support);
  const api = file.open().imported(JEST_GLOBALS, 'jest');
  return [`import ${from};`, ...printBindings(names, `${api}.requireActual<${SUPPORT_TYPE}>(${from})`)];
}

/** The statements that load a module inside the world, and bind `names`. */
export function printLoad(file: FileScope, specifier: string, names: ReadonlyMap<string, string>): string[] {
  const { style, dialect } = file;
  const { loader } = style.isolation!;
  const from = printString(specifier);
  if (loader === 'import') {
    const parent = dialect.sharesProcess ? ', import.meta.url' : '';
    return printBindings(names, `await ${WORLD}.load(() => import(${from})${parent})`);
  }
  if (loader === 'jest.requireActual') file.open().imported(JEST_GLOBALS, 'jest');
  const type = style.typescript && names.size > 0 ? `<typeof import(${from})>` : '';
  return printBindings(names, `${WORLD}.load${type}(() => ${loader}(${from}))`);
}

/** What comes before the subject loads: each test is guarded, and what set-up files have loaded is forgotten. */
export function printGuard(file: FileScope): string[] {
  const { style, dialect } = file;
  const guard =
    dialect.guard?.(file.open(), `${WORLD}.guard`) ??
    `const it = ${WORLD}.guard(${style.globals ? 'globalThis.it' : UNGUARDED});`;
  // Under jest the support file does this itself.
  const reset = style.framework === 'jest' ? undefined : dialect.resetModules?.(file.open());
  return reset ? [guard, reset] : [guard];
}
