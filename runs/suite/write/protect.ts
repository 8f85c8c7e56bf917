import path from 'node:path';
import { exportsUsed } from '../../../engine/code/exports.js';
import type { TestCase } from '../../../engine/model/test-case.js';
import { needsIsolation, type Style } from '../../../engine/print/suite/style.js';
import type { Project } from '../../project/project.js';
import { type Framework, RUNNERS } from '../../runners/runners.js';
import { canonical } from '../../stored/canonical.js';
import { type FileRecord, isMovedOut, readIfPresent } from '../manifest.js';
import { type SurveyedFile, surveyText } from '../read.js';
import { hash } from '../source/syntax.js';
import { isIsolated, isolateFile } from './isolate.js';
import { formatFor } from './prettier-settings.js';
import { fingerprintOfFile } from './support.js';

/** The module in which the first release set variables for files that import. */
const OLD_ENVIRONMENT = /(^|\/)fossick-environment(\.\w+)?$/;

/** Tests can join a file only if this is the same. */
export function styleNameOf(framework: Framework, { format, isolation }: Style): string {
  return `${framework} ${format} setup:${isolation!.setup.length > 0 ? hash(canonical(isolation!.setup)) : 'none'}`;
}

/** A test of the user's that runs outside the recorded world. */
export interface Unprotected {
  readonly file: string;
  readonly title: string;
}

/** The first release's module of variables, unless the user has edited it. */
export async function outdatedModule(folder: string, records: readonly FileRecord[]): Promise<string | undefined> {
  const record = records.find(({ file }) => OLD_ENVIRONMENT.test(file));
  const text = record && readIfPresent(path.join(folder, record.file));
  return record && (text === undefined || (await fingerprintOfFile(text, record.file)) === record.fingerprint)
    ? record.file
    : undefined;
}

/**
 * The file as it is once it uses the support file, if `add` or its own tests need that: because the first release wrote
 * it, or because its subject has since gained a way to reach outside.
 */
export async function protect(
  project: Project,
  surveyed: SurveyedFile,
  add: readonly TestCase[],
  current: Style,
  dropsModule: boolean,
): Promise<SurveyedFile> {
  const { record, parsed } = surveyed;
  if (!parsed || record.tests.length === 0 || isMovedOut(record)) return surveyed;
  const [framework, format, preparation] = record.style.split(' ') as [Framework, Style['format'], string?];
  const loader =
    format === 'commonjs' ? 'require' : current.format === 'commonjs' ? 'import' : current.isolation!.loader;
  const style: Style = {
    ...current,
    dialect: RUNNERS[framework].dialect,
    format,
    isolation: { ...current.isolation!, loader },
  };
  const isOld = !preparation?.startsWith('setup:');
  const renamed = isOld ? { ...record, style: styleNameOf(framework, style) } : record;
  const tests = [...record.tests.map(({ test }) => test), ...add];
  const isUnknown = tests.flatMap(exportsUsed).some(({ of }) => !style.modules.has(of.module));
  if (isIsolated(parsed.source) || !(needsIsolation(tests, style) || (isOld && isUnknown)))
    return { ...surveyed, record: renamed };

  const text = await isolateFile(surveyed, style, await formatFor(path.join(project.tests.folder, record.file)), {
    isVariable: (variables, name) =>
      variables[name] === project.env[name] || hash(canonical([variables, style.isolation!.setup])) === preparation,
    isImport: (specifier) => dropsModule && OLD_ENVIRONMENT.test(specifier),
  });
  return text === undefined ? surveyed : surveyText(renamed, text);
}

/** The tests of a file that need the support file and do not pass through it. */
export function unprotectedIn({ record, text = '', parsed, present }: SurveyedFile, style: Style): Unprotected[] {
  const tests = record.tests.map(({ test }) => test);
  if (!needsIsolation(tests, style)) return [];
  const all = parsed?.outline.tests ?? [...present.keys()].map(({ title }) => ({ title, start: 0, table: undefined }));
  const guards = parsed !== undefined && isIsolated(parsed.source) && /\bworld\.guard\(/.test(text);
  const isGuarded = (start: number) =>
    guards && /^(await )?(it|t\.test|x|\w+\.(skip|todo))/.test(text.slice(start, start + 20));
  return all
    .filter(({ start, table }) => !isGuarded(table?.call.start ?? start))
    .map(({ title }) => ({ file: record.file, title }));
}
