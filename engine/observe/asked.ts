import type { Execution } from '../execute/execution.js';
import { type Holder, isObject, isPlainObject } from '../execute/exports.js';
import { holdsDouble, isDouble } from '../model/double.js';
import type { Sequence } from '../model/sequence.js';
import type { Access, Assertion } from '../model/test-case.js';
import { isNode, type Value } from '../model/value.js';
import { equals } from './assertions.js';
import { type Naming, NO_SNAPSHOT, snapshot } from './snapshot.js';

const LARGEST_CALLS = 160;
const DEEPEST = 5;
const MOST_PARTS = 12;

/** Whether statement `index` is a double, or an object with doubles for methods. */
export function isDoubleAt(sequence: Sequence, index: number): boolean {
  const { operation, args } = sequence[index]!;
  if (operation.kind !== 'value' && operation.kind !== 'double') return false;
  const [value] = args;
  const isNamed = (member: Value) => isNode(member) && member.kind === 'ref' && isDoubleAt(sequence, member.index);
  return (
    holdsDouble(value) ||
    (isNode(value) && value.kind === 'object' && value.entries.some(([, member]) => isNamed(member)))
  );
}

/** What each double was asked, and what the code wrote into the records that they gave. */
export function askedOf(execution: Execution, naming: Naming): Assertion[] {
  const { sequence, results, recorded } = execution;
  const roots = [...results.keys()].filter((root) => isDoubleAt(sequence, root));
  // A double that stands in an answer is called after the one that gives that answer.
  const isImported = (root: number) => Number(sequence[root]!.operation.kind === 'double');
  return roots
    .sort((a, b) => isImported(b) - isImported(a))
    .flatMap((root): Assertion[] => {
      const live = results[root];
      const [value] = sequence[root]!.args;
      const parts = isDouble(value)
        ? partsOf(recorded?.get(root), [{ kind: 'calls' }], naming)
        : changesOf(live as Holder, value);
      return parts
        .slice(0, MOST_PARTS)
        .map(([path, part]) => ({ observation: { root, path }, expected: { kind: 'equal', value: part } }));
    });

  function changesOf(live: Holder, before: Value): [Access[], Value][] {
    const entries = isNode(before) && before.kind === 'object' ? before.entries : [];
    const isAsBefore = (key: string) =>
      entries.some(([own, value]) => own === key && (isNode(value) || equals(execution, live[key], value)));
    return Object.keys(live).flatMap((key) =>
      isAsBefore(key) ? [] : partsOf(live[key], [{ kind: 'field', key }], naming),
    );
  }
}

/** `live` whole if it can be written out, or else those of its parts that can: the data of a command, but no callback. */
function partsOf(live: unknown, path: Access[], naming: Naming): [Access[], Value][] {
  const whole = snapshot(live, LARGEST_CALLS, { ...bound(naming), keepsUnderscores: true });
  if (whole !== NO_SNAPSHOT) return [[path, whole]];
  if (typeof live !== 'object' || !isObject(live) || path.length > DEEPEST) return [];
  const into = (key: string | number) => partsOf(live[key], [...path, { kind: 'field', key }], naming);
  if (Array.isArray(live))
    return [...(path.length === 1 ? into('length') : []), ...live.slice(0, MOST_PARTS).flatMap((_, i) => into(i))];
  if (live instanceof URL) return into('href');
  if (live instanceof Error) return into('message');
  const keys = Object.keys(live).filter((key) => 'value' in Object.getOwnPropertyDescriptor(live, key)!);
  if (isPlainObject(live)) return keys.flatMap(into);
  // Of another package's object, only what it was made from is worth knowing.
  return keys.filter((key) => /^(input|url|method|params|data|body|text|values)$/.test(key)).flatMap(into);
}

const bound = (naming: Naming): Naming => ({
  nameOf: (live) => naming.nameOf(live),
  isUnstable: (primitive) => naming.isUnstable(primitive),
});
