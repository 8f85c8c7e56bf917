import path from 'node:path';
import { builtFile } from '../built.js';
import type { Call, Failure, Setup, Word } from '../protocol.js';
import { spawnChild } from './child-process.js';
import { residentMemory } from './resident-memory.js';

const BUNDLES = builtFile('child');
const LAUNCH = {
  main: path.join(BUNDLES, 'main.cjs'),
  cwd: BUNDLES,
  read: [BUNDLES],
  write: [],
  // Nearly all that a search allocates dies young.
  flags: ['--min-semi-space-size=16'],
};

const WATCH_MS = 20;
/** Leaves room for what a child can fill between two looks, under 1.5 GB. */
const MEMORY_LIMIT = 1250 * 2 ** 20;
/** How long after a call's limit the child has to report its own timeout. */
const GRACE_MS = 750;
const START_LIMIT_MS = 60_000;

export type Cause = Failure['cause'] | 'memory' | 'stopped';

/** How a call ended. `value` and `during` are encoded. */
export type CallResult =
  { readonly value: string } | { readonly fault: unknown } | (Omit<Failure, 'cause'> & { readonly cause: Cause });

export interface WatchedChild {
  /** Gives it its work. Until then it only starts up. */
  begin(answers: Answers): void;
  /** One at a time. After an outcome that is not `sound`, the child is gone. */
  call(call: Call): Promise<CallResult>;
  stop(): Promise<void>;
}

export interface Answers {
  setup(): Setup;
  module(request: string): unknown;
  file(path: string): unknown;
}

/** One child process from its start to its end, held to a deadline and a memory limit. */
export function watchChild(env: Record<string, string>): WatchedChild {
  let answers: Answers;
  let pending: { call: Call; resolve(outcome: CallResult): void } | undefined;
  let ready = false;
  let announced: string | undefined;
  /** Why the child was killed or died. */
  let verdict: CallResult | undefined;
  let gone = false;
  let leftMs = START_LIMIT_MS;
  let lastLook = performance.now();
  let markGone: () => void;
  const whenGone = new Promise<void>((resolve) => {
    markGone = resolve;
  });

  const child = spawnChild({ ...LAUNCH, env }, { hear, ended });
  const memory = residentMemory(child.pid ?? 0);
  const watch = setInterval(look, WATCH_MS).unref();

  function look(): void {
    const now = performance.now();
    // While this process is busy, the child may be waiting for it, so a long gap counts as a short one.
    leftMs -= Math.min(now - lastLook, 3 * WATCH_MS);
    lastLook = now;
    if (!pending) return;
    if (memory() > MEMORY_LIMIT) kill({ cause: 'memory', sound: false });
    else if (leftMs >= 0) return;
    else kill(ready ? { cause: 'timeout', sound: false } : { fault: new Error('The sandbox did not start in time.') });
  }

  function hear(word: Word, payload: string): void {
    if (word === 'begin') announced = payload;
    else if (verdict) return;
    else if (word === 'module' || word === 'file') answer(() => answers[word](JSON.parse(payload)));
    else if (word === 'value') finish({ value: payload });
    else if (word === 'fault') (ready ? finish : kill)({ fault: new Error(`In the sandbox: ${JSON.parse(payload)}`) });
    else if (word === 'failure') {
      const failure: Failure = JSON.parse(payload);
      (failure.sound ? finish : kill)(failure);
    } else {
      ready = true;
      dispatch();
    }
  }

  function answer(work: () => unknown): void {
    const start = performance.now();
    try {
      child.send(work());
    } catch (fault) {
      kill({ fault });
    }
    lastLook += performance.now() - start;
  }

  function dispatch(): void {
    if (!ready || !pending) return;
    announced = undefined;
    leftMs = pending.call.limitMs + GRACE_MS;
    lastLook = performance.now();
    child.send(pending.call);
  }

  function finish(outcome: CallResult): void {
    watch.unref();
    pending?.resolve(outcome);
    pending = undefined;
  }

  function kill(reason: CallResult): void {
    verdict ??= reason;
    child.kill();
  }

  function ended(status: string, stderr: string): void {
    gone = true;
    clearInterval(watch);
    // Ctrl-C can reach a child before it has learnt to ignore that.
    verdict ??=
      ready || status === 'SIGINT'
        ? death(status, stderr)
        : { fault: new Error(`The sandbox did not start (${status}). ${stderr}`) };
    if ('cause' in verdict && verdict.cause !== 'stopped') verdict = { during: announced, ...verdict };
    finish(verdict);
    markGone();
  }

  return {
    begin(own) {
      answers = own;
      leftMs = START_LIMIT_MS;
      answer(answers.setup);
    },
    call(call) {
      if (gone) return Promise.resolve(verdict!);
      return new Promise((resolve) => {
        pending = { call, resolve };
        watch.ref();
        dispatch();
      });
    },
    stop() {
      kill({ cause: 'stopped', sound: false });
      return whenGone;
    },
  };
}

function death(status: string, stderr: string): CallResult {
  const outOfMemory = /out of memory|allocation failed|invalid (array length|size|table size)/i.test(stderr);
  return { cause: outOfMemory ? 'memory' : 'crash', sound: false, detail: `The process ended with ${status}.` };
}
