import fs from 'node:fs';
import nodeModule from 'node:module';
import timers from 'node:timers';
import util from 'node:util';
import { type Interceptor, intercept } from './intercept.js';
import { current, type World } from './patches.js';

/** What a test has captured. */
export type Capture = NonNullable<World['capture']>;

const CAPTURING = Symbol.for('fossick.output');
const { setImmediate: soon } = timers;

/** Changes what some functions do while a test captures output. */
function whileCapturing(holder: object, names: RegExp, action: (own: Capture, args: unknown[]) => unknown): void {
  const around: Interceptor = (args, call) => {
    const own = current.getStore()?.capture;
    return own ? action(own, args) : call();
  };
  intercept(CAPTURING, holder, names, () => around);
}

function append(own: Capture, stream: 'stdout' | 'stderr', text: string): void {
  if (!own.hasExited) own[stream] += util.stripVTControlCharacters(text);
}

function installCapture(): void {
  whileCapturing(console, /^(log|info|debug)$/, (own, args) => append(own, 'stdout', `${util.format(...args)}\n`));
  whileCapturing(console, /^(error|warn)$/, (own, args) => append(own, 'stderr', `${util.format(...args)}\n`));
  whileCapturing(console, /^(clear|count|dir|group\w*|table|time\w*|trace)$/, () => {});
  for (const stream of ['stdout', 'stderr'] as const) {
    whileCapturing(process[stream], /^write$/, (own, [chunk, ...rest]) => {
      append(own, stream, Buffer.from(chunk as string).toString());
      const callback = rest.at(-1);
      if (typeof callback === 'function') soon(() => callback());
      return true;
    });
  }
  intercept(CAPTURING, fs, /^write(Sync)?$/, () => ([fd, chunk, ...rest], call) => {
    const own = current.getStore()?.capture;
    if (!own || (fd !== 1 && fd !== 2)) return call();
    const bytes = Buffer.from(chunk as string);
    append(own, fd === 1 ? 'stdout' : 'stderr', bytes.toString());
    const callback = rest.at(-1);
    if (typeof callback === 'function') soon(() => callback(null, bytes.length));
    return bytes.length;
  });
  whileCapturing(process, /^exit$/, (own, [code]) => {
    own.exitCode ??= Number(code ?? process.exitCode ?? 0);
    own.hasExited = true;
    throw Object.assign(new Error(`process.exit(${own.exitCode})`), { code: 'ERR_PROCESS_EXIT' });
  });
  nodeModule.syncBuiltinESMExports();
}

// Loggers look at the streams as they load.
installCapture();

/** Keeps what is printed, without colours, until the test ends. `process.exit` throws, and leaves its status here. */
export function output(): Readonly<Capture> {
  installCapture();
  const world = current.getStore()!;
  const own: Capture = { stdout: '', stderr: '' };
  const { exitCode } = process;
  process.exitCode = undefined;
  // What is printed must not depend on the terminal that the tests are run in.
  const terminals = [process.stdout, process.stderr].map((stream) => ({ stream, isTTY: stream.isTTY }));
  for (const { stream } of terminals) Reflect.set(stream, 'isTTY', undefined);
  world.capture = own;
  world.endCapture = () => {
    process.exitCode = exitCode;
    for (const { stream, isTTY } of terminals) Reflect.set(stream, 'isTTY', isTTY);
    delete world.capture;
    delete world.endCapture;
  };
  return new Proxy(own, {
    get: (_, key) => Reflect.get(own, key) ?? (key === 'exitCode' ? process.exitCode : undefined),
  });
}
