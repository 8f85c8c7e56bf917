import { printKey, printString } from '../../code/literals.js';

/** Stands for the module itself: what `require` gives, or the namespace of an ES module. */
export const WHOLE = '*';

/** For each specifier, the local name of each export that is imported from it. A type's key opens with `type `. */
export type Imports = Map<string, Map<string, string>>;

/** A function that gives a module. `own` is the framework's. */
export type Loader = 'require' | 'import' | 'module.require' | 'own';

export function addImport(imports: Imports, specifier: string, name: string, local: string): string {
  imports.set(specifier, (imports.get(specifier) ?? new Map<string, string>()).set(name, local));
  return local;
}

/** Ordering by code unit, with case aside, which is the same in every locale. */
export function compareText(a: string, b: string): number {
  const [left, right] = a.toLowerCase() === b.toLowerCase() ? [a, b] : [a.toLowerCase(), b.toLowerCase()];
  return left < right ? -1 : Number(left > right);
}

const bare = (name: string): string => name.replace(/^type /, '');

function sorted(names: ReadonlyMap<string, string>, ...except: string[]): [string, string][] {
  return [...names].filter(([name]) => !except.includes(name)).sort(([a], [b]) => compareText(bare(a), bare(b)));
}

/** What stands left of the `=` for each way in which a module is taken apart. */
export function printPatterns(names: ReadonlyMap<string, string>): string[] {
  const parts = sorted(names, WHOLE).map(([name, local]) => (name === local ? name : `${printKey(name)}: ${local}`));
  return [names.get(WHOLE) ?? '', parts.length > 0 ? `{ ${parts.join(', ')} }` : ''].filter(Boolean);
}

/** The statements that bind `names` to parts of the module which the code `value` gives. */
export function printBindings(names: ReadonlyMap<string, string>, value: string): string[] {
  return names.size === 0 ? [`${value};`] : printPatterns(names).map((pattern) => `const ${pattern} = ${value};`);
}

export function printImport(
  specifier: string,
  names: ReadonlyMap<string, string>,
  format: 'commonjs' | 'module',
): string[] {
  const from = printString(specifier);
  if (format === 'commonjs') return printBindings(names, `require(${from})`);
  if (names.size === 0) return [`import ${from};`];
  const parts = sorted(names, WHOLE, 'default').map(([name, local]) =>
    bare(name) === local ? name : `${name} as ${local}`,
  );
  const clause = [names.get('default'), parts.length > 0 && `{ ${parts.join(', ')} }`].filter(Boolean).join(', ');
  const clauses = [names.has(WHOLE) && `* as ${names.get(WHOLE)}`, clause].filter(Boolean);
  return clauses.map((text) => `import ${text} from ${from};`);
}
