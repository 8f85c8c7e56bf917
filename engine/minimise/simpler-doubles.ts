import { sizeOfDouble } from '../doubles/cost.js';
import type { Execution } from '../execute/execution.js';
import { doubleOf, holdsDouble, isDouble } from '../model/double.js';
import type { Sequence } from '../model/sequence.js';
import { childrenOf, isNode, type Value, withChildren } from '../model/value.js';

/** A double with an answer, a row or a method fewer. Its data stays as it is, so that it still looks like the real thing. */
export function* simplerDoubles(value: Value): Generator<Value> {
  if (typeof value === 'string' && sizeOfDouble(value) >= 1) yield* ['output', value.trim()];
  if (!isNode(value)) return;
  if (isDouble(value) && value.body.answers.length > 1) yield doubleOf(value.body.answers.slice(0, -1));
  if (value.kind === 'array' && value.items.length > 1) yield { ...value, items: value.items.slice(0, -1) };
  if (value.kind === 'object') {
    for (const [i, [, member]] of value.entries.entries())
      if (holdsDouble(member)) yield { ...value, entries: value.entries.toSpliced(i, 1) };
  }
  const children = childrenOf(value);
  for (const [i, child] of children.entries())
    for (const simpler of simplerDoubles(child)) yield withChildren(value, children.with(i, simpler));
}

/** The sequence without the methods of doubles that nothing called. Itself if there are none. */
export function withoutUncalled({ sequence, called }: Execution): Sequence {
  let isSmaller = false;
  const pruned = (value: Value): Value => {
    if (!isNode(value)) return value;
    if (value.kind !== 'object') return withChildren(value, childrenOf(value).map(pruned));
    const entries = value.entries.filter(([, member]) => !isDouble(member) || called.includes(member));
    isSmaller ||= entries.length < value.entries.length;
    return { ...value, entries: entries.map(([key, member]) => [key, pruned(member)]) };
  };
  const smaller = sequence.map((statement) => ({ ...statement, args: statement.args.map(pruned) }));
  return isSmaller ? smaller : sequence;
}
