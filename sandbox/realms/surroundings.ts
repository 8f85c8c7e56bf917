import { Effect } from '../../engine/world.js';
import type { Visible } from '../protocol.js';
import type { Services } from '../world/host.js';

/** What the stand-ins for Node's modules are made from. */
export interface Surroundings {
  readonly world: Services;
  /** The package's folder, which is the subject's working folder. */
  readonly root: string;
  readonly env: Readonly<Record<string, string>>;
  /** Asks the parent about a real path. */
  look(path: string): Visible;
}

export type Module = Record<string, unknown>;
export type AnyFunction = (...args: unknown[]) => unknown;

/** The mark stays even if the subject catches the error. */
export function deny(world: Services, what: string): never {
  world.mark(Effect.denied, what);
  throw Object.assign(new Error(`${what} is not allowed in the sandbox`), { code: 'ERR_ACCESS_DENIED' });
}

/** A function, or a class, that cannot be used. */
export function denied(world: Services, what: string, effect = 0): () => never {
  return function refuse() {
    world.mark(effect);
    return deny(world, what);
  };
}

/** A copy of a module with some members replaced. Its lazy getters stay lazy. */
export function amended(real: object, changes: Module): Module {
  const descriptors = { ...Object.getOwnPropertyDescriptors(real), ...Object.getOwnPropertyDescriptors(changes) };
  return Object.defineProperties({}, descriptors);
}

/** The callback form of a synchronous function: the work is done at once, and the answer comes in `drain`. */
export function withCallback(world: Services, work: AnyFunction, spread = (result: unknown) => [result]): AnyFunction {
  return (...args) => {
    while (args.length > 0 && args.at(-1) === undefined) args.pop();
    const callback = args.pop();
    if (typeof callback !== 'function') throw invalidArgument('The "cb" argument must be of type function.');
    let answer: unknown[];
    try {
      const result = work(...args);
      answer = result === undefined ? [null] : [null, ...spread(result)];
    } catch (error) {
      // Node checks the arguments before it starts the work.
      if (/^ERR_(INVALID_ARG|OUT_OF_RANGE)/.test(String((error as Module | undefined)?.code))) throw error;
      answer = [error];
    }
    world.timers.setImmediate(() => callback(...answer));
  };
}

export function invalidArgument(message: string): TypeError {
  return Object.assign(new TypeError(message), { code: 'ERR_INVALID_ARG_TYPE' });
}
