import { stripVTControlCharacters } from 'node:util';
import type { Refusal } from '../../sandbox/contained/policy.js';
import { clipped } from '../visible.js';

export interface TestResult {
  readonly title: string;
  readonly passed: boolean;
  /** What went wrong, if it failed. */
  readonly message?: string | undefined;
}

/** One run of one test file. */
export interface FileResult {
  /** Whether each test passed, by its title. Skipped tests are not among them. */
  readonly tests: ReadonlyMap<string, boolean>;
  readonly failures: readonly { readonly title: string; readonly message: string }[];
  /** What the runner printed of it. */
  readonly output: string;
  /** Why the file gave no result. */
  readonly broken?: string;
  readonly timedOut: boolean;
  readonly ms: number;
  readonly refused: readonly Refusal[];
}

export const CANNOT_LOAD = /^(SyntaxError|Error( \[ERR_\w+\])?: (Cannot find|Unknown file|require\(\) of))/m;

/** Stands for whatever a file does outside its tests: a plain script, a hook, a late crash. */
export const WHOLE_FILE = '(the file as a whole)';

/** Tests may share a title. */
export function byTitle(results: readonly TestResult[]): Map<string, boolean> {
  const tests = new Map<string, boolean>();
  const uses = new Map<string, number>();
  for (const { title, passed } of results) {
    const use = (uses.get(title) ?? 0) + 1;
    uses.set(title, use);
    tests.set(use === 1 ? title : `${title} (${use})`, passed);
  }
  return tests;
}

/** The line of a runner's output that best says what went wrong. */
export function complaintIn(output: string): string {
  const lines = stripVTControlCharacters(output)
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const line =
    lines.find((one) => /^\w*Error\b.*: |^Cannot find|^No test|must contain|error TS\d/.test(one)) ??
    lines.find((one) => !/^●|^FAIL /.test(one));
  return clipped(line ?? 'it ended with an error and no message', 200);
}
