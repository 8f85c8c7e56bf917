import fs from 'node:fs';
import nodeModule from 'node:module';
import path from 'node:path';
import stream from 'node:stream';
import timers from 'node:timers';
import vm from 'node:vm';
import { intercept } from './intercept.js';
import { type Capture, output } from './output.js';
import { current } from './patches.js';

/** Jest gives this to each module. */
declare const jest: { isolateModules(load: () => void): void } | undefined;

interface RunOptions {
  readonly input?: string;
  /** Evaluates a script that is an ES module. `anew` gives it an address that Node has not loaded yet. */
  readonly load?: (anew: (specifier: string) => string) => unknown;
  /** Moves the fake clock, for a script that waits for timers. */
  readonly wait?: () => unknown;
}

const { setImmediate: afterTurn } = timers;
/** Jest gives tests a copy, while `util.parseArgs` and uncaught errors go to the real one. */
const realProcess: NodeJS.Process = vm.runInThisContext('process');
const QUIET_TURNS = 5;
let runs = 0;

/** The script, its own modules and the packages that they name are evaluated again under the same query. */
function anew(specifier: string): string {
  const hook = `export async function resolve(specifier, context, next) {
    const found = await next(specifier, context);
    const [run] = /(?<=[?&])run=\\d+/.exec(context.parentURL) ?? [];
    const isShared = context.parentURL?.includes('/node_modules/') && !specifier.startsWith('.');
    if (!run || isShared || !found.url.startsWith('file:')) return found;
    return { ...found, url: found.url + (found.url.includes('?') ? '&' : '?') + run };
  }`;
  if (runs++ === 0) nodeModule.register(`data:text/javascript,${encodeURIComponent(hook)}`);
  return `${specifier}?run=${runs}`;
}

/** Evaluates a CommonJS script so that `require.main === module` holds in it. */
function requireAsMain(file: string): void {
  if (typeof jest === 'undefined') {
    delete require.cache[file];
    Reflect.get(nodeModule, '_load')(file, null, true);
    return;
  }
  const code = fs.readFileSync(file, 'utf8');
  jest.isolateModules(() => {
    if (!/\.c?js$/.test(file) || !code.includes('require.main')) return require(file);
    // Jest's own `require.main` is always the test file.
    const main = { exports: {}, filename: file };
    const { resolve } = nodeModule.createRequire(file);
    const own = Object.assign((name: string) => require(resolve(name)), { main, resolve });
    const body = code.replace(/^\uFEFF?#!/, '//');
    return new Function('module', 'exports', 'require', '__filename', '__dirname', body)(
      ...[main, main.exports, own, file, path.dirname(file)],
    );
  });
}

/** Puts `values` in the place of some properties. Returns a function that undoes that. */
function override(holder: object, values: Record<string, unknown>): () => void {
  const before = Object.keys(values).map((key) => [key, Object.getOwnPropertyDescriptor(holder, key)] as const);
  for (const [key, value] of Object.entries(values))
    Object.defineProperty(holder, key, { value, configurable: true, writable: true, enumerable: true });
  return () => {
    for (const [key, descriptor] of before) {
      if (descriptor) Object.defineProperty(holder, key, descriptor);
      else Reflect.deleteProperty(holder, key);
    }
  };
}

/** Makes `listener` the only one for an event of the process, whatever has wrapped `emit`. Returns a function that undoes that. */
function listenAlone(event: string, listener: (error: unknown) => void): () => void {
  const emitter: NodeJS.EventEmitter = realProcess;
  const others = emitter.rawListeners(event) as (() => void)[];
  emitter.removeAllListeners(event).on(event, listener);
  return () => {
    emitter.off(event, listener);
    for (const other of others) emitter.on(event, other);
  };
}

/** Runs a script in this process, as `node script ...args` would in another. It rejects with an uncaught error. */
export async function runScript(
  script: string,
  args: string[],
  { input = '', load, wait }: RunOptions = {},
): Promise<Required<Omit<Capture, 'hasExited'>>> {
  const place = path.resolve(__dirname, script);
  const file = [place, place.replace(/(\.([cm]?)js)?$/, '.$2ts')].find(fs.existsSync) ?? place;
  const printed = output();
  const errors: unknown[] = [];
  const fail = (error: unknown) => !printed.hasExited && errors.push(error);
  const { emit, mainModule } = realProcess;
  const argv = [process.execPath, file, ...args];
  const stdin = stream.Readable.from(input ? [Buffer.from(input)] : [], { objectMode: false });
  const modules = new Set(Object.keys(require.cache));
  const countWork = () => realProcess.getActiveResourcesInfo().filter((type) => /Req|Port/.test(type)).length;
  const idle = countWork();
  const undo = [
    ...['uncaughtException', 'unhandledRejection'].map((event) => listenAlone(event, fail)),
    override(realProcess, {
      argv,
      mainModule,
      emit: (event: string, ...rest: unknown[]) =>
        /^(uncaughtException|unhandledRejection)$/.test(event)
          ? fail(rest[0]) || true
          : Reflect.apply(emit, realProcess, [event, ...rest]),
    }),
    override(process, { argv, stdin: Object.assign(stdin, { fd: 0 }) }),
  ];
  current.getStore()!.input = input;
  nodeModule.syncBuiltinESMExports();
  try {
    await current
      .getStore()!
      .starting.run(true, async () => (load ? load(anew) : requireAsMain(file)))
      .catch(fail);
    await wait?.();
    for (let quiet = 0; quiet < QUIET_TURNS; quiet = countWork() > idle ? 0 : quiet + 1)
      await new Promise((resolve) => afterTurn(resolve));
  } finally {
    delete current.getStore()!.input;
    for (const action of undo.reverse()) action();
    for (const name of Object.keys(require.cache)) if (!modules.has(name)) delete require.cache[name];
    nodeModule.syncBuiltinESMExports();
  }
  if (errors.length > 0) throw errors[0];
  return { stdout: printed.stdout, stderr: printed.stderr, exitCode: Number(printed.exitCode ?? 0) };
}

const READING = Symbol.for('fossick.input');
intercept(READING, fs, /^readFileSync$/, () => ([file, how], call) => {
  const input = current.getStore()?.input;
  if (input === undefined || (file !== 0 && file !== '/dev/stdin')) return call();
  const encoding = typeof how === 'string' ? how : Object(how).encoding;
  return encoding ? Buffer.from(input).toString(encoding) : Buffer.from(input);
});
intercept(READING, process, /^(on|addListener|prependListener)$/, () => ([event], call) => {
  const isScripts = current.getStore()?.input !== undefined && /^(uncaught|unhandled)/.test(String(event));
  return isScripts ? process : call();
});
