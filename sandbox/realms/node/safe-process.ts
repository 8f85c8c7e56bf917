import { EventEmitter } from 'node:events';
import path from 'node:path';
import real from 'node:process';
import { Effect } from '../../../engine/world.js';
import type { Services } from '../../world/host.js';
import { type AnyFunction, denied, deny, type Module, type Surroundings } from '../surroundings.js';
import { closedInput, outputStream } from './standard-streams.js';
import type { Ticks } from './ticks.js';
import { hrtime } from './time.js';

const COPIED = [
  ...['arch', 'platform', 'version', 'versions', 'release', 'features', 'config', 'execPath'],
  ...['memoryUsage', 'cpuUsage', 'resourceUsage', 'getuid', 'geteuid', 'getgid', 'getegid', 'getgroups'],
];
const DENIED = [
  ...['reallyExit', 'abort', 'kill', 'chdir', '_linkedBinding', 'dlopen', 'execve', 'openStdin'],
  ...['setuid', 'seteuid', 'setgid', 'setegid', 'setgroups', 'initgroups', 'loadEnvFile'],
  'setUncaughtExceptionCaptureCallback',
];

/** A `process` that has no hold on the real one. What a sequence changes in it is marked, and undone at its end. */
export function safeProcess(
  { world, root }: Surroundings,
  env: Module,
  ticks: Ticks,
  builtin: (name: string) => unknown,
  script: { readonly argv?: string[]; readonly stdin?: object },
): object {
  const process = Object.assign(listening(world), {
    ...Object.fromEntries(COPIED.filter((name) => name in real).map((name) => [name, Reflect.get(real, name)])),
    ...Object.fromEntries(DENIED.map((name) => [name, denied(world, `process.${name}`)])),
    pid: 4242,
    ppid: 4241,
    title: 'node',
    argv0: 'node',
    exit: (code?: unknown) => (world.isLoading() ? deny(world, 'process.exit') : world.exit(code)),
    execArgv: [],
    cwd: () => root,
    umask: (mask?: unknown) => (mask === undefined ? 0o22 : deny(world, 'process.umask')),
    nextTick: ticks.nextTick,
    hrtime: hrtime(world),
    uptime: () => world.elapsed() / 1000,
    emitWarning: () => world.mark(Effect.leaks),
    getBuiltinModule: builtin,
    // Older libraries look here for type checks as they load, and do without any that are missing.
    binding: (name: unknown) => (name === 'util' ? {} : deny(world, 'process.binding')),
  });
  Object.defineProperty(process, Symbol.toStringTag, { value: 'process' });

  const settings = undoable(
    world,
    { env: undoable(world, env, String), argv: [real.execPath, path.join(root, 'test.js')] },
    (value) => value,
  );
  for (const name of Object.keys(settings)) {
    Object.defineProperty(process, name, {
      get: () => (name === 'argv' && script.argv) || settings[name],
      set: (value) => Reflect.set(settings, name, value),
      enumerable: true,
      configurable: true,
    });
  }
  Object.defineProperty(process, 'exitCode', { get: world.exitCode, set: world.setExitCode, enumerable: true });
  for (const name of ['stdin', 'stdout', 'stderr'] as const) {
    let stream: object | undefined;
    const usual = () => (stream ??= name === 'stdin' ? closedInput(world) : outputStream(world, name));
    const get = () => (name === 'stdin' && script.stdin) || usual();
    Object.defineProperty(process, name, { get, enumerable: true, configurable: true });
  }
  return process;
}

/** What the subject changes as it loads stays. */
function undoable(world: Services, values: Module, convert: (value: unknown) => unknown): Module {
  function changing(key: string): void {
    if (world.isLoading()) return;
    const before = Object.getOwnPropertyDescriptor(values, key);
    world.atEnd(() => (before ? Object.defineProperty(values, key, before) : delete values[key]));
    if (!world.isStarting()) world.mark(Effect.leaks);
  }
  function write(key: string, value: unknown): boolean {
    changing(key);
    const descriptor = { value: convert(value), writable: true, enumerable: true, configurable: true };
    return Reflect.defineProperty(values, key, descriptor);
  }
  return new Proxy(values, {
    set: (_, key: string, value) => write(key, value),
    defineProperty: (_, key: string, { value }) => write(key, value),
    deleteProperty(_, key: string) {
      if (key in values) changing(key);
      return delete values[key];
    },
  });
}

/** An emitter on which a listener that a sequence leaves behind counts as pending work. */
function listening(world: Services): EventEmitter {
  class Process extends EventEmitter {}
  for (const method of ['on', 'addListener', 'prependListener'] as const) {
    const add = EventEmitter.prototype[method];
    Process.prototype[method] = function (this: Process, event: string, listener: AnyFunction) {
      const before = this.listenerCount(event);
      add.call(this, event, listener);
      if (!world.isLoading()) {
        const isScripts = world.isStarting();
        world.atEnd(() => {
          if (this.listenerCount(event) <= before) return;
          if (!isScripts) world.mark(Effect.pending);
          this.removeListener(event, listener);
        });
      }
      return this;
    };
  }
  // The real process has the test runner's listeners, which take an `unhandledRejection` for a failure.
  Process.prototype.emit = function (this: Process, event: string, ...args: unknown[]) {
    if (!world.isLoading() && event !== 'newListener' && event !== 'removeListener') world.mark(Effect.leaks);
    return EventEmitter.prototype.emit.call(this, event, ...args);
  };
  const emitter = new Process().setMaxListeners(0);
  // The emitter's own fields change with its listeners, which is no damage. Here `repair` does not see them.
  for (const key of ['_events', '_eventsCount']) {
    let value: unknown = Reflect.get(emitter, key);
    const set = (other: unknown) => {
      value = other;
    };
    Object.defineProperty(emitter, key, { get: () => value, set });
  }
  return emitter;
}
