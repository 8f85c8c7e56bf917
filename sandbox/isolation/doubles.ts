// DOUBLES names the modules in which tests can replace a function, with `answer`. A module that is `absent` is never
// loaded, and the calls in `skipped` are not made while the code loads.
import nodeModule from 'node:module';
import path from 'node:path';
import { absent, absentResult, methodAt, type Viewer, viewOf } from './views.js';

export interface ReplacedModule {
  readonly absent?: boolean;
  readonly skipped?: readonly string[];
  readonly answered?: readonly string[];
  /** The exports that the code imports by name. */
  readonly names?: readonly string[];
  /** Modules of the code's own that only hand it on: `Client() as default from ../db.ts`. */
  readonly exported?: readonly string[];
}
type Mock = (name: string, factory: (actual: () => Promise<unknown>) => unknown, options?: object) => void;

/** These come before this text in the support file. */
declare const DOUBLES: Readonly<Record<string, ReplacedModule>>;
declare const world: import('./patches.js').World;
declare const current: typeof import('./patches.js').current;
declare const intercept: typeof import('./intercept.js').intercept;
declare const isCompiling: typeof import('./intercept.js').isCompiling;
declare const jest: { doMock: Mock; unstable_mockModule?: Mock; requireActual(name: string): unknown } | undefined;

/** Makes `double` answer the calls of a module's function until the test ends. */
export function answer<T>(specifier: string, member: string, double: T): T {
  world.answers = { ...world.answers, [`${specifier} ${member}`]: double };
  return double;
}

function viewerOf(specifier: string): Viewer {
  const { skipped = [], answered = [] } = DOUBLES[specifier]!;
  const viewer: Viewer = {
    call(member, self, args, real, constructs) {
      const isOurs = current.getStore() === world;
      const double = isOurs && world.answers?.[`${specifier} ${member}`];
      if (double) return Reflect.apply(double as () => unknown, self, args);
      if (isOurs && world.isLoading && (!real || (skipped.includes(member) && !isCompiling())))
        return absentResult(member, viewer, constructs);
      if (real) return real();
      world.refused.push(`${member} of ${specifier}, which no double answers`);
      throw new Error(`No double answers ${member} of ${specifier}`);
    },
    handed(from, object) {
      for (const member of [...answered, ...skipped]) {
        const [holder, key] = methodAt(object, from, member) ?? [];
        if (!holder) continue;
        const value = viewOf(Reflect.get(holder, key!), member, viewer);
        Reflect.defineProperty(holder, key!, { value, writable: true, configurable: true });
      }
    },
  };
  return viewer;
}

const packages = new Map<string, Viewer>();
for (const specifier of Object.keys(DOUBLES)) {
  if (specifier.startsWith('node:')) viewerOf(specifier).handed('default', require(specifier));
  else packages.set(specifier, viewerOf(specifier));
}
nodeModule.syncBuiltinESMExports();

/** What the code gets for an export of a package, or with `default` for all of it. */
export function imported(specifier: string, name: string, load: () => unknown): unknown {
  const viewer = packages.get(specifier);
  if (!viewer) return load();
  return DOUBLES[specifier]!.absent ? absent(name, viewer) : viewOf(load(), name, viewer);
}

export function replacementOf(specifier: string): ReplacedModule | undefined {
  return DOUBLES[specifier];
}

if (typeof jest !== 'undefined') {
  for (const specifier of packages.keys()) {
    const whole = () => imported(specifier, 'default', () => jest.requireActual(specifier));
    const named = (all: unknown) => (DOUBLES[specifier]!.names ?? []).map((name) => [name, Object(all)[name]]);
    jest.doMock(specifier, whole);
    jest.unstable_mockModule?.(specifier, () => ({ ...Object.fromEntries(named(whole())), default: whole() }));
  }
  // Where jest checks types, a module that only hands on an absent client does not compile.
  const clients = new Map<string, object>();
  for (const [specifier, viewer] of packages) {
    for (const text of DOUBLES[specifier]!.exported ?? []) {
      const [, member, name, file] = /^(\S+) as (\S+) from (.*)$/s.exec(text)!;
      clients.set(file!, { ...clients.get(file!), __esModule: true, [name!]: absent(member!, viewer) });
    }
  }
  for (const [file, exported] of clients)
    jest.doMock(path.resolve(path.dirname(__filename), file), () => exported, { virtual: true });
} else if (packages.size > 0) {
  intercept(Symbol(__filename), nodeModule, /^_load$/, () => ([request, parent], call) => {
    const isOwn = current.getStore() === world && !/[\\/]node_modules[\\/]/.test(Object(parent).filename);
    return isOwn ? imported(String(request), 'default', call) : call();
  });

  const vi: { doMock: Mock } | undefined = Reflect.get(globalThis, '__vitest_index__')?.vi;
  for (const specifier of vi ? packages.keys() : []) {
    vi!.doMock(specifier, async (importActual) => {
      const real = DOUBLES[specifier]!.absent ? undefined : await importActual();
      const whole = Object(imported(specifier, 'default', () => real));
      return new Proxy({}, { get: (_, key) => whole[key], has: (_, key) => key in whole });
    });
  }
  if (!vi && !('permission' in process)) {
    Reflect.set(globalThis, Symbol.for(__filename), imported);
    const sources = [...packages.keys()].map((specifier) => {
      const { names = [], absent: isAbsent } = DOUBLES[specifier]!;
      const lines = [...new Set(['default', ...names])].map((name, index) => {
        const [key, from, own] = [name, specifier, __filename].map((text) => JSON.stringify(text));
        const view = `globalThis[Symbol.for(${own})](${from}, ${key}, () => real[${key}])`;
        return `const _${index} = ${view}; export { _${index} as ${key} };`;
      });
      return [specifier, { isAbsent, code: lines.join(' ') }];
    });
    // Under mocha other tests share the process, and only modules with an address of their own belong to these.
    const hook = `const sources = new Map(${JSON.stringify(sources)});
    export async function resolve(specifier, context, next) {
      const parent = context.parentURL ?? '';
      const isOurs = parent.startsWith('file:') && (${!('describe' in globalThis || 'suite' in globalThis)} || /[?&]isolated/.test(parent));
      const source = isOurs && !parent.includes('/node_modules/') && sources.get(specifier);
      if (!source) return next(specifier, context);
      const real = !source.isAbsent && JSON.stringify((await next(specifier, context)).url);
      const code = (real ? 'import * as real from ' + real + '; export * from ' + real + '; ' : '') + source.code;
      return { url: 'data:text/javascript,' + encodeURIComponent(code), shortCircuit: true };
    }`;
    nodeModule.register(`data:text/javascript,${encodeURIComponent(hook)}`);
  }
}
