import { lstatSync } from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../engine/group-by.js';
import { type FileRecord, readIfPresent, type TestRecord } from './manifest.js';
import { type FoundTest, type Outline, outlineOf } from './source/outline.js';
import { parseSource, type Source } from './source/syntax.js';

/** A file of ours as it is now. */
export interface SurveyedFile {
  readonly record: FileRecord;
  /** Undefined if it is gone. */
  readonly text?: string;
  /** Undefined if we cannot edit it: it has a syntax error, or has become a link. */
  readonly parsed?: { readonly source: Source; readonly outline: Outline };
  /** The tests that are still there, with their places. */
  readonly present: ReadonlyMap<TestRecord, { readonly edited: boolean; readonly found?: FoundTest }>;
}

export async function surveyFile(folder: string, record: FileRecord): Promise<SurveyedFile> {
  const file = path.join(folder, record.file);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return { record, present: new Map() };
  return surveyText(record, stats.isFile() ? readIfPresent(file) : undefined);
}

export async function surveyText(record: FileRecord, text: string | undefined): Promise<SurveyedFile> {
  const source = text === undefined ? undefined : await parseSource(text, record.file);
  if (!source)
    return { record, text: text ?? '', present: new Map(record.tests.map((own) => [own, { edited: true }])) };
  const outline = outlineOf(source);
  const unclaimed = new Set(outline.tests);
  const present = new Map<TestRecord, { edited: boolean; found: FoundTest }>();
  for (const sign of ['fingerprint', 'title'] as const) {
    const candidates = groupBy([...unclaimed], (test) => test[sign]);
    for (const own of record.tests.filter((other) => !present.has(other))) {
      const found = candidates.get(own[sign])?.shift();
      if (found && unclaimed.delete(found)) present.set(own, { edited: sign === 'title', found });
    }
  }
  return { record, text, parsed: { source, outline }, present };
}

/** Lets the file decide on its uncertain tests: one that is there is ours, and one that is not is forgotten. */
export function settled(surveyed: SurveyedFile): SurveyedFile {
  const { record, text, parsed } = surveyed;
  if (text !== undefined && !parsed) return surveyed;
  const present: Map<TestRecord, { edited: boolean; found?: FoundTest }> = new Map();
  const tests = record.tests.flatMap((own) => {
    const { uncertain, ...certain } = own;
    const state = surveyed.present.get(own);
    if (state) present.set(certain, state);
    return state || !uncertain ? certain : [];
  });
  return { ...surveyed, record: { ...record, tests }, present };
}
