import { BROWSER_GLOBAL } from '../../../engine/model/browser.js';
import type { LoadFailure } from '../../../engine/model/entry.js';
import type { Problem } from '../../module-protocol.js';

export const LOAD_FAULTS = {
  denied: 'makes a call that the sandbox refuses',
  pending: 'leaves a timer or other work running',
  endless: 'does not end',
} as const;
export type LoadFault = keyof typeof LOAD_FAULTS;

/** What the usual loaders of add-ons say when they find no binary that they can use. */
const NATIVE_LOADER = /bindings file|native (build|binding|add-?on|module)|dlopen|\.node\b['"]/i;
const MESSAGE_LIMIT = 400;

const problems = new WeakMap<object, Problem>();

/** The error that Node would throw, as the subject may catch it and look at its code. */
export function errorFor(problem: Problem, missingCode = 'MODULE_NOT_FOUND'): Error {
  const error =
    problem.cause === 'syntax'
      ? new SyntaxError(problem.message)
      : Object.assign(new Error(problem.message), {
          code: problem.cause === 'native' ? 'ERR_DLOPEN_FAILED' : missingCode,
        });
  problems.set(error, problem);
  return error;
}

export function causeOf(error: unknown): LoadFailure['cause'] {
  const problem = problems.get(error as object);
  if (problem) return problem.cause;
  const message = describe(error);
  return BROWSER_GLOBAL.test(message) ? 'browser' : NATIVE_LOADER.test(message) ? 'native' : 'threw';
}

export function describe(error: unknown): string {
  try {
    return problems.get(error as object)?.message ?? String(error).slice(0, MESSAGE_LIMIT);
  } catch {
    return 'A value that cannot be printed was thrown';
  }
}
