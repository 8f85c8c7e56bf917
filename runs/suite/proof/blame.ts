import type { TestCase } from '../../../engine/model/test-case.js';
import type { FileResult } from '../../runners/file-result.js';
import type { FoundTest } from '../source/outline.js';
import type { SurveyedFile } from '../survey.js';

/** The test that a line of the file lies in, or all those of the table whose loop it is a part of. */
export function testsAt({ text = '', present }: SurveyedFile, line: number): TestCase[] {
  const lines = text.split('\n');
  const end = lines.slice(0, line).join('\n').length;
  const start = end - (lines[line - 1]?.length ?? 0);
  const within = (rangeOf: (found: FoundTest) => { start: number; end: number } | undefined) =>
    [...present].flatMap(([{ test }, { found }]) => {
      const range = found && rangeOf(found);
      return range && range.start <= end && range.end > start ? test : [];
    });
  const own = within((found) => found);
  return own.length > 0 ? own : within(({ table }) => table?.statement);
}

/**
 * The tests of the file that failed, each with the runner's words. A runner puts the titles of groups in front. A failure
 * that is no test's, such as a group's, is laid to the tests that did not run.
 */
export function failedIn({ present }: SurveyedFile, { failures, tests }: FileResult): [TestCase, string][] {
  if (failures.length === 0) return [];
  const plain = (title: string) => title.replace(/[\s\\]/g, '');
  const records = [...present.keys()].sort((a, b) => b.title.length - a.title.length);
  const recordOf = (title: string) => records.find((record) => plain(title).endsWith(plain(record.title)));
  const ran = new Set([...tests.keys()].map((title) => recordOf(title)?.title));
  return failures.flatMap(({ title, message }) => {
    const own = recordOf(title);
    const blamed = own ? [own] : records.filter((record) => !ran.has(record.title));
    return blamed.map(({ test }): [TestCase, string] => [test, message]);
  });
}
