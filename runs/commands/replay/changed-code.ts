import path from 'node:path';
import type { AnyNode } from 'acorn';
import { groupBy } from '../../../engine/group-by.js';
import type { Mutant, Target } from '../../../engine/model/layout.js';
import type { Place, Position } from '../../../engine/model/source.js';
import { planTargets } from '../../../sandbox/instrument/targets/walk.js';
import { createIgnored } from '../../../sandbox/secrets/ignored.js';
import { unitsOf } from '../../changes/fingerprints.js';
import type { AllSource } from '../../pipeline/report/all-source.js';
import type { Prepared } from '../../search/prepared.js';

const LAYOUT = /^(start|end|range|loc)$/;

/** The innermost statements, branches and functions of `source` that hold code which `other` lacks. */
export function changedTargets(source: AllSource, other: AllSource): number[] {
  const known = new Set(unitsOf(other).map(({ fingerprint }) => fingerprint));
  const [own, theirs] = [source, other].map((one) => groupBy(textsOf(one), ({ text }) => text));
  const fresh = new Set(
    [...own!].flatMap(([text, alike]) =>
      alike.length > (theirs!.get(text)?.length ?? 0) ? alike.map(({ id }) => id) : [],
    ),
  );
  const { targets } = source;
  const unitOf = (id: number) => (targets[id]!.kind === 'function' ? id : targets[id]!.within);
  const byUnit = groupBy([...targets.keys()], (id) => (unitOf(id) < 0 ? targets[id]!.file : unitOf(id)));
  return unitsOf(source).flatMap(({ fingerprint, file, target }) => {
    const inside = known.has(fingerprint) ? [] : (byUnit.get(target ?? file) ?? []);
    // Code that has only changed places is found nowhere else.
    return inside.some((id) => fresh.has(id))
      ? inside.filter((id) => fresh.has(id))
      : inside.filter((id) => target !== undefined && targets[id]!.kind === 'statement');
  });
}

/**
 * Tells the files that `other` lacks only because git ignores them, such as a bundle that a script imports. If the
 * entry itself is such a build, it is all that there is to compare.
 */
export function strayBuildsOf({ project, subject }: Prepared, other: Prepared): (file: string) => boolean {
  const isIgnored = createIgnored(project.root);
  const theirs = new Set(other.subject.files.map((file) => file.path));
  const strays = subject.files
    .map((file) => file.path)
    .filter((file) => !theirs.has(file) && isIgnored(path.join(project.root, file)));
  return (file) => strays.includes(file) && !strays.includes(project.entries[0]!.module);
}

/** The code of each target, without layout and without the targets inside it. */
function textsOf({ files }: AllSource): { id: number; text: string }[] {
  const targets: Target[] = [];
  return files.flatMap((file) => {
    const { functions, branches, statements } = planTargets(file, targets);
    const ids = new Map<AnyNode, number>([...branches, ...statements, ...functions]);
    return Array.from(ids, ([node, id]) => {
      const text = JSON.stringify(node, function (this: object, key, value) {
        if (LAYOUT.test(key) || (key === 'raw' && 'type' in this)) return undefined;
        return value !== node && ids.has(value) ? '' : typeof value === 'bigint' ? `${value}n` : value;
      });
      return { id, text };
    });
  });
}

/** The mutants that stand in one of the statements or branches. */
export function mutantsIn(targets: readonly Target[], mutants: readonly Mutant[]): number[] {
  const isNotAfter = (a: Position, b: Position) => a.line < b.line || (a.line === b.line && a.column <= b.column);
  const holds = (outer: Place, inner: Place) =>
    outer.file === inner.file && isNotAfter(outer.start, inner.start) && isNotAfter(inner.end, outer.end);
  const holders = targets.filter(({ kind }) => kind !== 'function');
  return [...mutants.keys()].filter((id) =>
    holders.some((target) => target.within === mutants[id]!.within && holds(target, mutants[id]!)),
  );
}
