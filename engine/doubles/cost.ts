import type { Execution } from '../execute/execution.js';
import { isPlainObject } from '../execute/exports.js';
import { isDouble } from '../model/double.js';
import { childrenOf, isNode, type Value } from '../model/value.js';

const DEEPEST = 4;

/**
 * Counts methods, answers and rows. Data makes it cheaper, so that of two doubles the one wins which has all that the
 * code reads, and nothing is gained by making it less like the real thing.
 */
export function sizeOfDouble(value: Value, isAnswer = false): number {
  if (value === undefined) return isAnswer ? 0.5 : 3;
  if (typeof value === 'string' && /^[^[{$].{30}|[^ -~]/s.test(value)) return 1;
  if (!isNode(value)) return value === null || value === '' || isAnswer ? 0.5 : -0.02;
  const own = isDouble(value) ? 2 + value.body.answers.length : value.kind === 'array' ? 2 * value.items.length : 0;
  return childrenOf(value).reduce<number>((size, child) => size + sizeOfDouble(child, isDouble(value)), own);
}

/** Whether a double was asked about nothing, as in `findById(undefined)`: an argument of the test is then missing. */
export function asksForNothing({ recorded, sequence }: Execution): boolean {
  for (const [index, calls] of recorded ?? [])
    if (sequence[index]!.operation.kind === 'double' && calls.some((args) => hasGap(args, 0))) return true;
  return false;
}

function hasGap(live: unknown, depth: number): boolean {
  if (typeof live === 'string') return /\bundefined\b|\bNaN\b|\[object /.test(live);
  if (!Array.isArray(live) && !isPlainObject(live)) return live === undefined || Number.isNaN(live);
  const parts = depth < DEEPEST ? Object.values(Object.getOwnPropertyDescriptors(live)) : [];
  return parts.some((part) => 'value' in part && hasGap(part.value, depth + 1));
}
