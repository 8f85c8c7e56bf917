import { isDouble } from '../model/double.js';
import { childrenOf, type Entry, isNode, type Node, type Value, withChildren } from '../model/value.js';
import type { Slot } from '../slots/slot.js';
import type { Draft } from './draft.js';
import { anyNumber, nudged } from './numbers.js';
import { childSlot } from './sites.js';
import { editedString } from './strings.js';
import { hasKey, type Values } from './values.js';

const MOST_ITEMS = 40;

/** `value` with one small change somewhere inside it, or now and then a new value altogether. */
export function editedValue(values: Values, value: Value, slot: Slot, draft: Draft, depth = 0): Value {
  const { random } = values;
  // Its answers have edits of their own, which keep their shape.
  if (isDouble(value)) return value;
  if (random.chance(isNode(value) ? 0.12 : 0.22)) return values.any(slot, draft, depth);
  if (typeof value === 'number') {
    const number = random.chance(0.65) ? nudged(random, value) : anyNumber(random, values.lexicon);
    return slot.admits(number, random) ? number : random.below(10);
  }
  if (typeof value === 'string') return editedString(values, value, slot);
  if (typeof value === 'boolean') return !value;
  if (!isNode(value)) return values.any(slot, draft, depth);

  const children = childrenOf(value);
  if (children.length > 0 && random.chance(0.55)) {
    const i = random.below(children.length);
    return withChildren(
      value,
      children.with(i, editedValue(values, children[i], childSlot(slot, value, i), draft, depth + 1)),
    );
  }
  switch (value.kind) {
    case 'array':
    case 'set':
    case 'iterator':
      return { ...value, items: editedItems(values, value, slot, draft, depth) };
    case 'object':
      return { ...value, entries: editedEntries(values, value, slot, draft, depth) };
    case 'date':
      return {
        kind: 'date',
        time: (value.time || 0) + random.between(-30, 30) * random.pick([1000, 3_600_000, 86_400_000]),
      };
    case 'bytes':
      return {
        ...value,
        items: value.items.toSpliced(random.below(value.items.length + 1), random.below(2), random.below(256)),
      };
    case 'file':
      return value.content === undefined
        ? values.any(slot, draft, depth)
        : { ...value, content: editedString(values, value.content, slot) };
    default:
      return values.any(slot, draft, depth);
  }
}

function editedItems(
  values: Values,
  list: Node & { items: readonly Value[] },
  slot: Slot,
  draft: Draft,
  depth: number,
): readonly Value[] {
  const { random } = values;
  const { items } = list;
  const at = random.below(items.length);
  const roll = items.length === 0 ? 0 : items.length >= MOST_ITEMS ? 5 : random.below(10);
  if (roll < 5) {
    const place = random.chance(0.5) ? items.length : at;
    const itemSlot = childSlot(slot, list, place);
    const added =
      roll === 4 ? editedValue(values, items[at], itemSlot, draft, depth + 1) : values.any(itemSlot, draft, depth + 1);
    return items.toSpliced(place, 0, added);
  }
  if (roll < 7) return items.toSpliced(at, 1);
  if (roll === 7) return items.toSpliced(at, 0, items[at]);
  if (roll === 8) return random.shuffled(items);
  // Distinct numbers show where each one went.
  const count = random.between(1, 8);
  return typeof items[0] === 'number'
    ? Array.from({ length: items.length + count }, (_, i) => i + 1)
    : [...items, ...items.slice(0, count)];
}

function editedEntries(
  values: Values,
  object: Node & { kind: 'object' },
  slot: Slot,
  draft: Draft,
  depth: number,
): readonly Entry[] {
  const { random } = values;
  const { entries } = object;
  const at = random.below(entries.length);
  const roll = entries.length === 0 ? 0 : random.below(10);
  if (roll >= 8 || entries.length >= MOST_ITEMS) return entries.toSpliced(at, 1);
  const choice = slot.choiceFor(object, 'object');
  const key =
    choice && choice.fields.length > 0 && random.chance(0.8) ? random.pick(choice.fields).name : values.key(draft);
  if (!choice || hasKey(entries, key)) return entries;
  if (roll === 7) return entries.with(at, [key, entries[at]![1]]);
  return [
    ...entries,
    [key, values.any(typeof key === 'string' ? choice.field(key) : choice.item(0), draft, depth + 1)],
  ];
}
