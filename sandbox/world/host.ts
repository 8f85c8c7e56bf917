import type { Line } from '../protocol.js';
import type { Traffic } from '../web/web.js';
import type { Timers } from './timers.js';

/** What the world has of the child process. In vm2, every call of these crosses the bridge. */
export interface Host {
  /** Whether the world is inside vm2. */
  readonly bridged: boolean;
  /** The built-ins that the subject's modules are to bind as local variables, separated by commas. */
  readonly locals: string;
  ask(request: string): string;
  send(line: Line): void;
  evaluate(code: string, file: string): unknown;
  connect(services: Services): Platform;
}

/** Node as the subject gets it. */
export interface Platform {
  /** Runs microtasks and ticks, and reports unhandled rejections. */
  tick(): void;
  /** Empties the queue of ticks without running them. */
  discard(): void;
  builtin(name: string): unknown;
  /** The names of the globals that `global` gives, separated by commas. */
  readonly globals: string;
  global(name: string): unknown;
  /** What the console would print for `args`, without colours. */
  format(args: unknown[]): string;
  /** Gives the process the arguments and the input of a script, until the sequence ends. */
  enterScript(module: string, args: readonly string[], input: string): void;
  setVariable(name: string, value: string): void;
  file(name: string, content?: string): string;
  readFile(path: string): string | undefined;
}

/** What the platform has of the world. */
export interface Services {
  readonly timers: Timers;
  readonly console: object;
  /** `refusal` names the call that was denied. */
  mark(effect: number, refusal?: string): void;
  report(error: unknown, rejection: boolean): void;
  /** The subject has looked up this environment variable. */
  noteVariable(name: string): void;
  /** Runs `cleanup` when the sequence or the load ends. It may still mark effects. */
  atEnd(cleanup: () => void): void;
  isLoading(): boolean;
  /** Whether a module is loading or a script is running, either of which may set up the whole process. */
  isStarting(): boolean;
  /** `text` is asked for only if it is kept. */
  print(stream: 'stdout' | 'stderr', text: () => string): void;
  setExitCode(code: unknown): void;
  exitCode(): number | undefined;
  exit(code: unknown): never;
  readonly traffic: Traffic;
  /** The virtual milliseconds since the sequence began. Counts as a look at the clock. */
  elapsed(): number;
  /** Runs work of ours, whose use of the clock and of `Math.random` is not the subject's. */
  unobserved<T>(work: () => T): T;
  /** Charges steps for making or filling this many bytes. */
  chargeBytes(count: unknown): void;
  /** Has `repair` look after an object too. */
  protect(name: string, object: unknown): void;
}
