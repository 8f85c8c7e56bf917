import type { Answer, Value } from '../model/value.js';
import type { World } from '../world.js';

type Build = (value: Value) => unknown;

/** What a double does for one call. */
export function give({ how, values, at = 0 }: Answer, build: Build, self: unknown, args: readonly unknown[]): unknown {
  switch (how) {
    case 'return':
      return build(values[0]);
    case 'resolve':
      return Promise.resolve(build(values[0]));
    case 'reject':
      return Promise.reject(build(values[0]));
    case 'throw':
      throw build(values[0]);
    case 'this':
      return self;
    case 'reply':
      return (args[at] as (...values: unknown[]) => unknown)(...values.map(build));
  }
}

/** The live double. It gives its answers in turn, and the last one ever after. Its calls are appended to `calls`, and `onCall` is shown the first argument of each. */
export function buildDouble(
  answers: readonly Answer[],
  build: Build,
  onCall: (first: unknown) => void,
  calls: unknown[][] = [],
): unknown {
  return function generatedCallback(this: unknown, ...args: unknown[]) {
    onCall(args[0]);
    const answer = answers[Math.min(calls.push(args), answers.length) - 1];
    return answer && give(answer, build, this, args);
  };
}

/** An emitter with `members`, which emits `events` in the next turn of the event loop. */
export function buildEmitter(world: World, members: object, events: object): unknown {
  const { EventEmitter } = world.builtin('events') as typeof import('node:events');
  const emitter = Object.assign(new EventEmitter(), members);
  setImmediate(() => {
    for (const [name, value] of Object.entries(events)) emitter.emit(name, value);
  });
  return emitter;
}
