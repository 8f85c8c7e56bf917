import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import type { TestCase } from '../../engine/model/test-case.js';
import { type PrintedTest, printFile } from '../../engine/print/file.js';
import { isPrintable } from '../../engine/print/suite/fresh.js';
import { compareText } from '../../engine/print/suite/imports.js';
import { printHeader } from '../../engine/print/suite/preamble.js';
import type { Style } from '../../engine/print/suite/style.js';
import { relativePath } from '../../sandbox/paths.js';
import type { Project } from '../project/project.js';
import { canonical } from '../stored/canonical.js';
import { belongsTo, type FileRecord, MANIFEST, originOf, printManifest, type TestRecord } from './manifest.js';
import { type StoredSuite, type SurveyedFile, surveyFile, surveyText } from './read.js';
import { lineFinder } from './source/outline.js';
import { styleOf } from './style.js';
import { amendFile } from './write/amend.js';
import { commitFiles } from './write/folder.js';
import { formatCode } from './write/format.js';
import { isIsolated } from './write/isolate.js';
import { placeTests } from './write/placement.js';
import { formatFor } from './write/prettier-settings.js';
import { outdatedModule, protect, styleNameOf, type Unprotected, unprotectedIn } from './write/protect.js';
import { supportFiles } from './write/support.js';

export { assertWritable } from './write/folder.js';
export { prepareWriting } from './write/prepare.js';

export interface SuiteChanges {
  readonly add: readonly TestCase[];
  /** Stored tests to rewrite, or to remove. One that the user has edited stays as it is. */
  readonly replace: ReadonlyMap<TestCase, TestCase | undefined>;
  /** How to make the suite again. */
  readonly command: string;
}

export interface WrittenSuite {
  /** All the files of ours, old and new. Paths are relative to the project's root. */
  readonly files: { path: string; tests: { title: string; line: number; test: TestCase }[] }[];
  readonly added: number;
  readonly unprotected: readonly Unprotected[];
}

/** Carries out the plan in the project's test folder, changing as little as it can. */
export async function writeSuite(project: Project, stored: StoredSuite, plan: SuiteChanges): Promise<WrittenSuite> {
  const { folder } = project.tests;
  const successors = [...plan.replace.values()].filter((test) => test !== undefined);
  const style = styleOf(project, [...plan.add, ...successors]);
  const styleName = styleNameOf(project.tests.framework, style);
  // The files are read again, as the user may have edited them during the search.
  const ours = stored.files.filter((record) => belongsTo(project, record));
  const found = await Promise.all(ours.map((record) => surveyFile(folder, record)));
  const outdated = await outdatedModule(folder, ours);
  const before = await Promise.all(found.map((own) => protect(project, own, [], style, outdated !== undefined)));
  const open = before.filter(({ record, parsed }) => parsed && record.style === styleName);
  const { replacements, moved, fresh } = sortOut(before, open, plan, style);
  const taken = [...stored.files.map(({ file }) => file), ...(existsSync(folder) ? readdirSync(folder) : [])];
  const placed = placeTests(
    project,
    [...moved, ...fresh],
    open.map(({ record }) => record),
    new Set(taken.map((name) => name.toLowerCase())),
  );

  const texts = new Map(
    before.flatMap(({ record, text }, at) => (text === found[at]!.text ? [] : [[record.file, text]])),
  );
  const after = new Map(before.map((surveyed) => [surveyed.record.file, surveyed]));
  for (const name of new Set([...placed.keys(), ...replacements.keys()])) {
    const settings = await formatFor(path.join(folder, name));
    const [known, add = [], replace = new Map()] = [after.get(name), placed.get(name), replacements.get(name)];
    const old = known && (await protect(project, known, add, style, false));
    const whole = old ? undefined : printFile(add, style, printHeader(plan.command));
    const { text, printed } = whole
      ? { text: await formatCode(whole.text, name, settings), printed: whole.tests }
      : await amendFile(old!, { add, replace }, style, settings);
    const kept = old?.record.tests.filter((own) => !replace.has(own)) ?? [];
    const record = { file: name, ...originOf(project), style: old?.record.style ?? styleName, tests: kept };
    if (text !== undefined) after.set(name, await recordTests(record, text, printed));
    else if (kept.length > 0) after.set(name, { record, present: new Map() });
    else after.delete(name);
    if (text !== known?.text) texts.set(name, text);
  }

  const surveyed = [...after.values()].sort((a, b) => compareText(a.record.file, b.record.file));
  const others = stored.files.filter((record) => !ours.includes(record));
  const records = new Map([...others, ...surveyed.map(({ record }) => record)].map((record) => [record.file, record]));
  const importers = surveyed.filter(({ parsed }) => parsed && isIsolated(parsed.source));
  for (const { record, text } of importers.length > 0 ? await supportFiles(project, plan.command, records) : []) {
    records.set(record.file, record);
    texts.set(record.file, text);
  }
  if (outdated && !surveyed.some(({ text }) => text?.includes(`./${path.parse(outdated).name}`))) {
    records.delete(outdated);
    texts.set(outdated, undefined);
  }
  const manifest =
    records.size > 0 ? printManifest([...records.values()].sort((a, b) => compareText(a.file, b.file))) : undefined;
  if (texts.size > 0) commitFiles(folder, texts.set(MANIFEST, manifest));
  return {
    files: surveyed.flatMap((own) => describeFile(project, own)),
    added: fresh.length,
    unprotected: surveyed.flatMap((own) => unprotectedIn(own, style)),
  };
}

