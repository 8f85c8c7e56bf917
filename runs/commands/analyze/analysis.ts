import type { ConstraintProfile, FunctionProfile } from '../../../analyzers/constraints/profile.js';
import type { TypeNode } from '../../../engine/analysis/type-node.js';
import type { Operation } from '../../../engine/model/operation.js';

/** What `fossick analyze --json` prints. Fields may be added; any other change raises the version. */
export interface Analysis {
  readonly formatVersion: 1;
  readonly seed: number;
  readonly packages: readonly PackageAnalysis[];
}

/** File paths are relative to the package, with `/`. */
export interface PackageAnalysis {
  readonly name: string;
  readonly files: readonly string[];
  /** The short search that finds the operations of returned objects, and shows what resists. */
  readonly trial: {
    readonly sequences: number;
    readonly branches: { readonly covered: number; readonly total: number };
    /** Whether the budget, an interrupt or the subject ended it early. */
    readonly cut: boolean;
  };
  /** The functions that the trial left something of, those with the most left first. */
  readonly hard: readonly HardFunction[];
  readonly operations: readonly OperationFacts[];
  /** The heaviest first. A number that JSON cannot hold is a string. */
  readonly constants: {
    readonly numbers: readonly Constant<number | string>[];
    readonly strings: readonly Constant<string>[];
    readonly names: readonly Constant<string>[];
    readonly patterns: readonly string[];
  };
  readonly types: readonly TypeNode[];
  /** `types` as a Mermaid flowchart. */
  readonly mermaid: string;
  readonly constraints: {
    readonly functions: readonly Omit<FunctionProfile, 'offset'>[];
    readonly summary: ConstraintProfile['summary'];
  };
  readonly loadFailures: readonly { readonly module: string; readonly message: string }[];
  readonly landscape?: Landscape;
}

export interface Constant<T> {
  readonly value: T;
  readonly weight: number;
}

export interface HardFunction {
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly called: boolean;
  readonly branches: { readonly covered: number; readonly total: number };
  /** What stands out in its path constraints. */
  readonly traits: readonly string[];
  /** The conditions that the trial got to but not past. */
  readonly guards: readonly {
    readonly line: number;
    readonly condition: string;
    readonly constraint: string;
    readonly advice: string;
  }[];
}

export interface OperationFacts {
  readonly id: string;
  readonly kind: Operation['kind'];
  readonly file: string;
  readonly line?: number;
  /** A type is the declared one, or else the one that the code uses the parameter as. */
  readonly parameters: readonly {
    readonly name: string;
    readonly type: string;
    readonly declared: boolean;
    readonly optional: boolean;
    readonly rest: boolean;
  }[];
  readonly returns: string;
  /** `unknown` where its code is not the package's, or could not be analyzed. */
  readonly purity: 'pure' | 'impure' | 'unknown';
  /** Why it is impure. */
  readonly reason?: string;
  /** What kept every call in the trial from being a test. */
  readonly obstacle?: string;
}

export interface Landscape {
  /** With crossover, then without. */
  readonly runs: readonly LandscapeRun[];
  /** The absolute paths of the two SVG files. */
  readonly plots: { readonly curve: string; readonly cloud: string };
}

export interface LandscapeRun {
  readonly crossover: boolean;
  readonly sequences: number;
  readonly cut: boolean;
  /** The best fitness of each generation. Less is better, and 0 is full coverage. */
  readonly curve: readonly number[];
  /** The mean fitness of the parents and of their children, in each segment of the fitness cloud. */
  readonly segments: readonly (readonly [parent: number, child: number])[];
  readonly populationInformationContent: number;
  readonly negativeSlopeCoefficient: number;
  readonly changeRate: number;
  readonly deltaChange: number;
}
