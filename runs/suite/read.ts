import { existsSync, lstatSync } from 'node:fs';
import path from 'node:path';
import { exportsUsed } from '../../engine/code/exports.js';
import { groupBy } from '../../engine/group-by.js';
import type { TestCase } from '../../engine/model/test-case.js';
import type { Project } from '../project/project.js';
import { belongsTo, type FileRecord, readIfPresent, readManifest, type TestRecord } from './manifest.js';
import { type FoundTest, type Outline, outlineOf } from './source/outline.js';
import { parseSource, type Source } from './source/syntax.js';

export interface StoredSuite {
  /** The tests of ours that are still in their files. One that the user has edited is theirs now. */
  readonly tests: readonly { readonly test: TestCase; readonly edited: boolean }[];
  /** Those that the user has taken out. They are not written again. */
  readonly deleted: readonly TestCase[];
  /** The whole manifest, with the files of other packages that share the folder. */
  readonly files: readonly FileRecord[];
}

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

/** What an earlier run wrote into the project's test folder, and what has become of it. */
export async function readSuite(project: Project): Promise<StoredSuite> {
  const { folder } = project.tests;
  const listed = await readManifest(folder);
  // Whoever deletes every test file, and overlooks the hidden manifest, means to start again.
  const own = listed.filter((record) => belongsTo(project, record));
  const isUsed = own.some(({ file, tests }) => tests.length > 0 && existsSync(path.join(folder, file)));
  const files = listed.filter((record) => isUsed || record.tests.length === 0 || !own.includes(record));
  const surveyed = await Promise.all((isUsed ? own : []).map((record) => surveyFile(folder, record)));

  // A run on a part of the package has nothing to say about the tests of the other parts.
  const entries = new Set(project.entries.map(({ module }) => module));
  const isInRun = (test: TestCase): boolean =>
    exportsUsed(test).every(({ of }) => entries.has(of.module) || !existsSync(path.resolve(project.root, of.module)));
  const all = surveyed.flatMap(({ record, present }) =>
    record.tests.map((kept) => ({ test: kept.test, state: present.get(kept) })),
  );
  const relevant = all.filter(({ test }) => isInRun(test));
  return {
    tests: relevant.flatMap(({ test, state }) => (state ? { test, edited: state.edited } : [])),
    deleted: relevant.flatMap(({ test, state }) => (state ? [] : test)),
    files,
  };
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
