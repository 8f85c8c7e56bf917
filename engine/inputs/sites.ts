import { type Method, slotAt } from '../catalog/method.js';
import type { MethodPool } from '../catalog/method-pool.js';
import { withInputs } from '../model/reindex.js';
import type { Sequence, Statement } from '../model/sequence.js';
import { childrenOf, isNode, type Node, type Value, withChildren } from '../model/value.js';
import { kindOfValue } from '../slots/kinds.js';
import type { Slot } from '../slots/slot.js';

/** One value inside a sequence: an argument, or a part of one. */
export interface Site {
  readonly statement: number;
  /** The argument's position, then the index of each child on the way down. */
  readonly path: readonly number[];
  readonly value: Value;
  readonly slot: Slot;
  readonly method: Method;
}

/** The slot of the child at `index` of `value`, which stands in `slot`. */
export function childSlot(slot: Slot, value: Node, index: number): Slot {
  const choice =
    slot.choiceFor(value, kindOfValue(value) ?? 'object') ?? slot.choiceOf('Iterable') ?? slot.choiceOf('array')!;
  const key = value.kind === 'object' ? value.entries[index]![0] : undefined;
  return typeof key === 'string' ? choice.field(key) : choice.item(index);
}

/** Every value of the statements whose operations are known, outer ones first. */
export function sitesOf(sequence: Sequence, pool: MethodPool): Site[] {
  const sites: Site[] = [];
  sequence.forEach(({ operation, args }, statement) => {
    const method = pool.get(operation.id);
    if (!method) return;
    const visit = (value: Value, slot: Slot, path: number[]) => {
      sites.push({ statement, path, value, slot, method });
      if (!isNode(value)) return;
      for (const [i, child] of childrenOf(value).entries()) visit(child, childSlot(slot, value, i), [...path, i]);
    };
    for (const [i, arg] of args.entries()) visit(arg, slotAt(method.signature, i), [i]);
  });
  return sites;
}

/** `statement` with `value` at `path`. */
export function withValueAt(statement: Statement, path: readonly number[], value: Value): Statement {
  const put = (values: readonly Value[], depth: number): Value[] => {
    const copy = values.slice();
    const index = path[depth]!;
    const holder = copy[index] as Node;
    copy[index] = depth === path.length - 1 ? value : withChildren(holder, put(childrenOf(holder), depth + 1));
    return copy;
  };
  return withInputs(statement, statement.receiver, put(statement.args, 0));
}

/** `sequence` with `value` in the place of the site's. */
export function withSiteSet(
  sequence: Sequence,
  { statement, path }: Pick<Site, 'statement' | 'path'>,
  value: Value,
): Sequence {
  return sequence.with(statement, withValueAt(sequence[statement]!, path, value));
}

export function textSitesOf(sequence: Sequence, pool: MethodPool): (Site & { readonly value: string })[] {
  return sitesOf(sequence, pool).filter((site): site is Site & { value: string } => typeof site.value === 'string');
}

export interface LiveSite {
  readonly site: Site;
  readonly live: unknown;
}
