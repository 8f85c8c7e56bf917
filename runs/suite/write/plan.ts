import { existsSync } from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../../engine/group-by.js';
import type { TestCase } from '../../../engine/model/test-case.js';
import { isPrintable } from '../../../engine/print/suite/fresh.js';
import type { Style } from '../../../engine/print/suite/style.js';
import type { Project } from '../../project/project.js';
import { canonical } from '../../stored/canonical.js';
import { type FileRecord, type Origin, originOf, type TestRecord, type Turn } from '../manifest.js';
import type { SurveyedFile, SurveyedSuite } from '../read.js';

/** Of one module. A seed that changes with every run must not make the manifest grow for ever. */
const MOST_TURNS = 8;

export type TakenTurn = Omit<Turn, keyof Origin | 'tests'>;

export interface SuiteChanges {
  readonly add: readonly TestCase[];
  /** Stored tests to rewrite, or to remove. One that the user has edited stays as it is. */
  readonly replace: ReadonlyMap<TestCase, TestCase | undefined>;
  /** The searches that `add` comes from. */
  readonly turns?: readonly TakenTurn[];
  /** Gives the final text of each file that changes, by name. The user has had a hand in those that are `edited`. */
  fix?(texts: ReadonlyMap<string, string>, edited: ReadonlySet<string>): Promise<ReadonlyMap<string, string>>;
  /** How to make the suite again. */
  readonly command: string;
}

const keyOf = ({ sequence, assertions, throws }: TestCase): string => canonical([sequence, assertions, throws]);

/** The plan without its tests for the modules that another run has tested since `then`, which would double them. */
export function withoutOvertaken(plan: SuiteChanges, then: SurveyedSuite, now: SurveyedSuite): SuiteChanges {
  const testsOf = ({ files }: SurveyedSuite) => files.flatMap(({ record }) => record.tests.map(({ test }) => test));
  const known = new Set(testsOf(then).map(keyOf));
  const overtaken = new Set(testsOf(now).flatMap((test) => (known.has(keyOf(test)) ? [] : test.file)));
  return {
    ...plan,
    add: plan.add.filter(({ file }) => !overtaken.has(file)),
    turns: plan.turns?.filter(({ module }) => !overtaken.has(module)),
  };
}

/** Which stored tests give way, by file; the successors that need another file; and the tests that are really new. */
export function sortOut(
  before: readonly SurveyedFile[],
  open: readonly SurveyedFile[],
  plan: SuiteChanges,
  style: Style,
) {
  const successors = new Map([...plan.replace].map(([test, successor]) => [keyOf(test), successor]));
  const replacements = new Map<string, Map<TestRecord, TestCase | undefined>>();
  const moved: TestCase[] = [];
  const known = new Set(before.flatMap(({ present }) => [...present.keys()].map(({ test }) => keyOf(test))));
  const deleted = new Set<string>();
  for (const surveyed of before) {
    const { record, present } = surveyed;
    for (const own of record.tests) {
      const isOurs = present.get(own)?.edited === false;
      if (!isOurs) deleted.add(canonical(own.test.sequence));
      if (!isOurs || !successors.has(keyOf(own.test))) continue;
      const successor = successors.get(keyOf(own.test));
      if (successor && (canonical(successor) === canonical(own.test) || !isPrintable(successor, style))) continue;
      known.delete(keyOf(own.test));
      // A run that was killed may have written the successor already.
      const wanted = successor && !known.has(keyOf(successor)) ? successor : undefined;
      if (wanted) known.add(keyOf(wanted));
      const stays = open.includes(surveyed);
      if (wanted && !stays) moved.push(wanted);
      replacements.set(record.file, (replacements.get(record.file) ?? new Map()).set(own, stays ? wanted : undefined));
    }
  }
  const fresh = plan.add.filter((test) => {
    if (known.has(keyOf(test)) || deleted.has(canonical(test.sequence)) || !isPrintable(test, style)) return false;
    return known.add(keyOf(test));
  });
  return { replacements, moved, fresh };
}

/** The turns to keep on record. A module that has had a new one keeps only those with the same code. */
export function turnsAfter(
  project: Project,
  earlier: readonly Turn[],
  taken: readonly TakenTurn[],
  files: readonly FileRecord[],
): Turn[] {
  const tests = groupBy(
    files.flatMap((record) => record.tests),
    ({ test }) => test.file,
  );
  if (tests.size === 0) return [];
  const untouched = earlier.filter(
    ({ module }) => !taken.some((turn) => turn.module === module) && existsSync(path.join(project.root, module)),
  );
  const renewed = taken.flatMap((turn) => {
    const same = earlier.filter(({ module, code }) => module === turn.module && `${code}` === `${turn.code}`);
    const now = { ...originOf(project), tests: tests.get(turn.module)?.length ?? 0 };
    return [turn, ...same].slice(0, MOST_TURNS).map((own) => ({ ...own, ...now }));
  });
  return [...untouched, ...renewed];
}
