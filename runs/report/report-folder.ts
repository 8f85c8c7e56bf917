import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../input-error.js';
import type { Project } from '../project/project.js';
import { replaceFile } from '../stored/files.js';

export const PAGE_MARK = '<meta name="generator" content="fossick">';

/** The files of a report, each with how to tell that we wrote it. */
const IS_OURS = {
  'report.json': (text: string) => /^\{\s*"formatVersion":/.test(text) && text.includes('"sequences":'),
  'index.html': (text: string) => text.slice(0, 1000).includes(PAGE_MARK),
};

type ReportFile = keyof typeof IS_OURS;

/**
 * The tests of findings fail by design, so nothing may collect them. Only `node_modules` is passed over by every
 * runner and linter: jest, vitest and `node --test` all look into a folder whose name starts with a dot.
 */
const REPORTS = path.join('node_modules', '.cache', 'fossick');

/** Each installed package that a project tests has a folder of its own among that project's reports. */
export function defaultReportDir({ root, home, name }: Pick<Project, 'root' | 'home' | 'name'>): string {
  return home === root ? path.join(root, REPORTS) : reportDirIn(path.join(home, REPORTS, 'packages'), name);
}

/** Where the report on one of several packages goes. */
export function reportDirIn(folder: string, packageName: string): string {
  return path.join(folder, packageName.replace(/^@/, '').replace(/[^\w.-]+|^\.+/g, '-'));
}

/** Refuses a folder in which a report would replace someone else's file. Cheap enough to call before the search. */
export function checkReportFolder(folder: string): Promise<void> {
  return checkOwnFiles(folder, IS_OURS);
}

/** `tests` has the name of each file, and how to tell from its text that we wrote it. */
export async function checkOwnFiles(
  folder: string,
  tests: Readonly<Record<string, (text: string) => boolean>>,
): Promise<void> {
  for (const [name, isOurs] of Object.entries(tests)) {
    const file = path.join(folder, name);
    const text = await readFile(file, 'utf8').catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw unwritable(folder, error);
    });
    if (text !== undefined && !isOurs(text)) {
      throw new InputError(
        `${file} was not written by fossick, and the report would replace it.`,
        'Move that file, or choose another folder with --report-dir.',
      );
    }
  }
}

export async function writeReportFiles(folder: string, files: Readonly<Record<ReportFile, string>>): Promise<void> {
  await checkReportFolder(folder);
  await writeFiles(folder, files);
}

export async function writeFiles(folder: string, files: Readonly<Record<string, string>>): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) replaceFile(path.join(folder, name), text);
    // A project with no dependencies may not ignore node_modules.
    if ((folder + path.sep).includes(path.sep + REPORTS + path.sep))
      await writeFile(path.join(folder, '.gitignore'), '*\n');
  } catch (error) {
    throw unwritable(folder, error as Error);
  }
}

export function unwritable(folder: string, { message }: Error): InputError {
  return new InputError(
    `The report cannot be written to ${folder} (${message.split(',')[0]}).`,
    'Choose another folder with --report-dir.',
  );
}
