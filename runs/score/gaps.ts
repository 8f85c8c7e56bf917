import { groupBy } from '../../engine/group-by.js';
import type { Subject } from '../../sandbox/subject.js';
import type { Survivor } from '../report/report.js';
import { survivorsOf } from '../report/survivors.js';

/** What a suite misses. */
export interface Gaps {
  /** By file, the lines on which a statement or a branch starts that no test runs. */
  readonly uncovered: Readonly<Record<string, readonly number[]>>;
  /** The mutants that no test reaches or notices. One that a sample left out is not among them. */
  readonly survivors: readonly Survivor[];
}

export function gapsOf(subject: Subject, uncovered: readonly number[], survivors: readonly number[]): Gaps {
  const targets = uncovered.map((id) => subject.targets[id]!).filter(({ kind }) => /statement|branch/.test(kind));
  const lines = Array.from(
    groupBy(targets, ({ file }) => file),
    ([file, own]) => [file, [...new Set(own.map(({ start }) => start.line))].sort((a, b) => a - b)],
  );
  const mutants = survivors.map((id) => subject.mutants()[id]!);
  return { uncovered: Object.fromEntries(lines), survivors: survivorsOf(mutants, subject.files) };
}
