import { type EventLog, Parser, type Result } from 'tap-parser';
import type { TestResult } from './file-result.js';

interface Point {
  readonly result: Result;
  readonly children: readonly Point[];
}

/**
 * The tests in a stream of TAP. For node:test each innermost point is a test. For tap those are assertions, and the
 * subtest that holds them is the test.
 */
export function testsInTap(output: string, leaves: 'tests' | 'assertions'): TestResult[] {
  const testsOf = ({ result, children }: Point, above: readonly string[]): TestResult[] => {
    const { name, ok: passed, skip, todo, diag } = result;
    const titles = [...above, name];
    const inner = leaves === 'tests' ? children : children.filter((child) => child.children.length > 0);
    const within = inner.flatMap((child) => testsOf(child, titles));
    const isCounted = !skip && !todo && !(passed && diag?.type === 'suite');
    const hasOwnResult =
      inner.length < children.length || inner.length === 0 || (!passed && within.every((test) => test.passed));
    return isCounted && hasOwnResult ? [...within, { title: titles.join(' › '), passed }] : within;
  };
  return pointsIn(Parser.parse(output)).flatMap((point) => testsOf(point, []));
}

/** A subtest comes before the point that closes it. One that was cut short has no such point. */
function pointsIn(events: EventLog): Point[] {
  const points: Point[] = [];
  const children: Point[] = [];
  for (const [kind, event] of events) {
    if (kind === 'child') children.push(...pointsIn(event));
    else if (kind === 'assert') points.push({ result: event, children: children.splice(0) });
  }
  return [...points, ...children];
}
