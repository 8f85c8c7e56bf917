import type { Service } from '../../engine/model/web.js';

/** Frameworks are told apart by their shapes, and only a few members of each are read. */
// biome-ignore lint/suspicious/noExplicitAny: the shapes are those of other packages, in several versions
export type Loose = any;

/** All that we know of one web framework. */
export interface Framework {
  /** Is shown the exports of each dependency's module as it loads, in order to watch what apps are made of. */
  watch(exports: Loose): void;
  /** Undefined unless `value` is one of its apps or routers, or what it gives to a server. */
  serviceOf(value: Loose): Service | undefined;
}

export interface Observer {
  /** The statement target that is running. */
  site(): number;
  noteError(error: unknown): void;
}

/** Has `after` see each call of a method once it has returned. */
export function afterCalls(holder: Loose, name: string, after: (self: Loose, args: Loose[], result: Loose) => void) {
  const real = holder[name];
  holder[name] = function (this: unknown, ...args: unknown[]) {
    const result = Reflect.apply(real, this, args);
    after(this, args, result);
    return result;
  };
}

/** The data property of a function or an object. No getter runs. */
export function ownOf(holder: unknown, key: PropertyKey): Loose {
  return Object(holder) === holder ? Object.getOwnPropertyDescriptor(holder, key)?.value : undefined;
}

export const inherits = (value: unknown, prototype: object): boolean =>
  Object.prototype.isPrototypeOf.call(prototype, value as object);
