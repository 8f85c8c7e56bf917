import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { types } from 'node:util';
import type { Entry, Value } from '../../../engine/model/value.js';

const MOST_PARTS = 400;
const LONGEST_TEXT = 20_000;
const UNFIT = Symbol('unfit');

/**
 * Live arguments as values, without running any code of theirs. They may be of another realm. `origins` has the call
 * that gave each object. Undefined if one is too large, of an unknown class, or a place in the copy that is no file.
 */
export function describeArguments(
  live: readonly unknown[],
  origins: WeakMap<object, number>,
  root: string,
): Value[] | undefined {
  let room = MOST_PARTS;
  const take = (part: unknown): Value => {
    if (--room < 0 || typeof part === 'symbol') throw UNFIT;
    if (typeof part === 'string') return textOf(part, root);
    if (part === null || (typeof part !== 'object' && typeof part !== 'function')) return part as Value;
    const index = origins.get(part);
    return index === undefined ? objectOf(part, take) : { kind: 'ref', index };
  };
  try {
    return live.slice(0, live.findLastIndex((arg) => arg !== undefined) + 1).map(take);
  } catch {
    return undefined;
  }
}

/** Whether it is written out where it is passed, and not referred to. */
export function isData(live: object): boolean {
  if (types.isProxy(live) || typeof live === 'function') return false;
  if (Array.isArray(live)) return Array.isArray(Object.getPrototypeOf(live));
  const holdsCode = ({ value, get }: PropertyDescriptor) => typeof value === 'function' || get !== undefined;
  return isPlain(live) && !Object.values(Object.getOwnPropertyDescriptors(live)).some(holdsCode);
}

function isPlain(live: object): boolean {
  const prototype = Object.getPrototypeOf(live);
  return prototype === null || Object.hasOwn(prototype, 'isPrototypeOf');
}

function textOf(text: string, root: string): Value {
  if (text.length > LONGEST_TEXT) throw UNFIT;
  const mayBeFile = text.length < 500 && /^[^\0\n]*[\\/][\w.-]+\.\w+$/.test(text);
  const file = mayBeFile ? path.resolve(text) : '';
  if (file.startsWith(root + path.sep) && statSync(file, { throwIfNoEntry: false })?.isFile()) {
    const content = readFileSync(file, 'utf8');
    if (content.length <= LONGEST_TEXT) return { kind: 'file', name: path.basename(file), content };
  }
  if (text.includes(root) || text.includes(process.env.TMPDIR ?? root)) throw UNFIT;
  return text;
}

function objectOf(live: object, take: (part: unknown) => Value): Value {
  if (types.isProxy(live)) throw UNFIT;
  if (typeof live === 'function') {
    const name = Object.getOwnPropertyDescriptor(live, 'name')?.value;
    return { kind: 'export', of: { module: '', path: [typeof name === 'string' ? name : ''] } };
  }
  if (Array.isArray(live)) return { kind: 'array', items: Array.from(live, take) };
  if (types.isDate(live)) return { kind: 'date', time: +live };
  if (types.isRegExp(live)) return { kind: 'regexp', source: live.source, flags: live.flags };
  if (types.isSet(live)) return { kind: 'set', items: Array.from(live, take) };
  if (types.isMap(live)) return { kind: 'map', entries: Array.from(live, ([key, item]) => [take(key), take(item)]) };
  if (types.isUint8Array(live) && live.length <= MOST_PARTS)
    return { kind: 'bytes', type: Buffer.isBuffer(live) ? 'Buffer' : 'Uint8Array', items: [...live] };
  if (types.isNativeError(live)) return { kind: 'error', type: 'Error', message: String(take(live.message)) };
  if (live instanceof URL && live.protocol !== 'file:') return { kind: 'url', href: live.href };
  if (!isPlain(live)) throw UNFIT;
  const entries = Object.keys(live).map((key): Entry => {
    const descriptor = Object.getOwnPropertyDescriptor(live, key)!;
    if (!('value' in descriptor)) throw UNFIT;
    return [key, take(descriptor.value)];
  });
  return { kind: 'object', entries };
}
