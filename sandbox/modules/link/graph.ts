import type { ImportKind, Links } from '../../module-protocol.js';
import { createBindings } from './bindings.js';
import type { Catalogue, Dependency, Source } from './catalogue.js';
import { linksOf } from './export-table.js';
import { errorFor } from './failure.js';
import type { LinkerHost } from './host.js';
import type { Instance, Reader } from './instance.js';
import { createModuleScope, type Loader, withCreateRequire } from './module-scope.js';
import { ABSENT } from './source.js';

export type Graph = ReturnType<typeof createGraph>;
type Evaluation = { readonly exports: unknown } | { readonly error: unknown; readonly culprit: Source };

const { parse } = JSON;
/** How many modules have begun to run, in all graphs. */
let started = 0;

/** One evaluation of the package's own modules, over the `dependencies` that all evaluations share. */
export function createGraph(host: LinkerHost, catalogue: Catalogue, dependencies: Map<Source, Instance>) {
  const own = new Map<Source, Instance>();
  const registryOf = (source: Source) => (source.definition.own ? own : dependencies);
  const builtins = new Map<string, unknown>([[ABSENT, {}]]);
  /** The module in which each error arose. */
  const culprits = new Map<unknown, Source>();
  const bindings = createBindings({ instanceOf, builtin, tableOf: catalogue.tables.tableOf });
  const loader: Loader = { catalogue, require, import: importLater };
  let running: Source;

  function builtin(name: string): unknown {
    if (!builtins.has(name)) {
      builtins.set(name, name === 'module' ? withCreateRequire(host, loader, () => running) : host.builtin(name));
    }
    return builtins.get(name);
  }

  function instanceOf(source: Source): Instance {
    let instance = registryOf(source).get(source);
    if (!instance) {
      instance = { source, state: 'new', module: { exports: {}, loaded: false } };
      registryOf(source).set(source, instance);
    }
    return instance;
  }

  function fail(instance: Instance, error: unknown): never {
    if (!culprits.has(error)) culprits.set(error, instance.source);
    Object.assign(instance, { state: 'failed', error, pending: undefined });
    // As in Node, a CommonJS module that threw runs again when it is next required.
    if (!linksOf(instance.source)) registryOf(instance.source).delete(instance.source);
    throw error;
  }

  function callFactory(instance: Instance, code: string): unknown {
    const { source, module } = instance;
    const { file, folder } = source.definition;
    const scope = createModuleScope(loader, instance);
    const factory = catalogue.factory(source, code);
    return factory.call(module.exports, scope.hooks, module.exports, scope.require, module, file, folder);
  }

  /** Creates the bindings of an ES module and of all that it imports, so that cycles find hoisted functions. */
  function link(entry: Instance): void {
    const fresh = new Set([entry]);
    let current = entry;
    try {
      for (current of fresh) {
        const { source } = current;
        const { body } = source.definition;
        if (body.format === 'broken') throw errorFor(body.problem);
        if (body.format !== 'module') continue;
        current.requests = body.links.requests.map((request) => catalogue.dependency(source, request, body.links.kind));
        current.unassigned = current.module.exports;
        current.body = (callFactory(current, body.code) as () => Iterator<unknown>)();
        current.body.next();
        for (const request of current.requests) {
          if (typeof request !== 'string' && instanceOf(request).state === 'new') fresh.add(instanceOf(request));
        }
      }
      for (current of fresh) {
        const links = linksOf(current.source);
        if (links) current.bind!(importsOf(current.source, links));
      }
    } catch (error) {
      culprits.set(error, current.source);
      throw error;
    }
    for (const instance of fresh) instance.state = 'linked';
  }

  function importsOf(source: Source, links: Links): Reader[] {
    return links.imports.map((reference) => {
      const origin = catalogue.tables.follow(source, reference);
      const [request, name] = reference;
      const dependency = instanceOf(source).requests![request]!;
      if (origin) return seenBy(source, links.requests[request]!, dependency, bindings.readerOf(origin), name);
      if (!links.strict) return () => undefined;
      const message = `${source.definition.name}: '${links.requests[reference[0]]}' has no export named '${reference[1]}'`;
      throw errorFor({ cause: 'syntax', message });
    });
  }

  function seenBy(
    importer: Source,
    specifier: string,
    dependency: Dependency,
    read: Reader,
    name?: string | null,
  ): Reader {
    return (importer.definition.own && host.imports?.reader(specifier, dependency, name ?? 'default', read)) || read;
  }

  function evaluateFor(importer: Source, specifier: string, dependency: Dependency): Promise<void> | undefined {
    if (!importer.definition.own || !host.imports?.evaluating) return evaluate(dependency);
    return host.imports.evaluating(specifier, dependency, () => evaluate(dependency));
  }

  /** Returns a promise only where a top-level `await` makes it wait. */
  function evaluate(dependency: Dependency): Promise<void> | undefined {
    if (typeof dependency === 'string') return void builtin(dependency);
    const instance = instanceOf(dependency);
    if (instance.state === 'new') link(instance);
    if (instance.state === 'failed') throw instance.error;
    if (instance.state !== 'linked') return instance.pending;
    instance.state = 'running';
    instance.order = ++started;
    try {
      const waits = (instance.requests ?? [])
        .map((request, index) => evaluateFor(dependency, linksOf(dependency)!.requests[index]!, request))
        .filter((wait) => wait !== undefined);
      if (waits.length > 0 || linksOf(dependency)?.waits) {
        instance.pending = finishLater(instance, waits);
        // Its importer may fail before it gets to wait for it.
        instance.pending.catch(() => {});
        return instance.pending;
      }
      execute(instance);
      finish(instance);
      return undefined;
    } catch (error) {
      fail(instance, error);
    }
  }

  function execute(instance: Instance): unknown {
    const { body } = instance.source.definition;
    running = instance.source;
    if ('code' in body) host.running?.(body.code.length);
    if (body.format === 'commonjs') return callFactory(instance, body.code);
    if (body.format === 'json') instance.module.exports = parse(body.code);
    return instance.body?.next();
  }

  function finish(instance: Instance): void {
    instance.state = 'done';
    instance.pending = undefined;
    instance.module.loaded = true;
    if (!instance.source.definition.own) host.loaded?.(instance.module.exports);
  }

  async function finishLater(instance: Instance, waits: readonly Promise<void>[]): Promise<void> {
    try {
      for (const wait of waits) await wait;
      await execute(instance);
      finish(instance);
    } catch (error) {
      fail(instance, error);
    }
  }

  function require(importer: Source, specifier: string, dependency: Dependency): unknown {
    if (evaluateFor(importer, specifier, dependency)) {
      const message = `require() cannot load ${(dependency as Source).definition.name}, which has a top-level await`;
      throw Object.assign(new Error(message), { code: 'ERR_REQUIRE_ASYNC_MODULE' });
    }
    return seenBy(importer, specifier, dependency, () => bindings.required(dependency))();
  }

  async function importLater(importer: Source, specifier: unknown, kind: ImportKind): Promise<unknown> {
    await undefined;
    const dependency = catalogue.dependency(importer, String(specifier), kind);
    await evaluate(dependency);
    return seenBy(importer, String(specifier), dependency, () => bindings.imported(dependency, kind === 'require'))();
  }

  return {
    /** Undefined if the module waits for ever. */
    run(source: Source): Evaluation | undefined {
      const failure = (error: unknown) => ({ error, culprit: culprits.get(error) ?? source });
      try {
        const instance = instanceOf(source);
        if (evaluate(source)) host.settle(() => instance.state !== 'running');
        if (instance.state === 'failed') return failure(instance.error);
        return instance.state === 'done' ? { exports: bindings.exportsOf(source) } : undefined;
      } catch (error) {
        return failure(error);
      }
    },

    /** Evaluates a module to its end. If it fails, `run` says how. */
    settle: (source: Source): Promise<void> => (async () => evaluate(source))().catch(() => {}),

    async runAsMain(source: Source): Promise<void> {
      registryOf(source).delete(source);
      instanceOf(source).isMain = true;
      await evaluate(source);
    },

    /** Returns a function that forgets the modules which have run since. */
    checkpoint(): () => void {
      const mark = started;
      return () => {
        for (const registry of [own, dependencies]) {
          // One that an earlier failure left unfinished may be bound to what is forgotten now.
          for (const [source, { state, order = 0 }] of registry)
            if (order > mark || state !== 'done') registry.delete(source);
        }
      };
    },

    roots: (): unknown[] =>
      [...own.values()].filter(({ state }) => state === 'done').map(({ source }) => bindings.exportsOf(source)),
  };
}
