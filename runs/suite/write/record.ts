import type { PrintedTest } from '../../../engine/print/file.js';
import type { FileRecord, TestRecord } from '../manifest.js';
import { type SurveyedFile, surveyText } from '../read.js';

/** The file with the printed tests entered in its record, in the order of its text. */
export async function recordTests(
  record: FileRecord,
  text: string,
  printed: readonly PrintedTest[],
): Promise<SurveyedFile> {
  const unsigned = printed.map(({ title, test }) => ({ title, fingerprint: 'unknown', test }));
  const surveyed = await surveyText({ ...record, tests: [...record.tests, ...unsigned] }, text);
  const present = new Map(surveyed.present);
  for (const own of unsigned) {
    const found = present.get(own)?.found;
    if (!found) throw new Error(`The test "${own.title}" was lost in writing ${record.file}.`);
    own.fingerprint = found.fingerprint;
    present.set(own, { edited: false, found });
  }
  const startOf = (own: TestRecord): number => present.get(own)?.found?.start ?? text.length;
  const tests = surveyed.record.tests.toSorted((a, b) => startOf(a) - startOf(b));
  return { ...surveyed, record: { ...record, tests }, present };
}
