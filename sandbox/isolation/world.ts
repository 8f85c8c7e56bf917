import asyncHooks from 'node:async_hooks';
import fs from 'node:fs';
import nodeModule from 'node:module';
import path from 'node:path';
import timers from 'node:timers';
import url from 'node:url';
import { liveGlobals, noteExitHandlers, valuesBeyond } from './globals.js';
import { current, type Table, type World } from './patches.js';

export { output } from './output.js';
export { runScript } from './scripts.js';
export { request, server } from './servers.js';

/** Written at the top of the support file. */
declare const VARIABLES: Readonly<Record<string, string>>;
/** Jest gives these to each module. */
declare const jest: { resetModules(): void } | undefined;

type AnyFunction = (...args: unknown[]) => unknown;

const { setImmediate: nextTurn, clearTimeout: cancel } = timers;
const world: World = {
  variables: VARIABLES,
  modules: {},
  globals: {},
  temporary: [],
  refused: [],
  resume,
  starting: new asyncHooks.AsyncLocalStorage(),
  ports: new Set(),
};

/** Makes `table` hold `entries` in the place of its `keys`. Returns what it held under those. */
function exchange(table: object, entries: Table, keys: readonly (string | symbol)[]): Table {
  const before = Object.fromEntries(keys.map((key) => [key, Reflect.get(table, key)]));
  for (const key of keys) if (!(key in entries)) Reflect.deleteProperty(table, key);
  Object.assign(table, entries);
  return before;
}

/** Brings back the real variables, modules and globals, if the tests' own are in place. */
let leaveLast: (() => void) | undefined;

/** Puts the tests' variables, modules and globals in place. Returns a function that brings back the real ones. */
function enter(keepsVariables: boolean): () => void {
  // The last test may have run out of time.
  leaveLast?.();
  const { env, emit } = process;
  const names = () => Object.keys(env).filter((name) => name !== 'TZ' || 'TZ' in VARIABLES);
  const files = () => Object.keys(require.cache).filter((file) => !file.endsWith('.node') && file !== __filename);
  const variables = exchange(env, world.variables, names());
  const modules = exchange(require.cache, world.modules, files());
  const realValues = valuesBeyond(variables, world.variables);
  const globals = exchange(globalThis, world.globals, liveGlobals(realValues));
  const dropExitHandlers = noteExitHandlers();
  const leave = () => {
    if (leaveLast !== leave) return;
    leaveLast = undefined;
    Object.assign(process, { env, emit });
    const used = exchange(env, variables, names());
    if (keepsVariables) world.variables = used;
    world.modules = exchange(require.cache, modules, files());
    world.globals = exchange(globalThis, globals, liveGlobals(realValues));
    dropExitHandlers();
  };
  leaveLast = leave;
  return leave;
}

function resume(): (() => void) | undefined {
  return leaveLast ? undefined : enter(false);
}

function failIfRefused(): void {
  const refused = [...new Set(world.refused.splice(0))];
  if (refused.length === 0) return;
  const message = `The code tried what these tests refuse (see ${path.basename(__filename)}): ${refused.join('; ')}`;
  throw Object.assign(new Error(message), { code: 'ERR_TEST_REFUSED' });
}

function run<T>(action: () => T, { loads = false, waits = false, onEnd = () => {} }): T {
  const leave = enter(loads);
  world.isLoading = loads;
  const end = () => {
    world.answers = undefined;
    world.endCapture?.();
    leave();
    onEnd();
    failIfRefused();
  };
  const endSoon = () => new Promise((resolve) => nextTurn(resolve)).then(end);
  let result: unknown;
  try {
    result = current.run(world, action);
  } catch (error) {
    end();
    throw error;
  }
  const isPromise = Object.prototype.toString.call(result) === '[object Promise]';
  if (waits || isPromise) return Promise.resolve(result).finally(endSoon) as T;
  end();
  return result as T;
}

/** Gives the ES modules that `parent` imports from now on, and all that they import, addresses of their own. */
function importApart(parent: string): void {
  const hook = `export async function resolve(specifier, context, next) {
    const found = await next(specifier, context);
    const isApart = (url) => /[?&]isolated(&|$)/.test(url);
    const wanted = context.parentURL === ${JSON.stringify(parent)} || isApart(context.parentURL);
    if (!wanted || isApart(found.url) || !found.url.startsWith('file:')) return found;
    return { ...found, url: found.url + (found.url.includes('?') ? '&' : '?') + 'isolated' };
  }`;
  nodeModule.register(`data:text/javascript,${encodeURIComponent(hook)}`);
}

/** Loads a copy of the code that only these tests use. Where test files share a process, `import()` needs `parent`. */
export function load<T>(importing: () => T, parent?: string): T {
  // What `node --import` has loaded has seen the real variables.
  const preloads = /--import[= ](?!tsx\b|\S*@tapjs)/.test(`${process.execArgv.join(' ')} ${process.env.NODE_OPTIONS}`);
  const [, main = ''] = process.argv;
  if (parent) importApart(parent);
  else if (preloads && path.dirname(main) === __dirname) importApart(url.pathToFileURL(main).href);
  return run(() => world.starting.run(true, importing), { loads: true });
}

let testsLeft = 0;

/** A hook of the project's that imports the code after the last test must not get what the tests have left in it. */
function noteEnd(): void {
  if (--testsLeft > 0) return;
  const runner = typeof jest === 'undefined' ? Reflect.get(globalThis, '__vitest_index__')?.vi : jest;
  runner?.resetModules();
}

/** Wraps `it`, so that each test that it declares runs in this world. */
export function guard<T extends object>(declare: T): T {
  const isolated = (test: AnyFunction) =>
    new Proxy(test, {
      apply(_, self, args) {
        const last = args[test.length - 1];
        // Vitest's context is a function too, which has a task.
        const takesDone = typeof last === 'function' && !('task' in last);
        if (takesDone) args[test.length - 1] = asyncHooks.AsyncResource.bind(last);
        if (test.length > 0) return run(() => test.apply(self, args), { waits: !takesDone, onEnd: noteEnd });
        // This test is over when its promise is, so a timer that it leaves has nothing to add.
        const started: NodeJS.Timeout[] = [];
        world.timers = started;
        return run(async () => test.apply(self, args), { waits: true, onEnd: noteEnd }).finally(() => {
          for (const timer of started.splice(0)) cancel(timer);
          if (world.timers === started) delete world.timers;
        });
      },
    });
  return new Proxy(declare, {
    apply(target, self, args) {
      const own = args.map((arg) => (typeof arg === 'function' ? isolated(arg) : arg));
      if (args.some((arg) => typeof arg === 'function')) testsLeft++;
      const result = Reflect.apply(target as AnyFunction, self, own);
      return typeof result === 'function' ? guard(result) : result;
    },
    get(target, key) {
      const member = Reflect.get(target, key);
      return typeof member === 'function' && /^(only|each|for|serial)$/.test(String(key)) ? guard(member) : member;
    },
  });
}

// What the last test started may be refused after it has ended.
process.once('exit', failIfRefused);

if (typeof jest !== 'undefined') {
  // A set-up file may have loaded the code with the real variables.
  jest.resetModules();
  // Jest takes each file under __tests__ for a test file, and fails one that has no test.
  if (require.main === module) {
    Reflect.get(globalThis, 'it')('refuses to write outside a temporary folder', () => {
      Reflect.get(
        globalThis,
        'expect',
      )(() => load(() => fs.mkdirSync(__dirname, { recursive: true }))).toThrow(/mkdirSync/);
    });
  }
}
