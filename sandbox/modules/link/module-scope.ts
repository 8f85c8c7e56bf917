import type { ImportKind } from '../../module-protocol.js';
import type { Catalogue, Dependency, Source } from './catalogue.js';
import { linksOf } from './export-table.js';
import type { LinkerHost } from './host.js';
import type { Instance, Reader } from './instance.js';

export interface Loader {
  readonly catalogue: Catalogue;
  require(importer: Source, specifier: string, dependency: Dependency): unknown;
  import(importer: Source, specifier: unknown, kind: ImportKind): Promise<unknown>;
}

/** Stands for the test file, so that `require.main === module` and `!module.parent` are false, as they will be. */
const MAIN = { id: '.', filename: 'test.js', exports: {}, paths: [], children: [] };

/** What a module's code finds around it: `require`, the rest of `module`, `import()` and `import.meta`. */
export function createModuleScope(loader: Loader, instance: Instance) {
  const { source } = instance;
  const { file, folder } = source.definition;
  const require = createRequire(loader, source, file);
  Object.assign(instance.module, {
    id: file,
    filename: file,
    path: folder,
    parent: instance.isMain ? null : MAIN,
    children: [],
    paths: [],
    require,
  });
  if (instance.isMain) Object.assign(require, { main: instance.module });
  let meta: object | undefined;
  let liveMeta: object | undefined;
  const hooks = {
    link(readers: readonly Reader[], bind: Instance['bind'], anonymousDefault?: object): void {
      if (anonymousDefault) Object.defineProperty(anonymousDefault, 'name', { value: 'default' });
      instance.readers = readers;
      instance.bind = bind;
    },
    import: (specifier: unknown) => loader.import(source, specifier, linksOf(source)?.kind ?? 'import'),
    meta: (): object => (meta ??= importMeta(loader, source)),
    liveMeta: (): object => (liveMeta ??= source.definition.own ? { env: viteEnvironment() } : hooks.meta()),
  };
  return { hooks, require };
}

function createRequire({ catalogue, require }: Loader, importer: Source, from: string) {
  const find = (specifier: unknown) => catalogue.dependency(importer, String(specifier), 'require', from);
  function resolve(specifier: unknown): string {
    const dependency = find(specifier);
    return typeof dependency === 'string' ? String(specifier) : dependency.definition.file;
  }
  return Object.assign((specifier: unknown) => require(importer, String(specifier), find(specifier)), {
    resolve,
    main: MAIN,
    cache: {},
    extensions: {},
  });
}

function importMeta({ catalogue }: Loader, source: Source): object {
  const { url, file, folder, own } = source.definition;
  function resolve(specifier: unknown): string {
    const dependency = catalogue.dependency(source, String(specifier), 'import');
    return typeof dependency === 'string' ? `node:${dependency}` : dependency.definition.url;
  }
  const meta = { url, filename: file, dirname: folder, resolve };
  if (!own) return meta;
  // Vite's, which it gives to a project's own files only.
  return { ...meta, env: { ...viteEnvironment() } };
}

/** As under vitest, it shows what a test sets in `process.env` after the module has loaded. */
function viteEnvironment(): object {
  const live = (globalThis as { process?: { env?: Record<string, unknown> } }).process?.env ?? {};
  const defaults: Record<string, string> = { MODE: 'test', BASE_URL: '/' };
  const flags = { DEV: true, PROD: false, SSR: true };
  // Names that are not set yet are found through the prototype, as vm2 has no `Proxy`.
  const env = Object.create(live, Object.getOwnPropertyDescriptors(flags));
  for (const name of [...Object.keys(defaults), ...Object.keys(live)].filter((name) => !(name in flags))) {
    const get = () => live[name] ?? defaults[name];
    const set = (value: unknown) => Reflect.set(live, name, value);
    Object.defineProperty(env, name, { get, set, enumerable: true, configurable: true });
  }
  return env;
}

/** The built-in `module`, with a `createRequire` that loads through the linker. */
export function withCreateRequire(host: LinkerHost, loader: Loader, running: () => Source): object {
  let original: unknown;
  try {
    original = host.builtin('module');
  } catch {
    // A realm need not offer the rest of it.
  }
  function Module(this: object, id = '') {
    Object.assign(this, { id, exports: {}, paths: [] });
  }
  // Packages load a patched text of a dependency in this way.
  Module.prototype._compile = function (this: { exports: unknown }, code: string, file: string): unknown {
    const wrapper = host.evaluate(`(function (exports, require, module, __filename, __dirname) {${code}\n})`, file);
    const around = [createRequire(loader, running(), file), this, file, file.replace(/[\\/][^\\/]*$/, '')];
    return Reflect.apply(wrapper as () => unknown, this.exports, [this.exports, ...around]);
  };
  const module = Object.assign(Module, original, {
    createRequire: (from: unknown) => createRequire(loader, running(), String(from)),
    // The package `resolve-from` resolves in this way. The parent's file says all that its paths would.
    _nodeModulePaths: () => [],
    _resolveFilename: (specifier: string, parent: { filename: string }) =>
      createRequire(loader, running(), parent.filename).resolve(specifier),
  });
  return Object.assign(module, { Module: module });
}
