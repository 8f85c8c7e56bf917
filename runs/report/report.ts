import type { LoadFailure } from '../../engine/model/entry.js';
import type { Place } from '../../engine/model/source.js';
import type { StrategyName } from '../../engine/strategies/strategies.js';
import type { Framework } from '../runners/runners.js';
import type { Scoreboard } from './scoreboard.js';

export const REPORT_FORMAT = 1;

/** The content of `report.json`. Paths use `/`, and are relative to the package unless a field says otherwise. */
export interface Report {
  readonly formatVersion: typeof REPORT_FORMAT;
  readonly package: string;
  readonly seed: number;
  readonly strategy: StrategyName;
  readonly sandbox: { readonly realm: 'vm2' | 'process'; readonly reason: string };
  readonly seconds: number;
  /** Why the search ended. */
  readonly ended: 'budget' | 'sequences' | 'exhausted' | 'interrupted' | 'unchanged';
  readonly sequences: { readonly executed: number; readonly calls: number };
  /** Of the written suite, together with the `ownTests`. So are `lines`, `uncovered` and `mutation`. */
  readonly coverage: Coverage & { readonly files: Readonly<Record<string, Coverage>> };
  /** Branches that the search had covered at each moment. */
  readonly timeline: readonly { readonly seconds: number; readonly sequences: number; readonly branches: number }[];
  /** By file, each line on which a statement starts. */
  readonly lines: Readonly<Record<string, readonly LineCoverage[]>>;
  readonly uncovered: readonly UncoveredBranch[];
  readonly mutation: {
    readonly killed: number;
    readonly total: number;
    readonly survivors: readonly Survivor[];
    /** The budget ended before every mutant had been tried. The rest count neither as killed nor as survivors. */
    readonly partial?: true;
    /** A hash of the code and the tests, by which the next run knows whether the score still holds. */
    readonly basis?: string;
    /** How many the project's own tests kill. The `estimated` among them were not tried on those tests themselves. */
    readonly own?: { readonly killed: number; readonly estimated: number };
  };
  /** Present if the project has tests of its own, and the suite adds to them. */
  readonly ownTests?: OwnTestsReport;
  readonly suite: {
    readonly framework: Framework;
    /** As typed in the folder that the run was started in. */
    readonly command: string;
    readonly files: readonly { readonly path: string; readonly tests: readonly WrittenTest[] }[];
    /** Tests that this run wrote for the first time. */
    readonly added: number;
    /** Whether the project's own runner has passed the files that this run wrote. Absent if it had nothing to run. */
    readonly confirmed?: boolean | undefined;
    /** Why it has not, and what else may keep the project's own checks from passing or from running the tests. */
    readonly problems?: readonly string[];
  };
  /** Calls whose result is not what an earlier run recorded. */
  readonly changes: readonly Change[];
  /** The most certain first. */
  readonly findings: readonly ReportedFinding[];
  /** From `explore`: the findings of the last run that no longer hold. */
  readonly fixed?: readonly Pick<ReportedFinding, 'id' | 'kind' | 'operation'>[];
  /** How many findings rest on doubtful input, and are not listed. */
  readonly doubtful: number;
  readonly untested: readonly { readonly operation: string; readonly reason: string }[];
  readonly loadFailures: readonly (LoadFailure & { readonly fix?: string })[];
  /** What the tests replace with doubles or made-up values. */
  readonly replaced?: readonly { readonly name: string; readonly reason: string }[];
  /** A hash of each module whose findings are in this report, by which the next run knows what it need not search. */
  readonly searched?: readonly string[];
  /** What the run could not look at. */
  readonly unchecked?: readonly Unchecked[];
  /** What each heuristic of the search tried, and how often that reached something new. */
  readonly yields: readonly { readonly heuristic: string; readonly tried: number; readonly gained: number }[];
  /** In a competition: what running the suite showed, on the code of its class alone. */
  readonly scoreboard?: Scoreboard;
}

/** The `report.json` of a whole competition. Each class has a full report of its own. */
export interface CompetitionReport extends Pick<Report, 'formatVersion' | 'package' | 'seed' | 'seconds'> {
  readonly sequences: { readonly executed: number };
  readonly scoreboard: Scoreboard;
}

export type Gate = 'findings' | 'changes' | 'coverage';

export interface Unchecked {
  /** The conditions that cannot be met while this lasts. */
  readonly gates: readonly Gate[];
  /** With the next step, as sentences. */
  readonly reason: string;
}

export interface Count {
  readonly covered: number;
  readonly total: number;
}

export interface Coverage {
  readonly statements: Count;
  readonly branches: Count;
  readonly functions: Count;
}

export interface LineCoverage {
  readonly line: number;
  /**
   * A test that reaches it, as indexes into `suite.files` and that file's `tests`; null if none does. A line that
   * runs when its module loads is reached by any test of that module.
   */
  readonly test: readonly [file: number, test: number] | null;
  /** One of the project's own tests reaches it. */
  readonly own?: true;
}

export interface UncoveredBranch extends Place {
  /** The source of the condition that guards it, the kind of constraint, and what would get past it. */
  readonly condition?: string;
  readonly constraint?: string;
  readonly advice?: string;
}

/** A mutant that every written test passes on. */
export interface Survivor extends Place {
  readonly kind: string;
  /** The code that it replaces, on one line and cut short. */
  readonly original: string;
  readonly replacement: string;
  /** The two on one line each, cut down to where they differ. */
  readonly shown?: readonly [original: string, replacement: string];
}

/** What the project's own tests do without ours, and what ours add. */
export interface OwnTestsReport {
  readonly files: number;
  readonly passed: number;
  /** They count for nothing. */
  readonly failed: number;
  readonly passedOver: readonly { readonly file: string; readonly reason: string }[];
  readonly coverage: Coverage;
  /** For each test that this run wrote, what it does that theirs do not. */
  readonly additions: readonly Addition[];
  /** How many more tests would add something. */
  readonly leftOut: number;
}

export interface Addition {
  readonly file: string;
  readonly title: string;
  readonly line: number;
  /** Statements, branches and functions. */
  readonly covers: readonly (Place & { readonly kind: string })[];
  readonly kills: readonly Survivor[];
}

export interface WrittenTest {
  readonly title: string;
  /** Where it starts in its file. */
  readonly line: number;
}

export interface Change {
  readonly operation: string;
  /** The calls, as code. */
  readonly call: string;
  readonly before: string;
  readonly now: string;
  /** Where changes are grouped: what they are laid to, how many recorded calls differ, and of which operations. */
  readonly cause?: string;
  readonly calls?: number;
  readonly operations?: readonly string[];
  /** The function that they are laid to. */
  readonly source?: { readonly file: string; readonly line: number };
}

export interface ReportedFinding {
  readonly id: string;
  readonly kind: string;
  readonly operation: string;
  /** The failing test, relative to the report folder. */
  readonly file: string;
  /** From 0 to 1. */
  readonly confidence: number;
  /** The calls, as code. */
  readonly calls: string;
  readonly expected: string;
  readonly actual: string;
  readonly source?: { readonly file: string; readonly line: number; readonly text: string };
  /** An earlier run reported it too. */
  readonly known?: boolean;
  /** From `explore`: it is new, but no code that it runs through has changed since the last run. */
  readonly inOldCode?: true;
}
