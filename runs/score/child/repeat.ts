import { contextFor } from './context.js';
import type { Step } from './declarations.js';

/** Work that is synchronous until it yields a promise. It is resumed with the promise's value. */
export type Work<T> = Generator<Promise<unknown>, T, unknown>;

/** Ticks keep timers and I/O waiting, so neither the runner nor another test gets a turn while a mutant is on. */
const MOST_TICKS = 100;
const { nextTick } = process;

/** Gives a promise only if `work` needs one: not every runner waits for it. */
export function drive<T>(work: Work<T>, value?: unknown): T | Promise<T> {
  const next = work.next(value);
  return next.done ? next.value : next.value.then((settled) => drive(work, settled));
}

/** Where a body takes the callback by which it ends, or -1. Vitest's context is a function too. */
export function callbackOf({ body, args = [] }: Step): number {
  const last = args[body.length - 1];
  return typeof last === 'function' && !('task' in last) ? body.length - 1 : -1;
}

/** Runs a test or a hook again, unseen by its runner. It fails too if it waits for a timer or for I/O. */
export function* repeat(step: Step): Work<boolean> {
  let passed: boolean | undefined;
  const end = (verdict: boolean) => {
    passed = verdict && passed !== false;
  };
  const args = [...(step.args ?? [])];
  const context: { plan?: unknown; end?: unknown } = step.body.length > 0 ? Object(args[0]) : {};
  const callback = callbackOf(step);
  if (typeof context.plan === 'function') args[0] = contextFor(end);
  if (callback >= 0) args[callback] = (error: unknown) => end(!error);
  try {
    const result = step.body.apply(step.self, args) as PromiseLike<unknown> | undefined;
    if (typeof result?.then === 'function') {
      result.then(
        () => end(true),
        () => end(false),
      );
    } else if (callback < 0 && typeof context.end !== 'function') end(true);
  } catch {
    end(false);
  }
  for (let tick = 0; passed === undefined && tick < MOST_TICKS; tick++) yield new Promise((resume) => nextTick(resume));
  return passed === true;
}
