import { encode } from '../model/codec.js';
import { childrenOf, type Entry, isNode, type Node, type Value, walk } from '../model/value.js';
import { NO_SNAPSHOT, snapshot } from '../observe/snapshot.js';
import { kindOfValue } from '../slots/kinds.js';

const MOST_PARTS = 200;
const DATA = /^(array|object|map|set|date|regexp|bytes)$/;

/** The innermost parts at which two values differ, and the kind of value that holds them. */
export interface Difference {
  readonly one: Value;
  readonly other: Value;
  readonly within?: Node['kind'] | undefined;
}

export const dataOf = (live: unknown): Value | typeof NO_SNAPSHOT => snapshot(live, MOST_PARTS);

/** Whether `value` is written out in full, with no reference, function or resource in it. */
export function isData(value: Value): boolean {
  return !some(value, (part) => isNode(part) && !DATA.test(part.kind));
}

/** Whether a value says so little that any two operations might agree on it. */
export function isTrivial(value: Value): boolean {
  if (!isNode(value)) return !value || value === true;
  return /^(array|object|map|set)$/.test(value.kind) && childrenOf(value).length === 0;
}

export function some(value: Value, test: (part: Value) => boolean): boolean {
  let found = false;
  walk(value, (part) => {
    found ||= test(part);
  });
  return found;
}

/** None if they are the same data. The order of keys and members, the sign of zero and a missing prototype do not count. */
export function differenceOf(one: Value, other: Value, within?: Node['kind']): Difference | undefined {
  const here = { one, other, within };
  if (!isNode(one) || !isNode(other)) return one === other || Object.is(one, other) ? undefined : here;
  if (one.kind !== other.kind) return here;
  const [own, others] = [partsOf(one), partsOf(other)];
  if (own.length !== others.length) return here;
  if (one.kind === 'object' && other.kind === 'object' && keysOf(one.entries) !== keysOf(other.entries)) return here;
  if (own.length === 0) return one.kind === 'object' || encode(one) === encode(other) ? undefined : here;
  for (const [i, part] of own.entries()) {
    const difference = differenceOf(part, others[i], one.kind);
    if (difference) return difference;
  }
  return undefined;
}

/** Whether two live values are the same data. Undefined if either is not plain data. */
export function isSameData(one: unknown, other: unknown): boolean | undefined {
  const a = dataOf(one);
  const b = dataOf(other);
  return a === NO_SNAPSHOT || b === NO_SNAPSHOT ? undefined : !differenceOf(a, b);
}

/** Whether the difference is one that arithmetic on doubles makes. */
export function isRounding({ one, other }: Difference): boolean {
  return typeof one === 'number' && typeof other === 'number' && Math.abs(one - other) <= 1e-9 * (1 + Math.abs(one));
}

/** What `value` is made of, such as `string in array`. A law that holds for some of these need not be meant for others. */
export function featuresOf(value: Value, within = 'top', features = new Set<string>()): Set<string> {
  const kind = kindOfValue(value);
  const children = childrenOf(value);
  const isEmpty = (kind === 'array' || kind === 'object') && children.length === 0;
  const isOdd = typeof value === 'number' && !Number.isFinite(value);
  features.add(`${isEmpty ? 'empty ' : isOdd ? 'odd ' : ''}${kind} in ${within}`);
  for (const [key] of isNode(value) && value.kind === 'object' ? value.entries : []) {
    const marks = typeof key !== 'string' || key in Object.prototype ? [encode(key)] : key.match(/\W|^\d*$/g);
    for (const mark of marks ?? []) features.add(`key with ${mark.replace(/^\d+$/, 'digits')}`);
  }
  for (const child of children) featuresOf(child, kind, features);
  return features;
}

/** The kinds of the values directly inside `value`, and its own. */
export function kindsIn(value: Value): string {
  return `${kindOfValue(value)} of ${[...new Set(childrenOf(value).map(kindOfValue))].sort()}`;
}

const byCode = <T>(items: readonly T[], code: (item: T) => string): T[] =>
  items.toSorted((a, b) => (code(a) < code(b) ? -1 : 1));

const keysOf = (entries: readonly Entry[]): string => String(entries.map(([key]) => encode(key)).sort());

function partsOf(node: Node): readonly Value[] {
  if (node.kind === 'object') return byCode(node.entries, ([key]) => encode(key)).map(([, value]) => value);
  if (node.kind === 'map') return byCode(node.entries, encode).flat();
  return node.kind === 'set' ? byCode(node.items, encode) : childrenOf(node);
}
