import { CALLBACK_MARK, isInputError } from '../execute/callbacks.js';
import type { Holder } from '../execute/exports.js';
import { keyOf } from '../model/operation.js';
import { BYTES_TYPES, type BytesType, type Entry, type Value } from '../model/value.js';

export const NO_SNAPSHOT = Symbol('no snapshot');

export const LONGEST_STRING = 400;

/** How a test can name a live object without writing it out, and which of its parts cannot be relied on. */
export interface Naming {
  nameOf(live: object | symbol): Value;
  isUnstable(primitive: string | number): boolean;
  /** Whether a name such as `_id` is data, as in a query, and no private member. */
  readonly keepsUnderscores?: boolean;
}

/** `live` as a value that a test can write out and compare with, if it is plain data of at most `size` parts. */
export function snapshot(live: unknown, size: number, naming?: Naming): Value | typeof NO_SNAPSHOT {
  let room = size;
  const take = (part: unknown): Value => {
    if (--room < 0) throw NO_SNAPSHOT;
    if (typeof part === 'string' || typeof part === 'number') {
      if (naming?.isUnstable(part) || (typeof part === 'string' && !isQuotable(part))) throw NO_SNAPSHOT;
      if (typeof part === 'string') room -= part.length >> 5;
      return part;
    }
    if (typeof part === 'symbol') {
      const name = Symbol.keyFor(part);
      return name === undefined ? (naming?.nameOf(part) ?? refuse()) : { kind: 'symbol', name };
    }
    if (typeof part !== 'function' && (typeof part !== 'object' || part === null)) return part as Value;
    return takeObject(part as Holder, take, naming) ?? naming?.nameOf(part) ?? refuse();
  };
  try {
    return take(live);
  } catch {
    return NO_SNAPSHOT;
  }
}

function takeObject(live: Holder, take: (part: unknown) => Value, naming?: Naming): Value {
  const prototype = Object.getPrototypeOf(live);
  if (typeof live === 'function') return undefined;
  if (prototype === Array.prototype && Array.isArray(live)) {
    if (live.length > 1000 || Object.keys(live).length !== live.length) refuse();
    return { kind: 'array', items: live.map(take) };
  }
  if (prototype === Object.prototype || prototype === null) {
    if (Array.isArray(live) || Symbol.toStringTag in live || Object.hasOwn(live, 'callee')) return undefined;
    const entries = enumerableKeys(live).map((property): Entry => {
      const descriptor = Object.getOwnPropertyDescriptor(live, property)!;
      if (
        !('value' in descriptor) ||
        (typeof property === 'string' && !naming?.keepsUnderscores && /^_[A-Za-z]/.test(property))
      )
        refuse();
      return [keyOf(property) ?? refuse(), take(descriptor.value)];
    });
    return prototype === null ? { kind: 'object', entries, bare: true } : { kind: 'object', entries };
  }
  const bytes = bytesTypeOf(live);
  if (bytes) return { kind: 'bytes', type: bytes, items: bytesOf(live).map((item) => take(item) as number) };
  if (Object.keys(live).length > 0) return undefined;
  if (prototype === Date.prototype) return Number.isNaN(+live) ? refuse() : { kind: 'date', time: +live };
  if (live instanceof RegExp && prototype === RegExp.prototype && live.lastIndex === 0) {
    return { kind: 'regexp', source: take(live.source) as string, flags: live.flags };
  }
  if (live instanceof Set && prototype === Set.prototype) return { kind: 'set', items: [...live].map(take) };
  if (live instanceof Map && prototype === Map.prototype) {
    return { kind: 'map', entries: [...live].map(([key, value]) => [take(key), take(value)] as const) };
  }
  if (live instanceof Error && isInputError(live))
    return { kind: 'error', type: live.name as 'Error', message: live.message };
  return undefined;
}

export function enumerableKeys(live: object): (string | symbol)[] {
  const symbols = Object.getOwnPropertySymbols(live);
  const names = Object.keys(live);
  return symbols.length === 0
    ? names
    : [...names, ...symbols.filter((symbol) => Object.prototype.propertyIsEnumerable.call(live, symbol))];
}

export function bytesTypeOf(live: object): BytesType | undefined {
  if (!ArrayBuffer.isView(live) && !(live instanceof ArrayBuffer)) return undefined;
  const { name } = live.constructor;
  return BYTES_TYPES.find((type) => type === name);
}

export function bytesOf(live: object): number[] {
  if (live instanceof DataView) return bytesOf(new Uint8Array(live.buffer, live.byteOffset, live.byteLength));
  const view = live instanceof ArrayBuffer ? new Uint8Array(live) : (live as Uint8Array);
  return Array.from(view.subarray(0, 1001), Number);
}

/** Source text and stacks change with every refactoring, so no assertion may quote them. */
export function isQuotable(text: string): boolean {
  if (text.length < 16) return true;
  return (
    text.length <= LONGEST_STRING &&
    !text.includes(CALLBACK_MARK) &&
    !/fossick|\n\s+at .*:\d|\[native code\]/.test(text)
  );
}

function refuse(): never {
  throw NO_SNAPSHOT;
}
