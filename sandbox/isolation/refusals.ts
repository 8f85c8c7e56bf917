import childProcess from 'node:child_process';
import dgram from 'node:dgram';
import dns from 'node:dns';
import fs from 'node:fs';
import http from 'node:http';
import nodeModule from 'node:module';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import url from 'node:url';
import v8 from 'node:v8';
import threads from 'node:worker_threads';
import { type Interceptor, intercept, isCompiling } from './intercept.js';

/** Something that code tried to do outside its process. */
export interface Attempt {
  readonly kind: 'write' | 'connect' | 'listen' | 'process' | 'exit';
  /** The function that was called and its object, in words. It holds no argument of a command and no query. */
  readonly what: string;
  /** Absolute, with links resolved. For `connect` and `listen`, that of a Unix socket. */
  readonly path?: string;
  readonly host?: string;
  readonly port?: number;
}

export interface Policy {
  /** Policies with the same owner share one set of patches, so all but the first are passed over. */
  readonly owner?: symbol;
  isWatching(): boolean;
  allows(attempt: Attempt): boolean;
  onRefused(attempt: Attempt): void;
}

type Describe = (name: string, args: unknown[]) => Attempt[];

const CHANGES_FIRST =
  /^(appendFile|l?ch(mod|own)|mkdir|mkdtemp\w*?|rm|rmdir|truncate|unlink|l?utimes|writeFile)(Sync)?$/;
const LEAVES_LINKS = /^(rm|rmdir|unlink|rename|symlink|lch(mod|own)|lutimes)(Sync)?$/;
const { readlinkSync, realpathSync } = fs;

/** The absolute path that an argument of `fs` names, if it is no file descriptor. */
export function pathOf(place: unknown): string | undefined {
  if (typeof place === 'string' || Buffer.isBuffer(place)) return path.resolve(String(place));
  if (ArrayBuffer.isView(place)) return pathOf(Buffer.from(place as Uint8Array));
  return (place as URL | undefined)?.protocol === 'file:' ? url.fileURLToPath(String(place)) : undefined;
}

/** Where a write to `file` would land, whether or not that is there yet. */
function followLinks(file: string, depth = 0): string {
  if (file === path.dirname(file) || depth > 100) return file;
  try {
    return realpathSync.native(file);
  } catch {
    const folder = followLinks(path.dirname(file), depth);
    try {
      return followLinks(path.resolve(folder, readlinkSync(file)), depth + 1);
    } catch {
      return path.join(folder, path.basename(file));
    }
  }
}

function writing(name: string, places: unknown[]): Attempt[] {
  return places.flatMap((place) => {
    const file = pathOf(place);
    if (file === undefined || file === os.devNull || /^\/dev\/std(out|err)$/.test(file) || file.includes('\0'))
      return [];
    const real = LEAVES_LINKS.test(name)
      ? path.join(followLinks(path.dirname(file)), path.basename(file))
      : followLinks(file);
    return { kind: 'write', what: `${name} ${file}`, path: real };
  });
}

function opensToWrite(flags: unknown): boolean {
  const { O_WRONLY, O_RDWR, O_CREAT, O_TRUNC } = fs.constants;
  if (typeof flags === 'number') return (flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)) !== 0;
  return typeof flags === 'string' && /[wa+]/.test(flags);
}

/** From options, or from a port and a host, or from the path of a socket. */
function addressing(kind: 'connect' | 'listen', name: string, args: unknown[]): Attempt[] {
  const [first, second] = args.flat();
  const isPath = typeof first === 'string' && Number.isNaN(Number(first));
  const given = typeof first === 'object' ? Object(first) : isPath ? { path: first } : { port: first, host: second };
  const socket: unknown = given.socketPath ?? given.path;
  if (typeof socket === 'string' && socket) return [{ kind, what: `${name} ${socket}`, path: path.resolve(socket) }];
  const host = typeof given.host === 'string' ? given.host : 'localhost';
  const port = Number(given.port) || 0;
  return [{ kind, what: `${name} ${host}:${port}`, host, port }];
}

function fetching(name: string, [input]: unknown[]): Attempt[] {
  const text = String(Object(input).url ?? input);
  if (!/^\s*https?:/i.test(text) || !url.URL.canParse(text)) return [];
  const { hostname, port, protocol } = new url.URL(text);
  const address = { host: hostname.replace(/[[\]]/g, ''), port: port || (protocol === 'https:' ? 443 : 80) };
  return addressing('connect', name, [address]);
}

