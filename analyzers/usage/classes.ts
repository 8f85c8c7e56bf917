import { isFunction, unwrap } from '../../engine/syntax/nodes.js';
import { isBuiltinMethod } from '../builtins.js';
import { classNameOf, lineageOf } from '../linking/entity.js';
import { accessorKindOf } from '../linking/resolver.js';
import { append, tally } from '../maps.js';
import type { Subject } from '../subject.js';

/** A class that has most of the members used of a value. */
export interface Match {
  readonly name: string;
  /** The share of its data fields that are among them. */
  readonly fieldsUsed: number;
}

export type ClassMatcher = (fields: readonly string[], methods: readonly string[]) => Match[];

const MIN_SHARE = 0.75;
/** A member that more classes than this have is not looked up, which keeps matching linear. */
const MAX_OWNERS = 64;

/** The best-fitting classes come back, those with the fewest fields first. */
export function createClassMatcher({ routines, resolver }: Subject): ClassMatcher {
  const fieldOwners = new Map<string, string[]>();
  const methodOwners = new Map<string, string[]>();
  const sizes = new Map<string, number>();
  for (const { node } of routines) {
    const { instance } = resolver.entityAt(node);
    const name = classNameOf(instance);
    if (!instance || name === undefined || sizes.has(name)) continue;
    sizes.set(name, 0);
    for (const [member, [value]] of new Map(lineageOf(instance).flatMap((entity) => [...entity.members]))) {
      append(methodOwners, member, name);
      if (value && isFunction(unwrap(value)) && !accessorKindOf(value)) continue;
      append(fieldOwners, member, name);
      tally(sizes, name);
    }
  }
  return (fields, methods) => {
    if (fields.length === 0 && methods.every(isBuiltinMethod)) return [];
    const counts = new Map<string, number>();
    const owners = [...fields.map((name) => fieldOwners.get(name)), ...methods.map((name) => methodOwners.get(name))];
    for (const names of owners) for (const name of names?.slice(0, MAX_OWNERS) ?? []) tally(counts, name);
    const best = Math.max(0, ...counts.values());
    if (best < MIN_SHARE * owners.length) return [];
    return [...counts.keys()]
      .filter((name) => counts.get(name) === best)
      .sort((a, b) => sizes.get(a)! - sizes.get(b)!)
      .map((name) => ({ name, fieldsUsed: fields.length / Math.max(1, sizes.get(name)!) }));
  };
}
