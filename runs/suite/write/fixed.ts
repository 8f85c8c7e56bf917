import type { FileRecord } from '../manifest.js';
import { type SurveyedFile, surveyText } from '../survey.js';
import type { SuiteChanges } from './plan.js';
import { fingerprintOfFile } from './support.js';

interface Draft {
  readonly files: Map<string, SurveyedFile>;
  /** Of the test files that change. */
  readonly texts: Map<string, string | undefined>;
  readonly support: { record: FileRecord; text: string }[];
}

/** Puts the files that change through `fix`, and records them as they come out. */
export async function applyFixes({ files, texts, support }: Draft, fix: SuiteChanges['fix']): Promise<void> {
  if (!fix) return;
  const tests = [...texts].flatMap(([name, text]) => (text === undefined ? [] : [[name, text] as const]));
  const isEdited = (name: string) => {
    const { present, parsed } = files.get(name)!;
    return parsed?.outline.tests.length !== present.size || [...present.values()].some(({ edited }) => edited);
  };
  const fixed = await fix(
    new Map([...tests, ...support.map(({ record, text }) => [record.file, text] as const)]),
    new Set(tests.map(([name]) => name).filter(isEdited)),
  );
  for (const [name] of tests) {
    const file = await recordedAs(files.get(name)!, fixed.get(name)!);
    files.set(name, file);
    texts.set(name, file.text);
  }
  for (const own of support) {
    own.text = fixed.get(own.record.file)!;
    own.record = { ...own.record, fingerprint: await fingerprintOfFile(own.text, own.record.file) };
  }
}

/** A linter's fix may change a test's code and its title, but not its place among the others. */
async function recordedAs(file: SurveyedFile, text: string): Promise<SurveyedFile> {
  if (text === file.text) return file;
  const before = file.parsed?.outline.tests ?? [];
  const after = (await surveyText(file.record, text)).parsed?.outline.tests ?? [];
  if (after.length !== before.length) return file;
  const tests = file.record.tests.map((own) => {
    const { edited, found } = file.present.get(own) ?? {};
    const now = found && !edited ? after[before.indexOf(found)]! : own;
    return { ...own, title: now.title, fingerprint: now.fingerprint };
  });
  return surveyText({ ...file.record, tests }, text);
}
