import asyncHooks from 'node:async_hooks';
import childProcess from 'node:child_process';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { type Interceptor, intercept, isCompiling } from './intercept.js';
import { isPrivatePlace, isSecretFile, NOBODYS_HOME } from './private-files.js';
import { type Attempt, pathOf, refuseEffects } from './refusals.js';

export type Table = Record<string | symbol, unknown>;

export interface World {
  variables: Table;
  modules: Table;
  globals: Table;
  /** Those that the running test has started. */
  timers?: NodeJS.Timeout[];
  /** The paths, and the identities of open files, that the tests have made in the temporary folder. */
  readonly temporary: string[];
  readonly refused: string[];
  /** The doubles that the running test has given to modules. */
  answers?: Table | undefined;
  isLoading?: boolean;
  /** While the running test captures output. */
  capture?: { stdout: string; stderr: string; exitCode?: number; hasExited?: true };
  endCapture?(): void;
  /** The standard input of the script that is running. */
  input?: string;
  /** The last one that the code has tried to start. */
  server?: net.Server;
  onListen?(): void;
  /** Whether the code that runs was set off by loading a module or by running a script. */
  readonly starting: asyncHooks.AsyncLocalStorage<true>;
  /** Those of the servers that supertest has started. */
  readonly ports: Set<number | undefined>;
  /** Enters the world for a callback, unless a test is running. Returns a function that leaves it. */
  resume(): (() => void) | undefined;
}

const OWNER = Symbol.for('fossick.world');
const HOME = path.resolve(NOBODYS_HOME);
const TEMPORARY = os.tmpdir();
const { existsSync } = fs;

// Jest loads this file again for each test file, while Node's own modules stay the same.
const isFirst = !(OWNER in asyncHooks);
if (isFirst) Object.assign(asyncHooks, { [OWNER]: new asyncHooks.AsyncLocalStorage() });
/** Holds the world for all that a test starts, even after the test has ended. */
export const current: asyncHooks.AsyncLocalStorage<World> = Reflect.get(asyncHooks, OWNER);

// A callback that outlives its test still runs in the test's world.
if (isFirst) {
  const owners = new WeakMap<object, World>();
  const leaves: ((() => void) | undefined)[] = [];
  const init = (_id: number, type: string, _trigger: number, resource: object) => {
    const owner = current.getStore();
    if (owner) owners.set(resource, owner);
    else owners.delete(resource);
    if (type === 'Timeout') owner?.timers?.push(resource as NodeJS.Timeout);
  };
  const before = () => leaves.push(owners.get(asyncHooks.executionAsyncResource())?.resume());
  asyncHooks.createHook({ init, before, after: () => leaves.pop()?.() }).enable();
}

function isTemporary(file: string | undefined): boolean {
  return current.getStore()!.temporary.some((folder) => `${file}${path.sep}`.startsWith(folder + path.sep));
}

function allows({ kind, what, path: file = '', host, port }: Attempt): boolean {
  const { ports } = current.getStore()!;
  const isLookUp = port === undefined && ports.size > 0;
  if (kind === 'connect' || kind === 'listen')
    return /^(127\.0\.0\.1|localhost)$/.test(`${host}`) && (ports.has(port) || isLookUp);
  if (kind !== 'write') return false;
  if (isTemporary(file)) return true;
  if (path.dirname(file) !== fs.realpathSync.native(TEMPORARY)) return false;
  if (what.startsWith('mkdtemp')) return true;
  const isNew = /^(mkdir|open|writeFile|appendFile|createWriteStream)/.test(what) && !existsSync(file);
  if (isNew) current.getStore()!.temporary.push(file, path.resolve(TEMPORARY, path.basename(file)));
  return isNew;
}

function deny(what: string): never {
  current.getStore()!.refused.push(what);
  throw new Error(`A test may not do this: ${what}`);
}

