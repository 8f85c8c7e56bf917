import path from 'node:path';
import { printString } from '../../../engine/code/literals.js';
import type { Project } from '../../project/project.js';
import type { TestRecord } from '../manifest.js';
import { styleOf } from '../style.js';
import { type SurveyedFile, surveyText } from '../survey.js';
import { reviseFiles } from '../write/folder.js';

const RELATIVE_SPECIFIER = /(['"])(\.\.?\/[^'"\n]*)\1/g;

/** A module's path without what an import may leave out. */
export const stemOf = (file: string): string => file.replace(/\.[cm]?[jt]sx?$/, '').replace(/[\\/]index$/, '');

/** Makes the suite know each module by its new path. Returns the files whose imports had to change for that. */
export async function moveModules(project: Project, moves: ReadonlyMap<string, string>): Promise<string[]> {
  const { texts } = await reviseFiles(
    project,
    (file) => follow(project, file, moves),
    (turn) => ({ ...turn, module: moves.get(turn.module) ?? turn.module }),
  );
  return [...texts.keys()];
}

async function follow(project: Project, file: SurveyedFile, moves: ReadonlyMap<string, string>): Promise<SurveyedFile> {
  const { record, parsed, present } = file;
  const folder = path.dirname(path.join(project.tests.folder, record.file));
  const { modules } = styleOf(project, [], folder);
  const byStem = new Map([...moves].map(([from, to]) => [stemOf(path.join(project.root, from)), modules.get(to)]));
  const repointed = (whole: string, quote: string, specifier: string): string => {
    const target = byStem.get(stemOf(path.resolve(folder, specifier)))?.specifier;
    if (target === undefined || stemOf(target) === stemOf(specifier)) return whole;
    return /['"\\]/.test(target) ? printString(target) : quote + target + quote;
  };
  const text = parsed && record.tests.length > 0 ? file.text!.replace(RELATIVE_SPECIFIER, repointed) : file.text;
  // A test that loads its own copy of the module names it too, and has not been edited for that.
  const now = text === file.text ? file : await surveyText(record, text);
  const tests = record.tests.map(
    (own): TestRecord => ({
      ...own,
      fingerprint: (present.get(own)?.edited === false && now.present.get(own)?.found?.fingerprint) || own.fingerprint,
      test: { ...(renamed(own.test, moves) as TestRecord['test']), file: moves.get(own.test.file) ?? own.test.file },
    }),
  );
  return { ...now, record: { ...record, tests } };
}

function renamed(data: unknown, moves: ReadonlyMap<string, string>): unknown {
  if (Array.isArray(data)) return data.map((item) => renamed(item, moves));
  if (typeof data !== 'object' || data === null) return data;
  if ('module' in data && 'path' in data) return { ...data, module: moves.get(data.module as string) ?? data.module };
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, renamed(value, moves)]));
}
