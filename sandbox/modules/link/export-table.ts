import type { ImportKind, Links, Reference } from '../../module-protocol.js';
import type { Dependency, Source } from './catalogue.js';

/** Where an exported name leads, once re-exports are followed. */
export type Origin =
  | { readonly source: Source; readonly local: number; readonly reassigned: boolean }
  /** A namespace, or a name that is known only once its module has run. `interop` honours `__esModule`. */
  | { readonly dependency: Dependency; readonly name: string | null; readonly interop: boolean };

export interface ExportTable {
  readonly names: ReadonlyMap<string, Origin>;
  /** The modules behind `export *` that are not ES modules. */
  readonly opaque: readonly Dependency[];
}

export function linksOf(dependency: Dependency): Links | undefined {
  if (typeof dependency === 'string') return undefined;
  const { body } = dependency.definition;
  return body.format === 'module' ? body.links : undefined;
}

/** Works out once, for all loads, what each import and export of an ES module refers to. */
export function createExportTables(find: (importer: Source, specifier: string, kind: ImportKind) => Dependency) {
  const tables = new Map<Source, ExportTable>();
  const declarations = new Map<Source, Map<string, Origin | Reference>>();

  function requested(source: Source, request: number): Dependency {
    const links = linksOf(source)!;
    return find(source, links.requests[request]!, links.kind);
  }

  function declared(source: Source) {
    if (!declarations.has(source)) {
      const { locals, reexports } = linksOf(source)!;
      const own = locals.map(({ name, reassigned }, local) => [name, { source, local, reassigned }] as const);
      declarations.set(source, new Map<string, Origin | Reference>([...own, ...reexports]));
    }
    return declarations.get(source)!;
  }

  /** For each name, the module that declares it: `source`, or one that it reaches by `export *`. */
  const reaches = new Map<Source, { owners: Map<string, Source>; opaque: Dependency[] }>();
  function reach(source: Source) {
    if (reaches.has(source)) return reaches.get(source)!;
    const owners = new Map<string, Source>();
    const opaque: Dependency[] = [];
    const modules = new Set([source]);
    for (const module of modules) {
      for (const name of declared(module).keys()) {
        if (!owners.has(name) && (module === source || name !== 'default')) owners.set(name, module);
      }
      for (const star of linksOf(module)!.stars) {
        const dependency = requested(module, star);
        if (linksOf(dependency)) modules.add(dependency as Source);
        else opaque.push(dependency);
      }
    }
    reaches.set(source, { owners, opaque });
    return { owners, opaque };
  }

  function exported(source: Source, name: string, seen: readonly Reference[]): Origin | undefined {
    const { owners, opaque } = reach(source);
    const owner = owners.get(name);
    if (!owner) return opaque.length > 0 ? { dependency: source, name, interop: false } : undefined;
    const entry = declared(owner).get(name)!;
    if (!('length' in entry)) return entry;
    return seen.includes(entry) ? undefined : follow(owner, entry, [...seen, entry]);
  }

  /** Undefined if the other module has no such export. */
  function follow(importer: Source, [request, name]: Reference, seen: readonly Reference[] = []): Origin | undefined {
    const dependency = requested(importer, request);
    if (name !== null && linksOf(dependency)) return exported(dependency as Source, name, seen);
    return { dependency, name, interop: linksOf(importer)!.kind === 'require' };
  }

  function tableOf(source: Source): ExportTable {
    if (!tables.has(source)) {
      const { owners, opaque } = reach(source);
      const names = new Map<string, Origin>();
      for (const name of [...owners.keys()].sort()) {
        const origin = exported(source, name, []);
        if (origin) names.set(name, origin);
      }
      tables.set(source, { names, opaque });
    }
    return tables.get(source)!;
  }

  return { follow, tableOf };
}
