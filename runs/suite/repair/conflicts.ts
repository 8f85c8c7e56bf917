import path from 'node:path';
import { exportsUsed } from '../../../engine/code/exports.js';
import type { TestCase } from '../../../engine/model/test-case.js';
import { InputError } from '../../input-error.js';
import type { Project } from '../../project/project.js';
import { canonical } from '../../stored/canonical.js';
import { isMovedOut } from '../manifest.js';
import type { SurveyedSuite } from '../read.js';
import { sidesOf } from '../source/conflicts.js';
import { styleOf } from '../style.js';
import { type SurveyedFile, settled, surveyText } from '../survey.js';
import { amendFile } from '../write/amend.js';
import { reviseFiles } from '../write/folder.js';
import { formatFor } from '../write/prettier-settings.js';
import { protect } from '../write/protect.js';
import { recordTests } from '../write/record.js';

/** Gives each file of ours that a merge has left in conflict the tests of both sides. Returns the names of those. */
export async function resolveConflicts(project: Project, suite: SurveyedSuite): Promise<string[]> {
  const entries = new Set(project.entries.map(({ module }) => module));
  const isInRun = (test: TestCase) => exportsUsed(test).every(({ of }) => entries.has(of.module));
  const isDue = ({ record, text = '', parsed }: SurveyedFile) =>
    !parsed && sidesOf(text) && record.tests.length > 0 && record.tests.every(({ test }) => isInRun(test));
  if (!suite.files.some(isDue)) return [];
  const { texts } = await reviseFiles(project, (file) => (isDue(file) ? resolve(project, file) : file));
  return [...texts.keys()];
}

async function resolve(project: Project, { record, text }: SurveyedFile): Promise<SurveyedFile> {
  const file = path.join(project.tests.folder, record.file);
  const sides = await Promise.all(sidesOf(text!)!.map((side) => surveyText(record, side)));
  const base = sides.find((side, at) => side.parsed && keepsEdits(side, sides[1 - at]!));
  if (!base || isMovedOut(record)) {
    throw new InputError(
      `${file} has a merge conflict, and holds work of yours that resolving it could lose.`,
      'Resolve it by hand. For the tests that fossick wrote, either side will do.',
    );
  }
  const other = sides.find((side) => side !== base)!;
  const calls = new Set([...base.present.keys()].map(({ test }) => canonical(test.sequence)));
  const apart = [...other.present.keys()].filter((own) => !base.present.has(own));
  const add = apart.map(({ test }) => test).filter(({ sequence }) => !calls.has(canonical(sequence)));
  const rest = settled({ ...base, record: { ...record, tests: record.tests.filter((own) => !apart.includes(own)) } });
  const style = styleOf(project, add);
  const ready = await protect(project, rest, add, style, false);
  const amended = await amendFile(ready, { add, replace: new Map() }, style, await formatFor(file));
  return recordTests(ready.record, amended.text!, amended.printed);
}

/** Whether `side` has every test of `other` that the user has written or edited. */
function keepsEdits(side: SurveyedFile, other: SurveyedFile): boolean {
  if (!other.parsed) return false;
  const codeOf = ({ text }: SurveyedFile, { start, end }: { start: number; end: number }) => text!.slice(start, end);
  const ours = new Set([...other.present.values()].flatMap(({ edited, found }) => (edited ? [] : found)));
  return other.parsed.outline.tests.every((test) => ours.has(test) || side.text!.includes(codeOf(other, test)));
}
