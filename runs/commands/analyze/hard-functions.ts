import { explainBranch } from '../../../analyzers/constraints/explain.js';
import type { ConstraintProfile, FunctionProfile } from '../../../analyzers/constraints/profile.js';
import { groupBy } from '../../../engine/group-by.js';
import type { Target } from '../../../engine/model/layout.js';
import type { Prepared } from '../../search/prepared.js';
import { counted } from '../../words.js';
import type { HardFunction } from './analysis.js';

/** Explaining a branch takes some analysis. */
const MOST_EXPLAINED = { functions: 200, guards: 5 };

/** Joins what a trial left uncovered with what the constraints say of it. */
export function hardFunctionsOf(
  { subject, facts }: Prepared,
  uncovered: readonly number[],
  constraints: ConstraintProfile,
): HardFunction[] {
  const { targets } = subject;
  const open = new Set(uncovered);
  const sources = new Map(subject.files.map((file) => [file.path, file]));
  const profiles = new Map(
    constraints.functions.map((profile) => [`${profile.line} ${profile.file} ${profile.name}`, profile]),
  );
  const byOffset = new Map(constraints.functions.map((profile) => [`${profile.offset} ${profile.file}`, profile]));
  const branches = groupBy(
    targets.flatMap(({ kind }, id) => (kind === 'branch' ? id : [])),
    (id) => targets[id]!.within,
  );

  const left = targets.flatMap((target, fn) => {
    const own = target.kind === 'function' ? (branches.get(fn) ?? []) : [];
    const missed = own.filter((id) => open.has(id));
    return target.kind === 'function' && (missed.length > 0 || open.has(fn)) ? { target, fn, own, missed } : [];
  });
  left.sort((a, b) => b.missed.length - a.missed.length);
  return left.map(({ target: { name, file, start, offset }, fn, own, missed }, rank) => {
    // A constructor's target starts where its class does.
    const profile = byOffset.get(`${offset} ${file}`) ?? profiles.get(`${start.line} ${file} ${name}`);
    const frontier = rank < MOST_EXPLAINED.functions ? missed.filter((id) => !open.has(targets[id]!.parent)) : [];
    return {
      name: nameOf(fn, targets),
      file,
      line: start.line,
      called: !open.has(fn),
      branches: { covered: own.length - missed.length, total: own.length },
      traits: profile ? traitsOf(profile) : [],
      guards: frontier.slice(0, MOST_EXPLAINED.guards).flatMap((id) => {
        const explanation = explainBranch(sources.get(file)!, targets[id]!.offset, facts);
        return explanation && explanation.constraint !== 'reach'
          ? { line: targets[id]!.start.line, ...explanation }
          : [];
      }),
    };
  });
}

function nameOf(fn: number, targets: readonly Target[]): string {
  let named = targets[fn];
  while (named && !named.name) named = targets[named.within];
  if (!named) return 'an anonymous function';
  const name = /^(default|exports)$/.test(named.name!) ? 'the exported function' : named.name!;
  return named === targets[fn] ? name : `a function in ${name}`;
}

/** The features that CP4SE singles out as the ones that defeat a solver. */
function traitsOf({ pathCount, loops, innerLoops, metrics }: FunctionProfile): string[] {
  const sorts = [
    [metrics.externalCalls, 'outside calls'],
    [metrics.innerCalls + metrics.interCalls, 'other functions'],
    [metrics.strings, 'strings'],
    [metrics.floats, 'fractions'],
    [metrics.objects + metrics.arrays, 'objects'],
    [metrics.exceptions, 'exceptions'],
  ] as const;
  const present = sorts.filter(([mean]) => mean > 0).map(([, name]) => name);
  return [
    ...(pathCount > 1
      ? [`${pathCount} paths of ${counted(Number(metrics.constraints.toFixed(1)), 'constraint')}`]
      : []),
    ...(loops > 0 ? [counted(loops, 'loop') + (innerLoops > 0 ? ` (${innerLoops} nested)` : '')] : []),
    ...(present.length > 0 ? [`depends on ${present.join(', ')}`] : []),
  ];
}
