import path from 'node:path';
import { isInside, relativePath } from '../../sandbox/paths.js';
import { InputError } from '../input-error.js';
import type { Project } from '../project/project.js';
import { runnerFor } from '../runners/choose.js';
import { Container } from '../runners/container.js';
import type { FileResult } from '../runners/file-result.js';
import { runFile } from '../runners/run-file.js';
import { withScratch } from '../runners/scratch.js';
import { subjectNeedsCompiler } from './proof/trial.js';
import { stemOf } from './repair/moved-modules.js';
import { importStatements } from './source/top-level.js';
import { supportFileOf } from './style.js';
import type { SurveyedFile } from './survey.js';

const LIMIT_MS = 60_000;
const SELECTS = /\.only\(|\b(skip|todo|only)\s*:/;

export type Outcome = Pick<FileResult, 'tests' | 'broken'>;

/** Whether the manifest no longer tells all that a file does, so that only running it can say whether it passes. */
export function isAltered(project: Project, { record, text, parsed, present }: SurveyedFile): boolean {
  if (text === undefined || record.tests.length === 0) return false;
  if (!parsed || parsed.outline.tests.length > present.size || SELECTS.test(text)) return true;
  const { root, entries, setup, tests } = project;
  const modules = [...entries.map(({ module }) => module), ...setup].map((module) => path.resolve(root, module));
  const known = new Set([...modules, path.join(tests.folder, supportFileOf(project))].map(stemOf));
  const leadsElsewhere = (specifier: string) =>
    specifier.startsWith('.') && !known.has(stemOf(path.resolve(tests.folder, record.file, '..', specifier)));
  return (
    [...present.values()].some(({ edited }) => edited) ||
    importStatements(parsed.source).some(({ specifier }) => leadsElsewhere(specifier))
  );
}

/** Runs files of the suite with their own runner, in a contained copy of the package. */
export function runUnderRunner(project: Project, files: readonly SurveyedFile[]): Promise<Map<SurveyedFile, Outcome>> {
  const { runner, env, tests } = project;
  const { home } = runner;
  return withScratch(async (scratch) => {
    const container = new Container(
      [home, project.home, ...(isInside(home, tests.folder) ? [] : [tests.folder])],
      scratch,
      { env },
    );
    const run = {
      limitMs: LIMIT_MS,
      needsCompiler: subjectNeedsCompiler(project),
    };
    const results = new Map<SurveyedFile, Outcome>();
    for (const file of files) {
      const place = path.join(tests.folder, file.record.file);
      results.set(
        file,
        await runFile(container, { path: place, home, runner: runnerFor(place, home, tests.framework) }, run),
      );
    }
    return results;
  }).catch((error: Error) => {
    if (!(error instanceof InputError || 'syscall' in error)) throw error;
    return new Map(files.map((file) => [file, { tests: new Map(), broken: error.message.split('\n')[0]! }]));
  });
}

/** The path of a file of the suite, as a report gives it. */
export const pathOf = ({ root, tests }: Project, { record }: SurveyedFile): string =>
  relativePath(root, path.join(tests.folder, record.file));
