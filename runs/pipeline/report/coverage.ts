import { explainBranch } from '../../../analyzers/constraints/explain.js';
import { groupBy } from '../../../engine/group-by.js';
import type { Target } from '../../../engine/model/layout.js';
import type { Count, Coverage, LineCoverage, Report } from '../../report/report.js';
import type { Prepared } from '../../search/prepared.js';
import type { Suite } from '../suite.js';
import type { AllSource } from './all-source.js';

type TestPlace = NonNullable<LineCoverage['test']>;

/** What the written suite covers together with the project's own tests, as a coverage tool would count it over all the source. */
export function coverageOf(
  { subject, facts }: Prepared,
  suite: Suite,
  source: AllSource,
): Pick<Report, 'coverage' | 'lines' | 'uncovered'> {
  const reachedBy = new Map<Target, TestPlace>();
  suite.written.files.forEach(({ tests }, file) => {
    tests.forEach(({ test }, index) => {
      if (!suite.covered.has(test)) return;
      const ids = [...(suite.covered.get(test) ?? []), ...(reachedBy.size === 0 ? suite.loaded : [])];
      for (const target of ids.map((id) => subject.targets[id]!))
        if (!reachedBy.has(target)) reachedBy.set(target, [file, index]);
    });
  });

  const theirs = new Set(Array.from(suite.gaps?.own.covered ?? [], (id) => subject.targets[id]!));
  const isCovered = (target: Target) => reachedBy.has(target) || theirs.has(target);
  const measure = (targets: readonly Target[]): Coverage => {
    const count = (kind: Target['kind']): Count => {
      const own = targets.filter((target) => target.kind === kind);
      return { covered: own.filter(isCovered).length, total: own.length };
    };
    return { statements: count('statement'), branches: count('branch'), functions: count('function') };
  };
  const linesOf = (targets: readonly Target[]): LineCoverage[] => {
    const byLine = groupBy(
      targets.filter(({ kind }) => kind === 'statement'),
      ({ start }) => start.line,
    );
    const lines = [...byLine].map(([line, own]) => ({
      line,
      test: own.map((target) => reachedBy.get(target)).find(Boolean) ?? null,
      ...(own.some((target) => theirs.has(target)) && { own: true as const }),
    }));
    return lines.sort((a, b) => a.line - b.line);
  };
  const byFile = groupBy(source.targets, ({ file }) => file);
  const perFile = <T>(describe: (targets: readonly Target[]) => T) =>
    Object.fromEntries(source.files.map(({ path }) => [path, describe(byFile.get(path) ?? [])]));
  const sources = new Map(subject.files.map((file) => [file.path, file]));
  const uncovered = subject.targets.filter((target) => target.kind === 'branch' && !isCovered(target));
  return {
    coverage: { ...measure(source.targets), files: perFile(measure) },
    lines: perFile(linesOf),
    uncovered: uncovered.map(({ file, start, end, offset }) => ({
      file,
      start,
      end,
      ...explainBranch(sources.get(file)!, offset, facts),
    })),
  };
}
