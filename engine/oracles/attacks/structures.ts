import { childrenOf, isNode, type Node, type Value, withChildren } from '../../model/value.js';
import type { Random } from '../../random.js';

const EMPTY = { kind: 'object', entries: [] } as const;
const KEYS = ['a', 'b', 'c'];
/** So few that equal parts are common. */
const LEAVES: readonly Value[] = [1, 2, 1, 2, 'a', 'b', 0, '', null, true];
const EMPTY_PARTS: readonly Value[] = ['', '', null, 0, EMPTY, { kind: 'array', items: [] }];
const SYMBOL_KEYED: Value = {
  kind: 'object',
  entries: [
    [{ registered: 'a' }, 1],
    [{ registered: 'b' }, 2],
  ],
};
const RARE: readonly Value[] = [
  null,
  null,
  undefined,
  EMPTY,
  SYMBOL_KEYED,
  SYMBOL_KEYED,
  { ...EMPTY, bare: true },
  { kind: 'array', items: [] },
  { kind: 'array', items: [null] },
  { kind: 'date', time: 0 },
  { kind: 'regexp', source: 'a', flags: 'g' },
];

/** For a place that takes anything. */
export function anyData(random: Random): Value {
  return random.chance(0.5) ? random.pick(RARE) : holderOf(random, 2);
}

function holderOf(random: Random, depth: number): Value {
  const part = () => (depth > 1 && random.chance(0.5) ? holderOf(random, depth - 1) : random.pick(LEAVES));
  const first = part();
  const items = [first, ...Array.from({ length: random.below(3) }, () => (random.chance(0.4) ? first : part()))];
  const kind = random.pick(depth > 1 ? (['array', 'object', 'set', 'map'] as const) : (['array', 'object'] as const));
  if (kind === 'array') return { kind, items };
  if (kind === 'set') return { kind, items: items.filter((item, i) => isNode(item) || items.indexOf(item) === i) };
  return { kind, entries: items.map((item, i) => [KEYS[i]!, item] as const) };
}

/** `node` with an empty part, a part twice, its parts out of order, or one more level. `key` makes a new key. */
export function edgeStructure(node: Node, key: () => string, random: Random): Value {
  const children = childrenOf(node);
  const own = children.length > 0 ? random.pick(children) : random.pick(LEAVES);
  const unsorted: Value = { kind: 'array', items: typeof own === 'number' ? [2, 1] : ['b', 'a'] };
  const part = random.pick([random.pick(EMPTY_PARTS), own, own, unsorted, holderOf(random, 1)]);
  if (node.kind === 'array' || node.kind === 'set') {
    const longer = node.items.toSpliced(random.below(children.length + 1), 0, part);
    return { ...node, items: random.pick([longer, longer, longer, node.items.toReversed(), node.items.slice(1), []]) };
  }
  if (node.kind !== 'object') return node;
  const names = random.chance(0.4) ? [key()] : random.shuffled(KEYS).slice(0, isNode(part) ? random.between(1, 2) : 1);
  const kept = node.entries.filter(([name]) => !names.includes(name as string));
  return { ...node, entries: [...kept, ...names.map((name) => [name, part] as const)] };
}

/** What a loop over the keys of one side takes for `value`: its parts in another holder, or under another key. */
function lookalikeOf(value: Node, random: Random): Value {
  if (value.kind === 'array') return { kind: 'object', entries: value.items.map((item, i) => [`${i}`, item] as const) };
  if (value.kind !== 'object') return value;
  if (value.entries.length === 0 || random.chance(0.3)) return { kind: 'array', items: childrenOf(value) };
  return { ...value, entries: value.entries.with(random.below(value.entries.length), ['z', undefined]) };
}

/** A copy of `value` that differs in one part. */
export function nearTwin(value: Value, random: Random): Value {
  if (isNode(value) && random.chance(0.2)) return lookalikeOf(value, random);
  const children = childrenOf(value);
  if (!isNode(value) || children.length === 0) return random.pick(LEAVES);
  const at = random.below(children.length);
  return withChildren(value, children.with(at, nearTwin(children[at], random)));
}
