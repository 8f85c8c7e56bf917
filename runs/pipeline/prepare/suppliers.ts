import path from 'node:path';
import type { EntryModule } from '../../../engine/model/entry.js';
import type { Facts } from '../../../engine/model/facts.js';
import { declaredFormat, isTypeScript } from '../../../sandbox/compile/format.js';
import { createModuleCache } from '../../../sandbox/modules/module-cache.js';
import { entryFor } from '../../project/entries/entry.js';
import type { Prepared } from '../../search/prepared.js';

/** The dependencies that Detective may build inputs from, if the package asks for an instance of a class that is not its own. */
export function suppliersOf({ project, facts }: Pick<Prepared, 'project' | 'facts'>): EntryModule[] {
  const { root, tsconfig, aliases, entries } = project;
  if (!asksForForeignClass(facts)) return [];
  const cache = createModuleCache(root, tsconfig, aliases);
  const main = path.join(root, entries[0]!.module);
  // A dependency may have a build for each kind of import, and only the classes of the package's own build will do.
  const kind = declaredFormat(main) === 'module' ? 'import' : 'require';
  return facts.platform.flatMap((used) => {
    const [, specifier] = /^dependency:(.+)/.exec(used) ?? [];
    const resolution = specifier && cache.resolve(main, specifier, kind);
    if (!resolution || !('file' in resolution) || cache.isOwn(resolution.file)) return [];
    return { ...entryFor(root, resolution.file, specifier), supplier: { specifier, kind } };
  });
}

/** The TypeScript files that declare enums which a test may have to name, and that are no entries. */
export function enumSuppliersOf({
  project: { root, entries, tests },
  facts,
}: Pick<Prepared, 'project' | 'facts'>): EntryModule[] {
  const files = tests.language === 'typescript' && !tests.specifiers ? (facts.enumFiles ?? []) : [];
  return files
    .filter((file) => isTypeScript(file) && !entries.some(({ module }) => module === file))
    .map((file) => ({ ...entryFor(root, path.join(root, file)), supplier: { kind: 'import' } }));
}

function asksForForeignClass({ functions, declarations, types }: Facts): boolean {
  const own = new Set(functions.map(({ name }) => name));
  const holdsForeign = (data: unknown): boolean => {
    if (typeof data !== 'object' || data === null) return false;
    if ('kind' in data && data.kind === 'instance' && 'name' in data)
      return !own.has((data.name as string).split(' ')[0]!);
    return Object.values(data).some(holdsForeign);
  };
  const signatures = [...functions, ...declarations.flatMap(({ overloads }) => overloads)];
  return holdsForeign(types) || signatures.some(({ parameters }) => holdsForeign(parameters));
}
