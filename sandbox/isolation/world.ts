import asyncHooks from 'node:async_hooks';
import fs from 'node:fs';
import nodeModule from 'node:module';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import timers from 'node:timers';
import { intercept, isCompiling } from './intercept.js';
import { isPrivatePlace, isSecretFile, NOBODYS_HOME } from './private-files.js';
import { type Attempt, pathOf, refuseEffects } from './refusals.js';

/** Written at the top of the support file. */
declare const VARIABLES: Readonly<Record<string, string>>;
/** Jest gives these to each module. */
declare const jest: { resetModules(): void } | undefined;

type Table = Record<string, unknown>;
type AnyFunction = (...args: unknown[]) => unknown;

interface World {
  variables: Table;
  modules: Table;
  readonly folders: string[];
  readonly refused: string[];
}

const OWNER = Symbol.for('fossick.world');
const HOME = path.resolve(NOBODYS_HOME);
const TEMPORARY = os.tmpdir();
const { setImmediate: nextTurn } = timers;

// Jest loads this file again for each test file, while Node's own modules stay the same.
if (!(OWNER in asyncHooks)) Object.assign(asyncHooks, { [OWNER]: new asyncHooks.AsyncLocalStorage() });
/** Holds the world for all that a test starts, even after the test has ended. */
const current: asyncHooks.AsyncLocalStorage<World> = Reflect.get(asyncHooks, OWNER);
const world: World = { variables: VARIABLES, modules: {}, folders: [], refused: [] };

function isTemporary(file: string | undefined): boolean {
  return current.getStore()!.folders.some((folder) => `${file}${path.sep}`.startsWith(folder + path.sep));
}

function allows({ kind, what, path: file = '' }: Attempt): boolean {
  if (kind !== 'write') return false;
  return (
    isTemporary(file) || (what.startsWith('mkdtempSync') && path.dirname(file) === fs.realpathSync.native(TEMPORARY))
  );
}

/** Changes what some functions do for the tests, and for nothing else in the process. */
function replace(
  holder: object,
  names: RegExp,
  action: (args: unknown[], call: (args?: unknown[]) => unknown, self: unknown) => unknown,
): void {
  intercept(OWNER, holder, names, () => (args, call, self) => (current.getStore() ? action(args, call, self) : call()));
}

function hidingSecrets([place, ...rest]: unknown[], call: (args?: unknown[]) => unknown): unknown {
  const file = pathOf(place) ?? '';
  const names = file.split(path.sep);
  const isHidden = isSecretFile(names.at(-1)!) || names.slice(-2).some(isPrivatePlace);
  return isHidden && !isTemporary(file) ? call([path.join(HOME, 'absent', path.basename(file)), ...rest]) : call();
}

replace(os, /^homedir$/, () => HOME);
replace(os, /^userInfo$/, () => ({ uid: 65534, gid: 65534, username: 'nobody', homedir: HOME, shell: null }));
replace(os, /^tmpdir$/, () => TEMPORARY);
for (const files of [fs, fs.promises]) {
  replace(files, /^(access|copyFile|cp|createReadStream|exists|l?stat|open|readFile)(Sync)?$/, hidingSecrets);
}
replace(process, /^loadEnvFile$/, () => undefined);
// Such a listener would run when the tests are over.
replace(process, /^(on|addListener|prependListener)$/, ([event], call) =>
  /^(exit|beforeExit|SIG)/.test(String(event)) && !isCompiling() ? process : call(),
);
// Another test may have left a connection open.
replace(net.Socket.prototype, /^(write|end)$/, (_, call, socket) => {
  if (Object(socket)._isStdio || isCompiling()) return call();
  current.getStore()!.refused.push('write to an open connection');
  throw new Error('A test may not do this: write to an open connection');
});
replace(fs, /^mkdtempSync$/, (_, call) => {
  const folder = call() as string;
  current.getStore()!.folders.push(path.resolve(folder), fs.realpathSync.native(folder));
  return folder;
});
refuseEffects({
  owner: Symbol.for('fossick.refusals'),
  isWatching: () => current.getStore() !== undefined,
  allows,
  onRefused: ({ what }) => current.getStore()!.refused.push(what),
});

/** Makes `table` hold `entries`, besides the keys that `stay`. Returns what it held. */
function exchange(table: Table, entries: Table, stays: (key: string) => boolean): Table {
  const before = Object.fromEntries(Object.entries(table).filter(([key]) => !stays(key)));
  for (const key of Object.keys(before)) if (!(key in entries)) delete table[key];
  Object.assign(table, entries);
  return before;
}

/** Puts the tests' variables and modules in place. Returns a function that brings back the real ones. */
function enter(keepsVariables: boolean): () => void {
  const { env, emit } = process;
  const isZone = (name: string) => name === 'TZ' && !('TZ' in VARIABLES);
  const isShared = (file: string) => file.endsWith('.node') || file === __filename;
  const variables = exchange(env, world.variables, isZone);
  const modules = exchange(require.cache, world.modules, isShared);
  return () => {
    Object.assign(process, { env, emit });
    const used = exchange(env, variables, isZone);
    if (keepsVariables) world.variables = used;
    world.modules = exchange(require.cache, modules, isShared);
  };
}

function failIfRefused(): void {
  const refused = [...new Set(world.refused.splice(0))];
  if (refused.length === 0) return;
  const message = `The code tried what these tests refuse (see ${path.basename(__filename)}): ${refused.join('; ')}`;
  throw Object.assign(new Error(message), { code: 'ERR_TEST_REFUSED' });
}

/** Ends a test that has run out of time, when the next one starts. */
let leaveLast = () => {};

function run<T>(action: () => T, { loads = false, waits = false }): T {
  leaveLast();
  const undo = enter(loads);
  const leave = () => {
    if (leaveLast !== leave) return;
    leaveLast = () => {};
    undo();
  };
  leaveLast = leave;
  const end = () => {
    leave();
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
  if (parent) importApart(parent);
  return run(importing, { loads: true });
}

/** Wraps `it`, so that each test that it declares runs in this world. */
export function guard<T extends object>(declare: T): T {
  const isolated = (test: AnyFunction) =>
    new Proxy(test, {
      apply(_, self, args) {
        const takesDone = test.length > 0 && typeof args[test.length - 1] === 'function';
        return run(() => test.apply(self, args), { waits: !takesDone });
      },
    });
  return new Proxy(declare, {
    apply(target, self, args) {
      const own = args.map((arg) => (typeof arg === 'function' ? isolated(arg) : arg));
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