/** Which stored tests give way, by file; the successors that need another file; and the tests that are really new. */
function sortOut(before: readonly SurveyedFile[], open: readonly SurveyedFile[], plan: SuiteChanges, style: Style) {
  const replacements = new Map<string, Map<TestRecord, TestCase | undefined>>();
  const moved: TestCase[] = [];
  const known = new Set<string>();
  const deleted = new Set<string>();
  for (const surveyed of before) {
    const { record, present } = surveyed;
    for (const own of record.tests) {
      const successor = plan.replace.get(own.test);
      const changes = plan.replace.has(own.test) && !(successor && canonical(successor) === canonical(own.test));
      const givesWay = changes && present.get(own)?.edited === false && (!successor || isPrintable(successor, style));
      const staying = givesWay ? successor : own.test;
      if (staying) known.add(canonical([staying.sequence, staying.assertions, staying.throws]));
      if (present.get(own)?.edited !== false) deleted.add(canonical(own.test.sequence));
      if (!givesWay) continue;
      const stays = open.includes(surveyed);
      if (successor && !stays) moved.push(successor);
      replacements.set(
        record.file,
        (replacements.get(record.file) ?? new Map()).set(own, stays ? successor : undefined),
      );
    }
  }
  const fresh = plan.add.filter((test) => {
    const key = canonical([test.sequence, test.assertions, test.throws]);
    if (known.has(key) || (deleted.size > 0 && deleted.has(canonical(test.sequence))) || !isPrintable(test, style))
      return false;
    return known.add(key);
  });
  return { replacements, moved, fresh };
}

/** The file with the printed tests entered in its record, in the order of its text. */
async function recordTests(record: FileRecord, text: string, printed: readonly PrintedTest[]): Promise<SurveyedFile> {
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

function describeFile(project: Project, { record, text = '', present }: SurveyedFile): WrittenSuite['files'] {
  if (present.size === 0) return [];
  const lineOf = lineFinder(text);
  const tests = [...present].map(([{ title, test }, { found }]) => ({ title, line: lineOf(found?.start ?? 0), test }));
  return [
    {
      path: relativePath(project.root, path.join(project.tests.folder, record.file)),
      tests: tests.sort((a, b) => a.line - b.line),
    },
  ];
}
