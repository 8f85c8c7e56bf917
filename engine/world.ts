import type { EntryModule, LoadFailure } from './model/entry.js';
import type { Place } from './model/operation.js';
import type { Output, ScriptRun } from './model/output.js';
import type { Sequence } from './model/sequence.js';
import type { Web } from './model/web.js';

/**
 * All that the engine has of the outside, given to it by the sandbox. It lives in the subject's realm.
 * Everything is synchronous: waiting is `drain` and `nextTimer`.
 */
export interface World {
  readonly probes: Probes;
  readonly outside: Outside;
  readonly entries: readonly EntryModule[];
  /** Where the package lies, which differs in another clone. */
  readonly root: string;
  /** Evaluates the subject's own modules afresh. Earlier instances stay usable. Dependencies load once. */
  load(): Instance;
  /** Starts a sequence: no effects, no timers, no files, the clock at `EPOCH`, `Math.random` at the start of its cycle. */
  begin(sequence: Sequence): void;
  /** Runs what is still queued, drops the timers, and returns the sequence's effects. */
  end(): number;
  /** The bits of `Effect` since `begin`. */
  readonly effects: number;
  /** The length of the modules that have been evaluated since `begin`, as a script's are each time. */
  readonly evaluated: number;
  /** The first call that was denied since `begin`. */
  readonly refusal?: string | undefined;
  /** The machine's clock in milliseconds, which the subject never sees. */
  realTime(): number;
  /** Runs microtasks, ticks, immediates and virtual I/O until none is left. */
  drain(): void;
  /** Moves the clock to the earliest timer and runs all that are due. Returns the milliseconds, or -1 with no timer. */
  nextTimer(): number;
  /** What was thrown or rejected with nothing to catch it, since `begin`. */
  readonly uncaught: readonly { readonly error: unknown; readonly rejection: boolean }[];
  /** Sets an environment variable until the sequence ends. */
  setVariable(name: string, value: string): void;
  /** The environment variables that were looked up since `begin`, set or not. */
  readonly variablesRead: ReadonlySet<string>;
  /** Keeps what is printed, and the exit status, from now until the sequence ends. */
  captureOutput(): Output;
  readonly web: Web;
  /** The path of `name` in the sequence's virtual temporary folder, written first if there is `content`. */
  file(name: string, content?: string): string;
  readFile(path: string): string | undefined;
  /** A built-in module as the subject gets it (`events`, `stream`, `buffer`, `url`); undefined if the realm has none. */
  builtin(name: string): unknown;
  /** Undoes changes to built-in objects and globals since the subject loaded, and names them: `Array.prototype.map`, `total`. Slow. */
  repair(): string[];
  /** Whether `repair` has anything to do. */
  isDamaged(): boolean;
}

export const Effect = {
  /** Reached for the network, a process, or a write outside the temporary folder. */
  denied: 1,
  clock: 2,
  timers: 4,
  random: 8,
  files: 16,
  /** Printed, exited or set the exit status. */
  prints: 32,
  /** Left a timer, a listener on `process` or other work behind. */
  pending: 64,
  /** Left an enumerable property on the prototype of objects, arrays, functions, strings or numbers; `repair` names it. */
  pollutes: 128,
  /** Used a `Math` function whose last digit may differ between Node versions. */
  inexact: 256,
  /** Changed `process.env` or the like. */
  leaks: 512,
  /** Of `denied`: it reached for the network or a process. */
  connects: 1 << 14,
  /** Of `denied`: it called a known boundary, for which it had no double. */
  unanswered: 1 << 15,
  /** Of `files`: the subject itself used them, and was not just given a path. */
  fileWork: 1 << 16,
  /** Sent a request or ran a script, which is mostly the work of other packages. */
  drives: 4096,
} as const;

/** The places where the subject's own code calls that of others. `holder` is the object that has the function. */
export interface Outside {
  /** Whether doubles may be used at all. */
  readonly isOpen: boolean;
  /** Whether the subject imports anything that can connect or start a process. */
  readonly mayConnect: boolean;
  /** From the next sequence on, the real function is never called. False if that is so already, or the config keeps `origin`. */
  close(place: Place, holder?: object, origin?: Place): boolean;
  /** Closes `place`, and has `double` answer until the sequence ends. False if it may not, or another does. */
  answer(place: Place, holder: object | undefined, double: unknown): boolean;
  /** Set by the engine: answers the calls of closed places that have no double. */
  onUnanswered: ((place: Place, self: unknown, args: unknown[]) => unknown) | undefined;
  /** Has `listener` told of each call into another package. Only the coverage build tells of methods. */
  trace(listener: ((call: OutwardCall) => void) | undefined): void;
}

