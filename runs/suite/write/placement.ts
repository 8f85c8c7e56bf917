import path from 'node:path';
import { kebabCase, moduleName } from '../../../engine/code/names.js';
import { groupBy } from '../../../engine/group-by.js';
import type { TestCase } from '../../../engine/model/test-case.js';
import { groupIntoFiles, operationOf } from '../../../engine/print/suite/grouping.js';
import type { Project } from '../../project/project.js';
import type { FileRecord } from '../manifest.js';

/**
 * The name of the file that each new test goes into: that of ours, among `open`, which already tests its operation,
 * class or module, else a name that is not `taken`. Those are in lower case, as many file systems ignore case.
 */
export function placeTests(
  project: Project,
  tests: readonly TestCase[],
  open: readonly FileRecord[],
  taken: ReadonlySet<string>,
): Map<string, TestCase[]> {
  // A file that several modules share gains no operation: two branches would both add to its end.
  const modules = new Map(open.map(({ file, tests: own }) => [file, new Set(own.map(({ test }) => test.file))]));
  const isOnlyFor = (file: string, { file: module }: TestCase) =>
    modules.get(file)?.size === 1 && modules.get(file)!.has(module);
  const keysOf = (test: TestCase): string[] => [operationOf(test).id, `${operationOf(test).owner}\0${test.file}`];
  const homes = new Map(
    open.flatMap(({ file, tests: own }) =>
      own.flatMap(({ test }) =>
        keysOf(test)
          .slice(0, isOnlyFor(file, test) ? 2 : 1)
          .map((key) => [key, file] as const),
      ),
    ),
  );
  const homeOf = (test: TestCase): string | undefined =>
    keysOf(test)
      .map((key) => homes.get(key))
      .find(Boolean);
  const placed = new Map<string, TestCase[]>();
  const put = (file: string, test: TestCase): void => void (placed.get(file)?.push(test) ?? placed.set(file, [test]));

  // The tests that are there count too, or a few new ones would be taken for a tiny group.
  const known = open.flatMap((record) => record.tests.map(({ test }) => test));
  const isNew = new Set(tests);
  const groups =
    known.length === 0 ? groupIntoFiles(tests, project.name) : groupApart([...tests, ...known], project.name);
  for (const [base, own] of groups) {
    const nameAt = (count: number): string =>
      `${base}${['', '.generated'][count] ?? `.generated-${count}`}${project.tests.suffix}`;
    const isFree = (name: string): boolean => isOnlyFor(name, own[0]!) || !taken.has(name.toLowerCase());
    let count = 0;
    while (!isFree(nameAt(count))) count++;
    for (const test of own) if (isNew.delete(test)) put(homeOf(test) ?? nameAt(count), test);
  }
  return placed;
}

/** For a suite that branches share: no two modules have one file, and each name tells the module's folder. */
function groupApart(tests: readonly TestCase[], packageName: string): [base: string, tests: TestCase[]][] {
  return [...groupBy(tests, ({ file }) => file)].flatMap(([module, own]) => {
    const folder = kebabCase(moduleName(path.posix.dirname(module)));
    return [...groupIntoFiles(own, packageName)].map(([base, part]): [string, TestCase[]] => [
      folder === '' || base.startsWith(folder) ? base : `${folder}-${base}`,
      part,
    ]);
  });
}
