import { standInsOf } from '../../../engine/code/stand-ins.js';
import type { HintedTest } from '../../../engine/model/print-hints.js';
import { printFile } from '../../../engine/print/file.js';
import type { Style } from '../../../engine/print/suite/style.js';
import type { Project } from '../../project/project.js';
import { checkerOf } from './checker.js';
import { withoutAssertions } from './without-assertions.js';

/** TypeScript's "possibly null" and "possibly undefined". */
const MAY_BE_MISSING = new Set([2531, 2532, 2533, 2721, 2722, 2723, 18047, 18048, 18049]);
/** An argument, or a member of one, has less or more than its type asks for. */
const INCOMPLETE = new Set([2322, 2345, 2353, 2559, 2739, 2740, 2741, 2769]);
const MOST_ROUNDS = 5;
/** The share of the tests that may be given up to be on time. */
export const LOSABLE = 0.1;

/**
 * The tests as far as they pass the type checker. One that has been fixed is checked again, and with large types a
 * round takes seconds. So after `fixUntil` a few are dropped rather than fixed.
 */
export function keepWellTyped(
  project: Project,
  tests: readonly (HintedTest | undefined)[],
  style: Style,
  fixUntil: number,
  onError: (index: number, error: string) => void,
): (HintedTest | undefined)[] {
  const current = [...tests];
  let doubtful = tests.flatMap((test, index) => (test ? index : []));
  for (let round = 1; doubtful.length > 0; round++) {
    const fixed = fixTypes(
      project,
      doubtful.map((index) => current[index]!),
      style,
      (test, error) => onError(current.indexOf(test), error),
    );
    const goesOn = round < MOST_ROUNDS && (performance.now() < fixUntil || fixed.size > LOSABLE * tests.length);
    doubtful = doubtful.filter((index) => {
      if (!fixed.has(current[index]!)) return false;
      current[index] = goesOn ? fixed.get(current[index]!) : undefined;
      return current[index] !== undefined;
    });
  }
  return withSoundTables(
    project,
    performance.now() < fixUntil ? withFewestCasts(project, current, style) : current,
    style,
  );
}

/** A column has the union of its rows' types, which an overload or a type parameter may refuse. */
function withSoundTables(project: Project, tests: readonly (HintedTest | undefined)[], style: Style) {
  const { text, blocks } = printFile(
    tests.filter((test) => test !== undefined),
    { ...style, isolation: undefined },
    '',
  );
  const tables = blocks.filter((block) => block.tests.length > 1);
  const problems = tables.length > 0 ? checkerOf(project)(text) : [];
  const unsound = tables.filter(({ code }) => {
    const start = text.indexOf(code);
    return problems.some(({ offset }) => offset >= start && offset < start + code.length);
  });
  const apart = new Set(unsound.flatMap((table) => table.tests.map(({ test }) => test)));
  return tests.map((test): HintedTest | undefined => (test && apart.has(test) ? { ...test, untabled: true } : test));
}

/** A cast is needed if the test does not pass with that one alone left out. */
function withFewestCasts(project: Project, tests: readonly (HintedTest | undefined)[], style: Style) {
  const trials = tests.map((test) => {
    const { partial = [] } = test ?? {};
    return partial.length < 2 ? [] : partial.map((_, at) => ({ ...test!, partial: partial.toSpliced(at, 1) }));
  });
  if (trials.flat().length === 0) return [...tests];
  const failing = fixTypes(project, trials.flat(), style);
  return tests.map((test, index) => {
    const needed = test?.partial?.filter((_, at) => failing.has(trials[index]![at]!)) ?? [];
    return needed.length > 0 ? { ...test!, partial: needed } : test;
  });
}

/** What to try in the place of each test that has a type error. */
function fixTypes(
  project: Project,
  tests: readonly HintedTest[],
  style: Style,
  onError?: (test: HintedTest, error: string) => void,
): Map<HintedTest, HintedTest | undefined> {
  const alone = new Map(tests.map((test): [HintedTest, HintedTest] => [{ ...test, untabled: true }, test]));
  const { text, tests: printed } = printFile([...alone.keys()], { ...style, isolation: undefined }, '');
  const problems = checkerOf(project)(text);
  const fixed = new Map<HintedTest, HintedTest | undefined>();
  let end = 0;
  for (const { test: copy, code, assertions } of printed) {
    const test = alone.get(copy)!;
    const start = text.indexOf(code, end);
    end = start + code.length;
    const own = problems.filter(({ offset }) => offset >= start && offset < end);
    if (own.length === 0) continue;
    onError?.(test, `TS${own[0]!.code}: ${own[0]!.message}`);
    const faulty = own.map(({ offset }) => assertions[text.slice(start, offset).split('\n').length - 1]);
    if (!test.chaining && own.some((problem) => MAY_BE_MISSING.has(problem.code)))
      fixed.set(test, { ...test, chaining: true });
    else if (!test.partial && own.some((problem) => INCOMPLETE.has(problem.code)))
      fixed.set(test, { ...test, partial: [...standInsOf(test.sequence).keys()] });
    else fixed.set(test, faulty.includes(undefined) ? undefined : withoutAssertions(test, faulty as number[]));
  }
  return fixed;
}