export interface OutwardCall {
  readonly holder: unknown;
  readonly key: string;
  /** The way to the function from an imported module, if that is known. */
  readonly imported: Place | undefined;
  /** Whether its package can connect or start a process. */
  readonly mayConnect: boolean;
  /** Calls the real function again, with the same arguments. */
  repeat(): unknown;
  /** Set once it has returned. */
  result?: unknown;
  hasReturned?: true;
}

/** One evaluation of the subject's modules. */
export interface Instance {
  /** The exports of each entry that loaded, by `EntryModule.module`. */
  readonly exports: ReadonlyMap<string, unknown>;
  readonly failures: readonly LoadFailure[];
  /** The server that each entry has tried to start as it loaded. */
  readonly servers: ReadonlyMap<string, unknown>;
  /** Starts a script. The modules that only it has loaded are forgotten when the sequence ends. */
  runScript(module: string, args: readonly string[], input: string): ScriptRun;
  /**
   * Puts module state back as it was after loading, and says whether it had changed. The quick way looks only
   * at what a thorough call has seen change before. A regular expression's `lastIndex` is put back silently.
   */
  restore(thorough: boolean): boolean;
  /** About what a thorough `restore` costs, in steps. */
  readonly size: number;
  /** The regular expressions that module state holds. */
  patterns(): RegExp[];
}

/** What the instrumented subject reports. All of it counts from the last `reset`. */
export interface Probes {
  /** Forgets everything, and allows this many steps. After them every call, loop and handler throws, until the next reset. */
  reset(allowance: number): void;
  readonly steps: number;
  readonly exhausted: boolean;
  /** Hits of each target. */
  readonly counts: Uint32Array;
  /** The first `touchedCount` are the targets with a hit, in the order of their first. */
  readonly touched: Uint32Array;
  readonly touchedCount: number;
  /** Set by the engine: 1 for each condition whose distance is to be measured. */
  readonly wanted: Uint8Array;
  /** The least branch distance to a wanted condition; valid if it has no hit and its opposite has. */
  readonly distances: Float64Array;
  /** The statement target that began last. */
  readonly last: number;
  /** How often arithmetic or an ordering met an operand that made no sense: NaN, undefined, an array, a plain object. */
  readonly coercions: number;
  /** Whether the subject's own code made or threw `error`, rather than the JavaScript engine. */
  isDeliberate(error: unknown): boolean;
  /** Set by the engine to an array, which then collects hints, up to a limit. */
  hints: ComparisonHint[] | undefined;
  /** Set by the engine: the mutant that is switched on, or -1. It stays through resets and loads. */
  mutant: number;
  /**
   * With no mutant on, the first `infectedCount` are the mutants that were reached and might have acted
   * differently there. One is left out where the probe can tell cheaply that it would have given the same value.
   */
  readonly infected: Uint32Array;
  readonly infectedCount: number;
  /** The function target of a live function or class; -1 if it is not the subject's, and the number of targets if it is but has none. */
  functionOf(fn: unknown): number;
}

/** Something that the subject asked of a value. `at` is the statement target that was running. */
export type ComparisonHint = { readonly at: number } & (
  | /** `===`, `<` and the like, and `case`; `condition` is the outcome that did not happen. */
  { readonly kind: 'compare'; readonly left: unknown; readonly right: unknown; readonly condition: number }
  /** `typeof value` was compared with `type`; `Array.isArray` gives `array`. */
  | { readonly kind: 'typeof'; readonly value: unknown; readonly type: string }
  | { readonly kind: 'instanceof'; readonly value: unknown; readonly of: unknown }
  /** `key` was looked up in `holder`, by a member read, `in`, `has`, `get` or `hasOwnProperty`, and was not there. */
  | { readonly kind: 'miss'; readonly holder: unknown; readonly key: unknown; readonly called: boolean }
  /** `whole.startsWith(part)`, `endsWith`, `includes`, `indexOf`, `lastIndexOf` or `split`, on a string or an array. */
  | { readonly kind: 'search'; readonly whole: unknown; readonly part: unknown; readonly method: string }
  /** `test`, `exec`, `match`, `replace` and the like. */
  | { readonly kind: 'match'; readonly pattern: RegExp; readonly text: string }
);
