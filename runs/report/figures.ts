// What the terminal and the page both say about a report.
import { groupBy } from '../../engine/group-by.js';
import type { LoadFailure } from '../../engine/model/entry.js';
import type { Count, Coverage, Report } from './report.js';

export const MEASURES = ['statements', 'branches', 'functions'] as const;

export function grade({ covered, total }: Count): 'good' | 'fair' | 'poor' {
  if (covered >= total * 0.8) return 'good';
  return covered >= total * 0.5 ? 'fair' : 'poor';
}

export function testCount({ suite }: Report): number {
  return suite.files.reduce((sum, file) => sum + file.tests.length, 0);
}

export function mutationScore({ mutation }: Report): Count {
  return { covered: mutation.killed, total: mutation.total };
}

/** The files with the most left uncovered come first. */
export function filesByNeed(report: Report): [file: string, coverage: Coverage][] {
  const missed = (coverage: Coverage) => MEASURES.reduce((sum, m) => sum + coverage[m].total - coverage[m].covered, 0);
  return Object.entries(report.coverage.files).sort(([, a], [, b]) => missed(b) - missed(a));
}

export const ENDINGS: Record<Report['ended'], string> = {
  budget: 'The search used its whole budget.',
  sequences: 'The search stopped at the number of sequences that was asked for.',
  exhausted: 'The search stopped early: nothing was left to gain.',
  interrupted: 'The search was interrupted. What it had found is written.',
  unchanged: 'Nothing has changed since it was last searched. For more, give a larger --budget or another --seed.',
};

const LOAD_CAUSES: Record<LoadFailure['cause'], string> = {
  syntax: 'A syntax error',
  missing: 'A missing dependency',
  native: 'A native add-on is needed',
  browser: 'A browser is needed',
  denied: 'Loading needs something that the sandbox denies',
  pending: 'Loading waits for something that never comes',
  endless: 'Loading does not end',
  threw: 'An error is thrown on loading',
};

/** The chain of imports that leads to the fault, and the fault. */
export function loadFailureLine({ chain, module, message }: LoadFailure): string {
  return `${chain.join(' → ') || module}: ${message}`;
}

export function loadFailuresByCause(
  report: Pick<Report, 'loadFailures'>,
): { cause: string; fix?: string; modules: LoadFailure[] }[] {
  return groupsOf(report.loadFailures, ({ cause, fix }) => `${cause} ${fix}`).map((modules) => ({
    cause: LOAD_CAUSES[modules[0]!.cause],
    fix: modules[0]!.fix,
    modules,
  }));
}

export function untestedByReason(report: Report): { reason: string; operations: string[] }[] {
  return groupsOf(report.untested, ({ reason }) => reason).map((group) => ({
    reason: group[0]!.reason,
    operations: group.map(({ operation }) => operation),
  }));
}

/** The largest group comes first. */
function groupsOf<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  return [...groupBy(items, keyOf).values()].sort((a, b) => b.length - a.length);
}
