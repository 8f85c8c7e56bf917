import { type ExportPath, type Place, propertyKey } from '../model/operation.js';
import type { Instance } from '../world.js';

export type Holder = Record<PropertyKey, unknown>;

/** The live export at `of`, or at its first `depth` keys. Undefined if it is gone. */
export function exportAt(instance: Instance, of: ExportPath, depth = of.path.length): unknown {
  let value = instance.exports.get(of.module);
  for (let i = 0; i < depth && value !== undefined && value !== null; i++) {
    value = (value as Holder)[propertyKey(of.path[i]!)];
  }
  return value;
}

/** The live object whose member `place` is; undefined for a function of a module, and where the export is gone. */
export function holderAt(instance: Instance, place: Place): object | undefined {
  const holder = place.in === 'export' ? exportAt(instance, place.of) : place.in === 'global' && globalThis;
  return isObject(holder) ? holder : undefined;
}

export function isObject(value: unknown): value is Holder {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}

export function isPlainObject(value: unknown): value is Holder {
  if (typeof value !== 'object' || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || prototype === Object.prototype;
}

/** Whether `value` was made by `class`, and so cannot be called. */
export function isClassSyntax(value: unknown): boolean {
  return typeof value === 'function' && Object.getOwnPropertyDescriptor(value, 'prototype')?.writable === false;
}

/** The value of a data property along the prototype chain. No getter runs. */
export function lookUp(start: object, property: PropertyKey): unknown {
  for (let holder: unknown = start; isObject(holder); holder = Object.getPrototypeOf(holder)) {
    const descriptor = Object.getOwnPropertyDescriptor(holder, property);
    if (descriptor) return descriptor.value;
  }
  return undefined;
}

/** Whether what was thrown is a revoked proxy, or the engine's complaint about one. Any look at the first would throw. */
export function isRevoked(thrown: unknown, orComplaint = false): boolean {
  try {
    Array.isArray(thrown);
    return orComplaint && thrown instanceof TypeError && thrown.message.endsWith('a proxy that has been revoked');
  } catch {
    return true;
  }
}

/** Thrown for a statement that cannot be run at all. */
export const BROKEN = Symbol('broken');

type Callable = (...args: unknown[]) => unknown;

export function callable(value: unknown): Callable {
  if (typeof value !== 'function') throw BROKEN;
  return value as Callable;
}
