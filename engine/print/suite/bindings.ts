import type { ExportUse } from '../../code/exports.js';
import { isIdentifierName, printMember } from '../../code/literals.js';
import { camelCase, capitalised, freeName } from '../../code/names.js';
import type { ExportPath } from '../../model/operation.js';
import { addImport, type Imports, WHOLE } from './imports.js';
import type { ImportedModule, Style } from './style.js';

/** Gives the subject's exports their local names, as a user of the package would import them. */
export function bindExports(
  uses: readonly ExportUse[],
  style: Style,
  imports: Imports,
  isTaken: (name: string) => boolean,
): (of: ExportPath) => string {
  const taken = (name: string): boolean =>
    isTaken(name) || [...imports.values()].some((names) => [...names.values()].includes(name));

  for (const module of new Set(uses.map(({ of }) => of.module))) {
    const entry = entryOf(style, module);
    const own = uses.filter(({ of, as }) => of.module === module && as !== 'loaded' && as !== 'run');
    const isLoaded = uses.some(({ of, as }) => of.module === module && as === 'loaded');
    if (isLoaded && !imports.has(entry.specifier)) imports.set(entry.specifier, new Map());
    if (own.length === 0) continue;
    const whole = wholeKey(entry, style);
    const bind = (name: string, ...wishes: string[]): void => {
      if (!imports.get(entry.specifier)?.has(name)) addImport(imports, entry.specifier, name, freeName(wishes, taken));
    };
    const prefix = camelCase(entry.name);
    if (imports.get(entry.specifier)?.has(whole) || !own.every((use) => standsAlone(use, entry, style))) {
      const namespace = entry.format === 'module' || own.some(({ of }) => of.path[0] === 'default');
      bind(whole, namespace ? prefix : entry.name, `${prefix}Module`, 'subject');
      continue;
    }
    for (const name of own.map(({ of }) => of.path[0] as string)) {
      const alias = (/^[A-Z]/.test(name) ? capitalised(prefix) : prefix) + capitalised(name);
      bind(name, ...(name === 'default' ? [entry.name, `${entry.name}Default`] : [name, alias]), 'subject');
    }
  }

  return ({ module, path }) => {
    const entry = entryOf(style, module);
    const names = imports.get(entry.specifier)!;
    const whole = names.get(wholeKey(entry, style));
    if (whole) return whole + path.map(printMember).join('');
    return names.get(path[0] as string) + path.slice(1).map(printMember).join('');
  };
}

export function entryOf(style: Style, module: string): ImportedModule {
  const entry = style.modules.get(module);
  if (!entry) throw new Error(`A test uses ${module}, which is not among the modules to import.`);
  return entry;
}

const isImported = ({ isolation, format }: Style): boolean =>
  isolation ? isolation.loader === 'import' : format === 'module';

/** An ES module that imports a CommonJS one gets `module.exports` as the default export. */
function wholeKey(entry: ImportedModule, style: Style): string {
  return isImported(style) && entry.format === 'commonjs' ? 'default' : WHOLE;
}

/** Whether the export can be imported by name: it needs no `this`, and is not a setting of its module. */
function standsAlone({ of, as }: ExportUse, entry: ImportedModule, style: Style): boolean {
  const [name] = of.path;
  if (typeof name !== 'string' || !isIdentifierName(name)) return false;
  const direct = of.path.length === 1;
  if (entry.format === 'module') return (isImported(style) && !style.isolation) || !(direct && as === 'live');
  if (isImported(style)) return false;
  return name === 'default' ? !(direct && as === 'live') : /^[A-Z]/.test(name) && !(direct && as !== 'held');
}
