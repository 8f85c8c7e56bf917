import type { Scope } from '../code/scope.js';
import type { Dialect } from './dialect.js';

/** A function at the top of a test file. Between « and » stands what only TypeScript gets. */
export interface Helper {
  readonly comment: string;
  readonly async?: true;
  readonly generics?: string;
  readonly parameters?: string;
  readonly body: readonly string[];
  /** Statements that come before it. */
  readonly state?: readonly string[];
}

export type HelperRecipe = (
  scope: Scope,
  dialect: Dialect,
  style: { installed?: boolean; runsAsCommonJs?: boolean; format: 'commonjs' | 'module' },
) => Helper;
