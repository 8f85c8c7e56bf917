import { Effect, type Probes } from '../world.js';
import { isInputError } from './callbacks.js';
import type { Execution } from './execution.js';

/**
 * `sound`: it could be written as a test. `tripped`: the code fell over its input, or never answered.
 * `unsafe`: a test of it would do harm, or leave work behind. `invalid`: it did not run to an end.
 */
export type Verdict = 'sound' | 'tripped' | 'unsafe' | 'invalid';

const UNSAFE = Effect.denied | Effect.pending | Effect.pollutes | Effect.leaks;

export function verdictOf(execution: Execution, probes: Probes): Verdict {
  const { ended, effects } = execution;
  if (ended === 'broken' || ended === 'exhausted') return 'invalid';
  if (effects & UNSAFE || execution.uncaught) return 'unsafe';
  // Real file operations finish when they please, so a test can only wait for them by name.
  if (execution.lingered && effects & Effect.files) return 'unsafe';
  return hasTripped(execution, probes) ? 'tripped' : 'sound';
}

export function hasTripped({ ended, error, passedOn }: Execution, probes: Probes): boolean {
  if (ended === 'unsettled' || (ended === 'threw' && isAccident(error, probes))) return true;
  return passedOn.length > 0 && passedOn.some((passed) => isAccident(passed, probes));
}

/** Whether `error` is the JavaScript engine's or Node's complaint about a value, not an answer that someone meant. */
export function isAccident(error: unknown, probes: Probes): boolean {
  if (probes.isDeliberate(error) || isInputError(error)) return false;
  if (error instanceof TypeError || error instanceof RangeError || error instanceof ReferenceError) {
    return Object.hasOwn(NATIVE_NAMES, error.name);
  }
  return error instanceof Error && error.name === 'AssertionError';
}

const NATIVE_NAMES = { TypeError: true, RangeError: true, ReferenceError: true };
