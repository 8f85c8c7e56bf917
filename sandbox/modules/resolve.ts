import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import enhanced, { type Resolver } from 'enhanced-resolve';
import { isAsset } from '../compile/assets.js';
import { isTypeScript } from '../compile/format.js';
import type { ImportKind, Resolution } from '../module-protocol.js';
import { ancestors, isFile, readText, relativePath, TYPESCRIPT } from '../paths.js';
import type { Secrets } from '../secrets/secrets.js';
import type { Tsconfig } from './tsconfigs.js';
import { isVisible } from './visible.js';

export type Resolve = (from: string, specifier: string, kind: ImportKind) => Resolution;

const JAVASCRIPT = ['.js', '.json', '.node', '.jsx', '.mjs', '.cjs'];
const SOURCES = { '.js': ['.ts', '.tsx'], '.jsx': ['.tsx'], '.mjs': ['.mts'], '.cjs': ['.cts'] };

/** Node honours the `module-sync` condition where it can require an ES module. */
const LOADS_MODULES_AT_ONCE = Boolean(Reflect.get(process.features, 'require_module'));

const isPath = (specifier: string) => /^\.\.?($|[\\/])/.test(specifier) || path.isAbsolute(specifier);

/** Node's resolution, and TypeScript's for a TypeScript file. Returns the real path of a file, if there is one. */
function createFileFinder(): (from: string, specifier: string, kind: ImportKind) => string | undefined {
  // Its own reader of package.json chokes on a byte-order mark.
  const files = Object.assign(Object.create(fs), { readJsonSync: (file: string) => JSON.parse(readText(file)) });
  const fileSystem = new enhanced.CachedInputFileSystem(files, Number.POSITIVE_INFINITY);
  const resolvers = new Map<string, Resolver>();

  function resolverFor(kind: ImportKind, typed: boolean): Resolver {
    const key = `${kind} ${typed}`;
    const extensionAlias = Object.fromEntries(
      Object.entries(SOURCES).map(([built, sources]) => [built, typed ? [...sources, built] : [built, ...sources]]),
    );
    if (!resolvers.has(key)) {
      const resolver = enhanced.ResolverFactory.createResolver({
        fileSystem,
        useSyncFileSystemCalls: true,
        conditionNames: ['node', kind, ...(LOADS_MODULES_AT_ONCE ? ['module-sync'] : [])],
        extensions: typed ? [...TYPESCRIPT, ...JAVASCRIPT] : [...JAVASCRIPT, ...TYPESCRIPT],
        extensionAlias,
      });
      resolvers.set(key, resolver);
    }
    return resolvers.get(key)!;
  }

  return (from, specifier, kind) => {
    // A dependency's TypeScript source is not preferred to the build beside it.
    const typed = isTypeScript(from) && isPath(specifier);
    // Most specifiers name a file outright. This is several times quicker, and takes no `?` for a query.
    const named = path.resolve(path.dirname(from), specifier);
    if (!typed && isPath(specifier) && !specifier.endsWith('/') && isFile(named)) return fs.realpathSync.native(named);
    let found: string | undefined;
    const escaped = specifier.replace(/(?!^)#/g, '\0#');
    resolverFor(kind, typed).resolve({}, path.dirname(from), escaped, {}, (_error, _text, request) => {
      found = request?.path || undefined;
    });
    return found;
  };
}

/** Resolves as the project's own tools would. What the subject may not see is reported as absent. */
export function createResolver(
  root: string,
  aliases: Readonly<Record<string, string>>,
  tsconfigOf: (file: string) => Tsconfig,
  isOwn: (file: string) => boolean,
  secrets?: Secrets,
): Resolve {
  const find = createFileFinder();
  const prefixes = Object.keys(aliases).sort((a, b) => b.length - a.length);

  function aliased(specifier: string): string[] {
    const prefix = prefixes.find(
      (name) => specifier === name || specifier.startsWith(name.endsWith('/') ? name : `${name}/`),
    );
    return prefix === undefined ? [] : [path.join(aliases[prefix]!, specifier.slice(prefix.length))];
  }

  function search(from: string, specifier: string, kind: ImportKind): string | undefined {
    if (specifier.startsWith('file:')) return find(from, fileURLToPath(specifier), kind);
    const bare = !isPath(specifier);
    const mapped = bare ? [...(isOwn(from) ? aliased(specifier) : []), ...tsconfigOf(from).candidates(specifier)] : [];
    for (const candidate of [...mapped, specifier]) {
      const file = find(from, candidate, kind);
      if (file) return file;
    }
    // A runner that compiles the package's files can import what is published only as an ES module.
    return kind === 'require' && bare && isTypeScript(from) ? find(from, specifier, 'import') : undefined;
  }

  return (from, specifier, kind) => {
    if (isBuiltin(specifier) || specifier.startsWith('node:')) return { builtin: specifier.replace(/^node:/, '') };
    let file: string | undefined;
    try {
      file = search(from, specifier, kind);
    } catch {
      // Not a path at all.
    }
    if (file && (isVisible(root, file) || (file.endsWith('.json') && secrets?.isLocal(file)))) {
      if (!isAsset(file)) secrets?.noteImport(file, specifier);
      return { file };
    }
    if (!file && isOwn(from) && isPath(specifier)) {
      const place = path.resolve(path.dirname(from), specifier);
      for (const end of /\.([cm]?[jt]s|json)$/.test(place) ? [''] : ['.js', '.json', '.ts'])
        secrets?.noteAbsent(place + end);
    }
    const importer = relativePath(root, from);
    if (specifier.endsWith('.node')) {
      return { problem: { cause: 'native', message: `${importer} needs the native add-on '${specifier}'` } };
    }
    const [name] = /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(specifier) ?? [];
    const isThere =
      name && ancestors(from).some((above) => isFile(path.join(above, 'node_modules', name, 'package.json')));
    const detail = isThere ? `: ${name} is installed, but offers no such file to \`${kind}\`` : '';
    return {
      problem: { cause: 'missing', message: `Cannot find module '${specifier}' imported by ${importer}${detail}` },
    };
  };
}
