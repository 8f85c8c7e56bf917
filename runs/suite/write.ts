import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import type { TestCase } from '../../engine/model/test-case.js';
import { printFile } from '../../engine/print/file.js';
import { compareText } from '../../engine/print/suite/imports.js';
import { printHeader } from '../../engine/print/suite/preamble.js';
import { relativePath } from '../../sandbox/paths.js';
import type { Project } from '../project/project.js';
import { belongsTo, isMovedOut, originOf } from './manifest.js';
import type { StoredSuite, SurveyedFile, SurveyedSuite } from './read.js';
import { lineFinder } from './source/outline.js';
import { styleOf } from './style.js';
import { amendFile } from './write/amend.js';
import { applyFixes } from './write/fixed.js';
import { type Revision, reviseSuite } from './write/folder.js';
import { formatCode } from './write/format.js';
import { isIsolated } from './write/isolate.js';
import { placeTests } from './write/placement.js';
import { type SuiteChanges, sortOut, turnsAfter, withoutOvertaken } from './write/plan.js';
import { formatFor } from './write/prettier-settings.js';
import { outdatedModule, protect, styleNameOf, type Unprotected, unprotectedIn } from './write/protect.js';
import { recordTests } from './write/record.js';
import { supportFiles } from './write/support.js';

export { assertWritable } from './write/folder.js';
export { prepareWriting } from './write/prepare.js';

export interface WrittenSuite {
  /** All the files of ours, old and new. Paths are relative to the project's root. */
  readonly files: { path: string; tests: { title: string; line: number; test: TestCase }[] }[];
  /** The same files, as they now are. */
  readonly surveyed: readonly SurveyedFile[];
  readonly added: number;
  readonly unprotected: readonly Unprotected[];
}

/** The suite as a plan would leave it. */
export type Draft = Revision & { readonly written: WrittenSuite };

/** Gives the draft to write. It may draft other plans in the place of this one. */
export type DraftReview = (plan: SuiteChanges, draft: (plan: SuiteChanges) => Promise<Draft>) => Promise<Draft>;

/** Carries out the plan in the project's test folder, changing as little as it can. */
export async function writeSuite(
  project: Project,
  stored: StoredSuite,
  plan: SuiteChanges,
  review: DraftReview = (own, draft) => draft(own),
): Promise<WrittenSuite> {
  // The user may have edited the files during the search, and another run may have written some.
  const revised = await reviseSuite(project, (suite) =>
    review(withoutOvertaken(plan, stored, suite), (own) => revise(project, suite, own)),
  );
  return revised.written;
}

async function revise(project: Project, suite: SurveyedSuite, plan: SuiteChanges): Promise<Draft> {
  const { folder } = project.tests;
  const successors = [...plan.replace.values()].filter((test) => test !== undefined);
  const style = styleOf(project, [...plan.add, ...successors]);
  const styleName = styleNameOf(project.tests.framework, style);
  const found = suite.files;
  const outdated = await outdatedModule(
    folder,
    found.map(({ record }) => record),
  );
  const before = await Promise.all(found.map((own) => protect(project, own, [], style, outdated !== undefined)));
  const open = before.filter(({ record, parsed }) => parsed && record.style === styleName && !isMovedOut(record));
  const { replacements, moved, fresh } = sortOut(before, open, plan, style);
  const others = suite.manifest.files.filter((record) => !belongsTo(project, record));
  const taken = [...others, ...found.map(({ record }) => record)].map(({ file }) => file);
  const placed = placeTests(
    project,
    [...moved, ...fresh],
    open.map(({ record }) => record),
    new Set([...taken, ...(existsSync(folder) ? readdirSync(folder) : [])].map((name) => name.toLowerCase())),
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

  const known = [...others, ...[...after.values()].map(({ record }) => record)];
  const isSupported = [...after.values()].some(({ parsed }) => parsed && isIsolated(parsed.source));
  const support = isSupported ? await supportFiles(project, new Map(known.map((record) => [record.file, record]))) : [];
  await applyFixes({ files: after, texts, support }, plan.fix);
  const surveyed = [...after.values()].sort((a, b) => compareText(a.record.file, b.record.file));
  const records = new Map(surveyed.map(({ record }) => [record.file, record]));
  for (const { record } of support) records.set(record.file, record);
  if (outdated && !surveyed.some(({ text }) => text?.includes(`./${path.parse(outdated).name}`))) {
    records.delete(outdated);
    texts.set(outdated, undefined);
  }
  const files = [...records.values()];
  return {
    files,
    turns: turnsAfter(project, suite.turns, plan.turns ?? [], files),
    // The support file comes first, so that no test is ever without it.
    texts: new Map([...support.map(({ record, text }) => [record.file, text] as const), ...texts]),
    written: {
      files: surveyed.flatMap((own) => describeFile(project, own)),
      surveyed,
      added: fresh.length,
      unprotected: surveyed.flatMap((own) => unprotectedIn(own, style)),
    },
  };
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
