import type { Component } from '../../engine/model/components.js';
import type { StrategyName } from '../../engine/strategies/strategies.js';
import type { DoubleRules } from '../../sandbox/module-protocol.js';
import type { Framework } from '../runners/runners.js';
import type { FailCondition, PlainValue, SandboxChoice } from './options.js';

/** The flags and the config of one run, checked and merged. Paths are absolute. */
export interface Settings {
  /** The folder that the command was started in. */
  readonly cwd: string;
  /** As the user gave it: a folder, a file, a glob or an installed package's name. */
  readonly target: string;
  /** Milliseconds for the whole command. With neither this nor `maxSequences`, it follows from the amount of code. */
  readonly budget?: number;
  /** The `performance.now()` from which the budget counts: 0, the start of the process, for the command line. */
  readonly startedAt: number;
  readonly maxSequences?: number;
  readonly seed: number;
  readonly jobs: number;
  /** Globs over operation ids and file paths. */
  readonly only: readonly string[];
  readonly omit: readonly string[];
  readonly strategy: StrategyName;
  readonly disable: readonly Component[];
  readonly sandbox: SandboxChoice;
  readonly framework?: Framework;
  readonly out?: string;
  readonly reportDir?: string;
  /** Rewrite our tests that no longer pass. */
  readonly update: boolean;
  /** Write a whole suite, and not only what the project's own tests miss. */
  readonly standalone?: boolean;
  readonly ignoreTests?: boolean;
  /** Test only what differs from this git ref. */
  readonly changed?: string;
  readonly env: Readonly<Record<string, string>>;
  readonly setup: readonly string[];
  readonly doubles?: DoubleRules | false | undefined;
  readonly failOn: readonly FailCondition[];
  /** The least branch coverage, in percent, that exits with 0. */
  readonly minCoverage?: number;
  /** Also write the findings that rest on doubtful input. */
  readonly doubtful: boolean;
  /** The ids of findings that are not to be reported, each with the user's reason. */
  readonly accept: Readonly<Record<string, string>>;
  /** Values to try, by parameter name or operation id. */
  readonly samples: Readonly<Record<string, readonly PlainValue[]>>;
  readonly configFile?: string;
  /** Whether `configFile` has any. They are functions, so the sandbox loads them from there. */
  readonly hasFactories: boolean;
  readonly hasInvariants: boolean;
}
