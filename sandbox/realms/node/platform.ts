import { isBuiltin } from 'node:module';
import path from 'node:path';
import { format, stripVTControlCharacters } from 'node:util';
import { Effect } from '../../../engine/world.js';
import type { Platform } from '../../world/host.js';
import { requireReal } from '../bundles.js';
import { createFiles, type Files } from '../files/files.js';
import { denied, type Module, type Surroundings } from '../surroundings.js';
import { closedModule } from './closed-modules.js';
import { virtualCrypto } from './crypto.js';
import { anonymousOs } from './os.js';
import { safeProcess } from './safe-process.js';
import { virtualDns, virtualHttp } from './servers.js';
import { inputOf } from './standard-streams.js';
import { virtualZlib } from './thread-pool.js';
import { captureTicks } from './ticks.js';
import { perfHooks, timerPromises } from './time.js';
import { createVariables } from './variables.js';

/** Modules that only compute. Any that is neither here nor virtual is closed, those of future Node versions too. */
const OPEN = new Set([
  ...['assert', 'assert/strict', 'async_hooks', 'buffer', 'constants', 'diagnostics_channel', 'events', 'punycode'],
  ...['querystring', 'readline', 'readline/promises', 'string_decoder', 'sys', 'url', 'util', 'util/types'],
  ...['path', 'path/posix', 'path/win32', 'stream', 'stream/consumers', 'stream/promises', 'stream/web'],
]);
const CLOSED_GLOBALS = ['fetch', 'WebSocket', 'EventSource', 'BroadcastChannel', 'MessageChannel'];

export function createPlatform(surroundings: Surroundings): Platform {
  const { world, root } = surroundings;
  const ticks = captureTicks(world);
  const variables = createVariables(surroundings);
  const modules = new Map<string, unknown>();
  const script: { argv?: string[]; stdin?: object; input?: string } = {};
  let files: Files | undefined;
  const getFiles = () => (files ??= createFiles(surroundings, script));
  // `path.resolve` and `pathToFileURL` ask the real `process`.
  requireReal<NodeJS.Process>('node:process').cwd = () => root;

  const virtual: Record<string, () => unknown> = {
    console: () => world.console,
    crypto: () => virtualCrypto(world),
    dns: () => virtualDns(world),
    http: () => virtualHttp(world),
    fs: () => getFiles().fs,
    'fs/promises': () => getFiles().fs.promises,
    os: () => anonymousOs(world),
    perf_hooks: () => perfHooks(world),
    process: () => safeProcess(surroundings, variables.watched, ticks, builtin, script),
    timers: () => ({ ...world.timers, promises: builtin('timers/promises') }),
    'timers/promises': () => timerPromises(world.timers),
    zlib: () => virtualZlib(world),
  };
  const globals: Record<string, () => unknown> = {
    process: () => builtin('process'),
    performance: () => (builtin('perf_hooks') as Module).performance,
    crypto: () => (builtin('crypto') as Module).webcrypto,
    queueMicrotask: () => ticks.queueMicrotask,
  };
  for (const name of CLOSED_GLOBALS) if (name in globalThis) globals[name] = () => denied(world, name, Effect.connects);

  function make(name: string): unknown {
    if (OPEN.has(name)) return requireReal(`node:${name}`);
    return Object.hasOwn(virtual, name) ? virtual[name]!() : closedModule(world, name);
  }

  function builtin(id: string): unknown {
    const name = id.replace(/^node:/, '');
    if (!modules.has(name) && isBuiltin(`node:${name}`)) {
      const module = world.unobserved(() => make(name));
      modules.set(name, module);
      world.protect(name, module);
    }
    return modules.get(name);
  }

  return {
    tick: ticks.tick,
    discard: ticks.discard,
    builtin,
    globals: Object.keys(globals).join(),
    global: (name) => globals[name]!(),
    format: (args) => stripVTControlCharacters(format(...args)),
    enterScript(module, args, input) {
      // `util.parseArgs` asks the real `process`.
      const real = requireReal<NodeJS.Process>('node:process');
      const { argv } = real;
      real.argv = [real.execPath, path.join(root, module), ...args];
      Object.assign(script, { argv: real.argv, stdin: inputOf(input), input });
      world.atEnd(() => {
        real.argv = argv;
        Object.assign(script, { argv: undefined, stdin: undefined, input: undefined });
      });
    },
    setVariable: variables.set,
    file: (name, content) => getFiles().file(name, content),
    readFile: (path) => getFiles().readFile(path),
  };
}
