import { isUsable, kebabCase, moduleName } from '../../code/names.js';
import { groupBy } from '../../group-by.js';
import type { Operation } from '../../model/operation.js';
import type { TestCase } from '../../model/test-case.js';
import { ANSWERS, answerIn } from '../../model/use.js';
import { compareText } from './imports.js';

/** A class with fewer tests shares its module's file. */
const FEW_TESTS = 4;
/** So many one-function modules in a folder share a file. */
const MANY_MODULES = 3;

export const operationOf = (test: TestCase): Operation => test.sequence[test.focus]!.operation;

const folderOf = (file: string): string => file.slice(0, Math.max(0, file.lastIndexOf('/')));
const countOperations = (tests: readonly TestCase[]): number => new Set(tests.map((test) => operationOf(test).id)).size;

/** As its module spells it, if that is named after it: `semver`, not `sem-ver`. */
function classFileName(owner: string, file: string): string {
  const name = moduleName(file);
  return name === owner.toLowerCase() ? name : kebabCase(owner);
}

/** The tests by the base name of their file: one for each class or module, and one for a folder of tiny modules. */
export function groupIntoFiles(tests: readonly TestCase[], packageName: string): Map<string, TestCase[]> {
  const ownerOf = (test: TestCase): string => operationOf(test).owner;
  // An operation stays in one piece, even if its tests name different files.
  const operations = [...groupBy(tests, (test) => operationOf(test).id).values()];
  const owners = groupBy(tests, ownerOf);
  const isClass = (owner: string): boolean =>
    /^\p{Lu}/u.test(owner) && isUsable(owner) && owners.get(owner)!.length >= FEW_TESTS;
  const ofClass = operations.filter(([test]) => isClass(ownerOf(test!)));
  const ofModule = operations.filter(([test]) => !isClass(ownerOf(test!)));
  const modules = [...groupBy(ofModule, ([test]) => test!.file)].map(([file, own]) => ({ file, tests: own.flat() }));
  const tiny = groupBy(
    modules.filter((module) => countOperations(module.tests) === 1),
    ({ file }) => folderOf(file),
  );

  const named = ofClass.flatMap((own) =>
    own.map((test) => ({ name: classFileName(ownerOf(test), own[0]!.file), test })),
  );
  for (const { file, tests: own } of modules) {
    const merges = countOperations(own) === 1 && tiny.get(folderOf(file))!.length >= MANY_MODULES;
    const namesake = modules.some((other) => other.file !== file && moduleName(other.file) === moduleName(file));
    const name = merges
      ? moduleName(folderOf(file))
      : `${namesake ? moduleName(folderOf(file)) : ''} ${moduleName(file)}`;
    named.push(...own.map((test) => ({ name: [...new Set(kebabCase(name).split('-'))].join('-'), test })));
  }
  const fallback = kebabCase(packageName.replace(/^@.*\/|\.js$/g, '')) || 'index';
  const files = [...groupBy(named, ({ name }) => (name || fallback).slice(0, 80))].sort(([a], [b]) =>
    compareText(a, b),
  );
  return new Map(files.map(([name, own]) => [name, own.map(({ test }) => test)]));
}

const RANKS: Readonly<Record<string, number>> = { construct: 0, subclass: 0, call: 1, read: 1, assign: 1 };

/** The tests of one file by operation: constructors, functions, then methods; normal use before errors, short before long. */
export function groupByOperation(tests: readonly TestCase[]): Map<string, TestCase[]> {
  const rank = (test: TestCase): number => RANKS[operationOf(test).kind] ?? 2;
  const ordered = tests.toSorted(
    (a, b) =>
      rank(a) - rank(b) ||
      compareText(operationOf(a).id, operationOf(b).id) ||
      Number(a.throws !== undefined) - Number(b.throws !== undefined) ||
      ANSWERS.indexOf(answerIn(a)) - ANSWERS.indexOf(answerIn(b)) ||
      a.sequence.length - b.sequence.length,
  );
  return groupBy(ordered, (test) => operationOf(test).id);
}

/** The tests as a new suite would hold them, file after file. */
export function inWrittenOrder(tests: readonly TestCase[], packageName: string): TestCase[] {
  return [...groupIntoFiles(tests, packageName).values()].flatMap((own) => [...groupByOperation(own).values()].flat());
}
