import type { FailCondition } from '../config/options.js';
import { counted, percent } from '../words.js';
import type { Gate, Report } from './report.js';

export interface RunResult {
  /** One for each package that was tested: a monorepo gives several. */
  readonly packages: readonly PackageResult[];
  /** Each condition of `failOn` and `minCoverage` that was not met, as a sentence. */
  readonly failures: readonly string[];
}

export interface PackageResult {
  readonly report: Report;
  /** Absolute, like `reportDir`. */
  readonly root: string;
  readonly reportDir: string;
}

export interface Conditions {
  readonly failOn: readonly FailCondition[];
  readonly minCoverage?: number;
}

/** `passedOver` has the name of each package that could not be tested, and why. */
export function resultOf(
  packages: readonly PackageResult[],
  conditions: Conditions,
  passedOver: readonly string[] = [],
): RunResult {
  const gates = gatesOf(conditions);
  const flags = (among: readonly Gate[]) => [...gates].flatMap(([flag, gate]) => (among.includes(gate) ? flag : []));
  const unmet = (reason: string, among: readonly Gate[]) =>
    flags(among).length > 0 ? `Cannot check ${flags(among).join(' and ')} for ${reason}` : [];
  const failures = packages.flatMap(({ report }) => [
    ...failuresOf(report, conditions),
    ...(report.unchecked ?? []).flatMap(({ gates, reason }) => unmet(`${report.package}: ${reason}`, gates)),
  ]);
  return { packages, failures: [...failures, ...passedOver.flatMap((reason) => unmet(reason, [...gates.values()]))] };
}

/** What each condition depends on, by its flag. */
function gatesOf({ failOn, minCoverage }: Conditions): Map<string, Gate> {
  const gates = new Map<string, Gate>(failOn.map((own) => [`--fail-on ${own}`, own === 'changes' ? own : 'findings']));
  return minCoverage === undefined ? gates : gates.set('--min-coverage', 'coverage');
}

function failuresOf(report: Report, { failOn, minCoverage }: Conditions): string[] {
  const counts: Record<FailCondition, [number, string]> = {
    findings: [report.findings.length, 'finding'],
    'new-findings': [report.findings.filter(({ known }) => !known).length, 'new finding'],
    changes: [report.changes.length, 'changed result'],
  };
  const failures = [...new Set(failOn)]
    .filter((condition) => counts[condition][0] > 0)
    .map((condition) => `${report.package} has ${counted(...counts[condition])} (--fail-on ${condition}).`);

  const { branches } = report.coverage;
  if (minCoverage !== undefined && branches.covered * 100 < minCoverage * branches.total) {
    failures.push(`${report.package} has ${percent(branches)} branch coverage (--min-coverage ${minCoverage}).`);
  }
  return failures;
}
