import process from 'node:process';
import { Effect } from '../../../engine/world.js';
import type { Services } from '../../world/host.js';
import { type AnyFunction, invalidArgument } from '../surroundings.js';

/** In one `tick`. A chain that is longer counts as endless. */
const MOST_CALLBACKS = 20_000;
const { apply } = Reflect;

export interface Ticks {
  tick(): void;
  discard(): void;
  nextTick(callback: unknown, ...args: unknown[]): void;
  queueMicrotask(callback: unknown): void;
}

/** Takes over Node's queues of ticks and microtasks, so that nothing thrown in them ends the process. */
export function captureTicks(world: Services): Ticks {
  const { nextTick, _tickCallback: runQueues } = process as typeof process & { _tickCallback(): void };
  const { queueMicrotask } = globalThis;
  let allowed = MOST_CALLBACKS;

  function contained(callback: unknown, args: unknown[]): () => void {
    if (typeof callback !== 'function') throw invalidArgument('The "callback" argument must be of type function.');
    return () => {
      try {
        if (allowed-- > 0) apply(callback as AnyFunction, undefined, args);
        else world.mark(Effect.pending);
      } catch (error) {
        world.report(error, false);
      }
    };
  }

  function run(callbacks: number): void {
    allowed = callbacks;
    runQueues();
  }

  const ticks: Ticks = {
    tick: () => run(MOST_CALLBACKS),
    discard: () => run(0),
    nextTick: (callback, ...args) => nextTick(contained(callback, args)),
    queueMicrotask: (callback) => queueMicrotask(contained(callback, [])),
  };
  // Node's streams and event targets call the subject back through the real `process`.
  process.nextTick = ticks.nextTick;
  process.on('unhandledRejection', (error) => world.report(error, true));
  process.on('rejectionHandled', () => {});
  process.on('uncaughtException', (error) => world.report(error, false));
  return ticks;
}
