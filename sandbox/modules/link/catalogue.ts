import type { Definition, ImportKind, Request, Resolution } from '../../module-protocol.js';
import { createExportTables } from './export-table.js';
import { errorFor } from './failure.js';
import type { LinkerHost } from './host.js';
import { ABSENT, type Dependency, type Factory, type Source } from './source.js';

export type { Dependency, Source };

export type Catalogue = ReturnType<typeof createCatalogue>;

// Taken now, as the subject may replace them.
const { parse, stringify } = JSON;

/** Asks the parent for modules, each only once. */
export function createCatalogue(host: LinkerHost) {
  const sources = new Map<string, Source>();
  const resolutions = new Map<string | undefined, Record<ImportKind, Map<string, Resolution>>>();
  const ask = (request: Request): unknown => parse(host.ask(stringify(request)));

  function resolutionsFrom(from: string | undefined) {
    if (!resolutions.has(from)) resolutions.set(from, { import: new Map(), require: new Map() });
    return resolutions.get(from)!;
  }

  /** With no `from`, the specifier is a path relative to the package. */
  function resolve(from: string | undefined, specifier: string, kind: ImportKind): Resolution {
    const known = resolutionsFrom(from)[kind];
    if (!known.has(specifier)) known.set(specifier, ask({ ask: 'resolve', from, specifier, kind }) as Resolution);
    return known.get(specifier)!;
  }

  function source(file: string): Source {
    if (!sources.has(file)) {
      const definition = ask({ ask: 'define', file }) as Definition;
      for (const [kind, specifier, to] of definition.resolved) resolutionsFrom(file)[kind].set(specifier, to);
      sources.set(file, { definition, imported: new Set(), builtins: new Set() });
    }
    return sources.get(file)!;
  }

  /** Throws if there is no such module. */
  function dependency(importer: Source, specifier: string, kind: ImportKind, from = importer.definition.file) {
    if (importer.definition.own && host.imports?.isAbsent(specifier)) return ABSENT;
    const resolution = resolve(from, specifier, kind);
    if ('problem' in resolution) {
      throw errorFor(resolution.problem, kind === 'import' ? 'ERR_MODULE_NOT_FOUND' : undefined);
    }
    if ('builtin' in resolution) {
      importer.builtins.add(resolution.builtin);
      return resolution.builtin;
    }
    const found = source(resolution.file);
    importer.imported.add(found);
    return found;
  }

  function factory(module: Source, code: string): Factory {
    if (module.factory) return module.factory;
    const globals = globalThis as Record<string, unknown>;
    const wrapper = `(function (${['__fossick', ...host.locals].join(', ')}) { return ${code}; })`;
    const bind = host.evaluate(wrapper, module.definition.file) as Factory;
    module.factory = bind(host.runtime, ...host.locals.map((name) => globals[name])) as Factory;
    return module.factory;
  }

  return { resolve, source, dependency, factory, tables: createExportTables(dependency) };
}
