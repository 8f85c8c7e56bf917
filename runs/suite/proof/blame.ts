import type { TestCase } from '../../../engine/model/test-case.js';
import type { FileResult } from '../../runners/file-result.js';
import type { SurveyedFile } from '../survey.js';

/** The test that a line of the file lies in. */
export function testAt({ text = '', present }: SurveyedFile, line: number): TestCase | undefined {
  const lines = text.split('\n');
  const end = lines.slice(0, line).join('\n').length;
  const start = end - (lines[line - 1]?.length ?? 0);
  return [...present].find(([, { found }]) => found && found.start <= end && found.end > start)?.[0].test;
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
