import { encode } from '../../engine/model/codec.js';

const texts = new WeakMap<object, string>();

/** The encoding of immutable data, the same whatever order its fields were set in. */
export function canonical(data: object): string {
  if (!texts.has(data)) texts.set(data, encode(sorted(data)));
  return texts.get(data)!;
}

function sorted(data: unknown): unknown {
  if (Array.isArray(data)) return data.map(sorted);
  if (typeof data !== 'object' || data === null) return data;
  const entries = Object.entries(data).sort(([a], [b]) => compareText(a, b));
  return Object.fromEntries(entries.map(([key, value]) => [key, sorted(value)]));
}

/** By code unit, so that no locale has a say. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** One of `items` for each key: the first under `compare`. They are sorted by key, the shortest first. */
export function distinct<T>(
  items: readonly T[],
  keyOf: (item: T) => string,
  compare: (a: T, b: T) => number = () => 0,
): T[] {
  const best = new Map<string, T>();
  for (const item of items) {
    const key = keyOf(item);
    if (!best.has(key) || compare(item, best.get(key)!) < 0) best.set(key, item);
  }
  return [...best].sort(([a], [b]) => a.length - b.length || compareText(a, b)).map(([, item]) => item);
}