/** Shows `see` the result of a call, whether that is returned, promised or given to a callback. */
function observing(see: (result: never, args: unknown[]) => void): Interceptor {
  return (args, call) => {
    const seen = (result: unknown) => {
      if (result !== undefined) see(result as never, args);
      return result;
    };
    const last = args.at(-1);
    if (typeof last === 'function')
      return call([...args.slice(0, -1), (error: unknown, result: unknown) => last(error, seen(result))]);
    const result = call(args);
    return Object(result).then?.(seen) ?? seen(result);
  };
}

/** Of a file or folder on disk that is open, other than as standard output or error. */
function identityOf(open: unknown): string | undefined {
  const fd = Object(open).fd ?? open;
  if (typeof fd !== 'number' || fd <= 2) return undefined;
  const stats = fs.fstatSync(fd);
  return stats.isFile() || stats.isDirectory() ? `${fd}:${stats.dev}:${stats.ino}` : undefined;
}

function changeIfTemporary(open: unknown, call: () => unknown): unknown {
  // A compiler may go on writing its cache after it has returned, which is then no work of the test's.
  if (typeof open === 'string' && isCompiling()) return current.run(undefined as never, call);
  const identity = identityOf(open);
  return !identity || isTemporary(identity) || isCompiling() ? call() : deny('change an open file');
}

/** Changes what some functions do for the tests, and for nothing else in the process. */
function replace(holder: object, names: RegExp, action: Interceptor): void {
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
const notingFolder = observing((folder: string) => {
  current.getStore()!.temporary.push(path.resolve(String(folder)), fs.realpathSync.native(folder));
});
const notingFile = observing((open: number | object, [place]) => {
  const identity = isTemporary(pathOf(place)) && identityOf(open);
  if (identity) current.getStore()!.temporary.push(identity);
  if (typeof open === 'number') return;
  const changes = /^(appendFile|ch(mod|own)|truncate|utimes|write(File|v)?)$/;
  replace(Object.getPrototypeOf(open), changes, (_, call, handle) => changeIfTemporary(handle, call));
});
for (const files of [fs, fs.promises]) {
  replace(files, /^(access|copyFile|cp|createReadStream|exists|l?stat|readFile)(Sync)?$/, hidingSecrets);
  replace(files, /^open(Sync)?$/, (args, call) => hidingSecrets(args, (own = args) => notingFile(own, call, files)));
  replace(files, /^mkdtemp(Sync)?$/, notingFolder);
  replace(files, /^(appendFile|f(chmod|chown|truncate|utimes)|write(File|v)?)(Sync)?$/, ([open], call) =>
    changeIfTemporary(open, call),
  );
}
replace(process, /^loadEnvFile$/, () => undefined);
// Such a listener would run when the tests are over.
replace(process, /^(on|addListener|prependListener)$/, ([event], call) =>
  /^(exit|beforeExit|SIG)/.test(String(event)) && !isCompiling() ? process : call(),
);
// Another test may have left a connection open.
replace(net.Socket.prototype, /^(write|end)$/, (_, call, socket) => {
  const { _isStdio, remoteAddress, remotePort, localPort, connecting } = Object(socket);
  const { ports } = current.getStore()!;
  const isOwn =
    ports.has(remotePort) || ports.has(localPort) || (ports.size > 0 && connecting) || Object(socket).destroyed;
  if (_isStdio || isOwn || isCompiling()) return call();
  return deny(`write to an open connection${remoteAddress ? ` to ${remoteAddress}:${remotePort}` : ''}`);
});
// A test cannot start a process, so any that it meets belongs to someone else.
replace(childProcess.ChildProcess.prototype, /^kill$/, (_, call) => (isCompiling() ? call() : deny('stop a process')));

refuseEffects({
  owner: Symbol.for('fossick.refusals'),
  isWatching: () => current.getStore() !== undefined,
  allows,
  onRefused: ({ what }) => current.getStore()!.refused.push(what),
});
