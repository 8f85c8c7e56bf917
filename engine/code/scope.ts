import type { ExportPath } from '../model/operation.js';
import { printMember } from './literals.js';
import { camelCase, freeName, moduleName } from './names.js';

/** What printed code can name. Asking for a name is what gets it imported or defined. */
export interface Scope {
  readonly typescript: boolean;
  /** No linter will see the code, so it does without the helpers that are only for them. */
  readonly isShownOnly?: true;
  exported(of: ExportPath): string;
  /** An export of a built-in module or a framework; without `name`, the module itself. */
  imported(specifier: string, name?: string): string;
  /** A call of a helper. */
  helper(name: string, ...args: string[]): string;
  /** The framework's object for the running test. */
  context(): string;
  isTaken(name: string): boolean;
  /** The name of the support file's exports. */
  world(): string;
  /** Whether the project's own tests may import this package. */
  hasPackage(name: string): boolean;
  /** How the support file finds a script of the subject's. */
  script(module: string): { readonly specifier: string; readonly format: 'commonjs' | 'module' };
  /** Whether the code runs inside the support file's world. */
  readonly isIsolated: boolean;
}

/** For code that is only shown: it names things without importing them. */
export function plainScope(mainName: (module: string) => string | undefined = () => undefined): Scope {
  return {
    typescript: false,
    isShownOnly: true,
    exported({ module, path }) {
      const [first, ...rest] = path;
      const named = typeof first === 'string' && freeName([first], () => false) === first;
      const main = mainName(module);
      if (named && !main) return first + rest.map(printMember).join('');
      const holder = freeName([main ?? camelCase(moduleName(module)), 'subject'], () => false);
      return holder + (first === 'default' ? rest : path).map(printMember).join('');
    },
    imported: (specifier, name) => name ?? specifier.replace('node:', ''),
    helper: (name, ...args) => `${name}(${args.join(', ')})`,
    context: () => 't',
    isTaken: () => false,
    world: () => 'world',
    hasPackage: () => false,
    script: (specifier) => ({ specifier, format: 'commonjs' }),
    isIsolated: true,
  };
}
