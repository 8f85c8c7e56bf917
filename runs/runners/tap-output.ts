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
    const failed = children.find((child) => !child.result.ok);
    const isCounted = !skip && !todo && !(passed && diag?.type === 'suite');
    const hasOwnResult =
      inner.length < children.length || inner.length === 0 || (!passed && within.every((test) => test.passed));
    return isCounted && hasOwnResult
      ? [
          ...within,
          { title: titles.join(' › '), passed, ...(!passed && { message: messageOf(failed?.result ?? result) }) },
        ]
      : within;
  };
  return pointsIn(Parser.parse(output)).flatMap((point) => testsOf(point, []));
}

const messageOf = ({ name, diag }: Result): string => String(diag?.error ?? diag?.message ?? name);

/** The tests in tape's output, where a comment opens each. If the run was cut short, `crash` is laid to the last. */
export function testsInTape(output: string, crash: string): TestResult[] {
  const tests: TestResult[] = [];
  for (const [kind, event] of Parser.parse(output)) {
    if (kind === 'plan') return tests;
    if (kind === 'comment' && output.includes(event))
      tests.push({ title: String(event).slice(2).trimEnd(), passed: true });
    else if (kind === 'assert' && !event.ok && tests.length > 0)
      tests.push({ ...tests.pop()!, passed: false, message: messageOf(event) });
  }
  return tests.map((test, at) => (at < tests.length - 1 ? test : { ...test, passed: false, message: crash }));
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
