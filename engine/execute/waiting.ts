import { Effect, type World } from '../world.js';
import type { Execution } from './execution.js';
import type { Holder } from './exports.js';

/** Thrown when what is awaited never comes. */
export const UNSETTLED = Symbol('unsettled');
/** Thrown when an iterator gives more than a test would want to see. */
export const ENDLESS = Symbol('endless');

const MOST_TIMERS = 12;
const MOST_ITEMS = 300;

// In vm2 the global `Promise` is not the one that async functions return.
const NATIVE_PROMISE: object = Object.getPrototypeOf((async () => {})());
const inherits = Object.prototype.isPrototypeOf;

export function isPromise(value: unknown): boolean {
  return typeof value === 'object' && value !== null && inherits.call(NATIVE_PROMISE, value);
}

/** Runs pending work and then timers until `over`, noting each move of the clock in `ticks`. */
export function passTime(world: World, ticks: number[], over: () => boolean): void {
  world.drain();
  while (!over() && ticks.length < MOST_TIMERS && !world.probes.exhausted) {
    const elapsed = world.nextTimer();
    if (elapsed < 0) return;
    ticks.push(elapsed);
    world.drain();
  }
}

/** `await thenable`, without leaving the stack. `onOutrun` is told if the subject worked on after it had settled. */
export function settle(world: World, thenable: unknown, ticks: number[], onOutrun?: () => void): unknown {
  let steps = 0;
  let outcome: { value: unknown } | { error: unknown } | undefined;
  (async () => {
    try {
      outcome = { value: await thenable };
    } catch (error) {
      outcome = { error };
    }
    steps = world.probes.steps;
  })();
  passTime(world, ticks, () => outcome !== undefined);
  if (outcome === undefined) throw UNSETTLED;
  if (world.probes.steps !== steps) onOutrun?.();
  if ('error' in outcome) throw outcome.error;
  return outcome.value;
}

export function spread(iterable: unknown): unknown[] {
  const items: unknown[] = [];
  for (const item of iterable as Iterable<unknown>) if (items.push(item) > MOST_ITEMS) throw ENDLESS;
  return items;
}

export async function spreadAsync(iterable: unknown): Promise<unknown[]> {
  const items: unknown[] = [];
  for await (const item of iterable as AsyncIterable<unknown>) if (items.push(item) > MOST_ITEMS) throw ENDLESS;
  return items;
}

/** Like `once` of `node:events`. */
export function nextEvent(emitter: Holder, name: unknown): Promise<unknown[]> {
  const once = emitter.once as (name: unknown, listener: (...args: unknown[]) => void) => void;
  return new Promise((resolve, reject) => {
    once.call(emitter, name, (...args) => resolve(args));
    if (name !== 'error') once.call(emitter, 'error', reject);
  });
}

/** `settle`, noted as the wait of the running statement. */
export function waitFor(world: World, execution: Execution, thenable: unknown, awaited: boolean): unknown {
  return settle(world, thenable, waitAt(execution, awaited), () => {
    execution.outrun = (world.effects & Effect.files) !== 0;
  });
}

/** Notes that the running statement waits, and gives the list for the moves of the clock. */
export function waitAt(execution: Execution, awaited: boolean): number[] {
  // Two calls may each have started work on files, which would then race.
  execution.lingered ||= execution.unwaited > 1;
  execution.unwaited = 0;
  const ticks: number[] = [];
  execution.waits ??= new Map();
  execution.waits.set(execution.at, { awaited, ticks });
  return ticks;
}