function starting(name: string, [command]: unknown[]): Attempt[] {
  const { file = command, args = [] } = Object(command);
  const program = String(args.at(-2) === '-c' ? args.at(-1) : file)
    .trim()
    .split(/\s/)[0];
  return [{ kind: 'process', what: `${name} ${program}` }];
}

/** Makes each of Node's ways to write, connect, listen, start a process or exit ask `policy` first. */
export function refuseEffects(policy: Policy): void {
  const { owner = Symbol('policy') } = policy;

  function refuse(holder: object, names: RegExp, describe: Describe, promises = false): void {
    intercept(
      owner,
      holder,
      names,
      (name): Interceptor =>
        (args, call) => {
          const refused = policy.isWatching() && describe(name, args).find((attempt) => !policy.allows(attempt));
          if (!refused || (name !== 'dlopen' && isCompiling())) return call();
          policy.onRefused(refused);
          const error = Object.assign(new Error(`A test may not do this: ${refused.what}`), {
            code: 'ERR_ACCESS_DENIED',
          });
          if (promises) return Promise.reject(error);
          throw error;
        },
    );
  }

  for (const files of [fs, fs.promises]) {
    const promises = files !== fs;
    refuse(files, CHANGES_FIRST, (name, args) => writing(name, args.slice(0, 1)), promises);
    refuse(files, /^(rename|link)(Sync)?$/, (name, args) => writing(name, args.slice(0, 2)), promises);
    refuse(files, /^(copyFile|cp|symlink)(Sync)?$/, (name, args) => writing(name, args.slice(1, 2)), promises);
    refuse(files, /^open(Sync)?$/, (name, [file, flags]) => writing(name, opensToWrite(flags) ? [file] : []), promises);
    refuse(
      files,
      /^readFile(Sync)?$/,
      (name, [file, how]) => writing(name, opensToWrite(Object(how).flag) ? [file] : []),
      promises,
    );
  }
  refuse(fs, /^createWriteStream$/, (name, args) => writing(name, args.slice(0, 1)));
  refuse(v8, /^writeHeapSnapshot$/, (name, [file]) => writing(name, [file ?? 'heap']));
  refuse(Object(process.report), /^writeReport$/, (name, [file]) =>
    writing(name, [typeof file === 'string' ? file : 'report']),
  );
  // Loading this module prints a warning, so it is changed only once something asks for it.
  intercept(owner, nodeModule.prototype, /^require$/, () => ([name], call) => {
    const loaded = call();
    if (name === 'node:sqlite')
      refuse(Object(loaded), /^DatabaseSync$/, (type, [file]) => writing(type, file === ':memory:' ? [] : [file]));
    return loaded;
  });

  refuse(net.Socket.prototype, /^connect$/, (name, args) => addressing('connect', name, args));
  refuse(net.Server.prototype, /^listen$/, (name, args) => addressing('listen', name, args));
  // These two can use a connection that is open already.
  refuse(http.Agent.prototype, /^addRequest$/, (_, [, to]) =>
    addressing('connect', 'request', [{ ...Object(to), path: '' }]),
  );
  refuse(globalThis, /^fetch$/, fetching, true);
  refuse(dgram.Socket.prototype, /^(connect|send)$/, (name) => [{ kind: 'connect', what: `${name} over UDP` }]);
  refuse(dgram.Socket.prototype, /^bind$/, (name, args) => addressing('listen', name, args));
  for (const resolver of [dns, dns.promises, dns.Resolver.prototype, dns.promises.Resolver.prototype]) {
    refuse(resolver, /^(lookup|resolve|reverse)/, (name, [host]) => [
      { kind: 'connect', what: `${name} ${host}`, host: String(host) },
    ]);
  }

  refuse(childProcess.ChildProcess.prototype, /^spawn$/, starting);
  refuse(childProcess, /^(spawn|exec|execFile)Sync$/, starting);
  refuse(threads, /^Worker$/, () => [{ kind: 'process', what: 'new Worker' }]);
  refuse(process, /^execve$/, starting);
  refuse(process, /^dlopen$/, (name, [, file]) => [{ kind: 'process', what: `${name} ${file}` }]);
  refuse(process, /^(exit|abort|kill)$/, (name, args) => [
    { kind: 'exit', what: `process.${name}(${args.join(', ')})` },
  ]);
  nodeModule.syncBuiltinESMExports();
}
