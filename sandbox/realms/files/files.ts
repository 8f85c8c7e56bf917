import { Buffer } from 'node:buffer';
import real from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { Effect } from '../../../engine/world.js';
import type { Services } from '../../world/host.js';
import { type AnyFunction, denied, type Module, type Surroundings, withCallback } from '../surroundings.js';
import { disks, memfs } from './disk.js';
import { fileOperations } from './operations.js';
import { withStandardStreams } from './standard-descriptors.js';

export interface Files {
  readonly fs: Module;
  file(name: string, content?: string): string;
  readFile(path: string): string | undefined;
}

/** The virtual `fs`. memfs does the synchronous work; the other three forms are made from that, and end in `drain`. */
export function createFiles(surroundings: Surroundings, script: { readonly input?: string }): Files {
  const { world } = surroundings;
  const currentDisk = disks(surroundings);
  const operations = fileOperations(surroundings, currentDisk);
  Object.assign(operations, withStandardStreams(world, operations, script));
  const { F_OK, R_OK, W_OK, X_OK } = real.constants;
  const fs: Module = { constants: real.constants, F_OK, R_OK, W_OK, X_OK, Stats: real.Stats, Dirent: real.Dirent };
  for (const [name, operation] of Object.entries(operations)) {
    fs[`${name}Sync`] = operation;
    fs[name] = withCallback(world, operation);
  }
  for (const name of ['watch', 'watchFile', 'openAsBlob', 'glob', 'globSync']) {
    if (name in real) fs[name] = denied(world, `fs.${name}`);
  }
  for (const name of ['realpath', 'realpathSync']) Object.assign(fs[name] as object, { native: fs[name] });
  Object.assign(fs, { unwatchFile() {} }, transfers(world, operations), streams(fs));
  addPromises(world, fs);

  return {
    fs,
    file(name, content) {
      world.mark(Effect.files);
      return world.unobserved(() => {
        const disk = currentDisk();
        const place = path.join(disk.temporaryFolder(), name);
        if (content !== undefined && disk.isTemporary(place)) {
          disk.volume.mkdirSync(path.dirname(place), { recursive: true });
          disk.volume.writeFileSync(place, content);
        }
        return place;
      });
    },
    readFile: (place) =>
      world.unobserved(() => {
        try {
          return currentDisk().volume.readFileSync(place, 'utf8') as string;
        } catch {
          return undefined;
        }
      }),
  };
}

/** The callback functions whose callbacks do not take just an error and a result. */
function transfers(world: Services, operations: Record<string, AnyFunction>): Module {
  function transfer(name: string, fields: readonly [string, string]): AnyFunction {
    const work: AnyFunction = (fd, ...rest) => {
      if (name === 'read' && !(rest[0] instanceof Uint8Array || ArrayBuffer.isView(rest[0]))) {
        rest.unshift((rest[0] as Module | undefined)?.buffer ?? Buffer.alloc(16384));
      }
      return [operations[name]!(fd, ...rest), rest[0]];
    };
    const promised = promisify(withCallback(world, work)) as (...args: unknown[]) => Promise<unknown[]>;
    return Object.assign(
      withCallback(world, work, (pair) => pair as unknown[]),
      {
        [promisify.custom]: async (...args: unknown[]) => {
          const [count, data] = await promised(...args);
          return { [fields[0]]: count, [fields[1]]: data };
        },
      },
    );
  }
  const exists = (place: unknown, callback: AnyFunction) =>
    void world.timers.setImmediate(callback, operations.exists!(place));
  const close = withCallback(world, operations.close!);
  return {
    read: transfer('read', ['bytesRead', 'buffer']),
    readv: transfer('readv', ['bytesRead', 'buffers']),
    write: transfer('write', ['bytesWritten', 'buffer']),
    writev: transfer('writev', ['bytesWritten', 'buffer']),
    exists: Object.assign(exists, {
      [promisify.custom]: (place: unknown) => new Promise((done) => exists(place, done)),
    }),
    close: (fd: unknown, callback: unknown = () => {}) => close(fd, callback),
  };
}

/** Node's own streams, reading and writing through `fs`. They are plain functions because graceful-fs applies them. */
function streams(fs: Module): Module {
  const made: Module = {};
  for (const name of ['ReadStream', 'WriteStream'] as const) {
    const Real = real[name] as unknown as AnyFunction;
    function Stream(this: unknown, place: unknown, given?: string | Module): unknown {
      const options: Module = typeof given === 'string' ? { encoding: given } : { ...given };
      const stream = this instanceof Stream ? this : Object.create(Stream.prototype);
      Real.call(stream, place, { fs, ...options, fd: (options.fd as Module | undefined)?.fd ?? options.fd });
      return stream;
    }
    Object.setPrototypeOf(Stream.prototype, Real.prototype);
    Object.defineProperty(Stream, 'name', { value: name });
    made[name] = made[`File${name}`] = Stream;
    made[`create${name}`] = (place: unknown, options?: string | Module) => Stream.call(undefined, place, options);
  }
  return made;
}

/** memfs builds its promises and file handles on any callback functions. It is loaded when they are first used. */
function addPromises(world: Services, fs: Module): void {
  let built: Record<string, AnyFunction> | undefined;
  function build(): Record<string, AnyFunction> {
    const { constructor: Promises, FileHandle } = new (memfs().Volume)().promises;
    return Reflect.construct(Promises, [fs, FileHandle]);
  }
  const promises: Module = { constants: real.constants };
  for (const name of Object.keys(real.promises).filter((key) => key !== 'constants')) {
    promises[name] = (...args: unknown[]) => {
      built ??= world.unobserved(build);
      return built[name]!(...args);
    };
  }
  for (const name of ['watch', 'glob']) if (name in promises) promises[name] = denied(world, `fs.promises.${name}`);
  fs.promises = promises;
}
