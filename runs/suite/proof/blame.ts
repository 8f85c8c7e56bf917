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

/** The tests of the file that failed, each with the runner's words. A runner puts the titles of groups in front. */
export function failedIn({ present }: SurveyedFile, { failures }: FileResult): [TestCase, string][] {
  const plain = (title: string) => title.replace(/[\s\\]/g, '');
  const records = [...present.keys()].sort((a, b) => b.title.length - a.title.length);
  return failures.flatMap(({ title, message }) => {
    const own = records.find((record) => plain(title).endsWith(plain(record.title)));
    return own ? [[own.test, message]] : [];
  });
}
