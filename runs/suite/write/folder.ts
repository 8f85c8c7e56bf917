import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../../engine/group-by.js';
import { ancestors, isFolder } from '../../../sandbox/paths.js';
import { InputError } from '../../input-error.js';
import type { Project } from '../../project/project.js';
import { MANIFEST } from '../../project/suite-folder.js';
import { lockFolder } from '../../stored/state/lock.js';
import { reconcile } from '../manifest/join.js';
import { printManifest } from '../manifest/print.js';
import { manifestFiles } from '../manifest/read.js';
import { belongsTo, type FileRecord, type Manifest, readIfPresent, type Turn } from '../manifest.js';
import { type SurveyedFile, type SurveyedSuite, surveySuite } from '../read.js';

const DRAFT = 'draft.tmp';
const FOR_GIT = new Map([
  ['.gitattributes', '*.jsonl linguist-generated -diff merge=union eol=lf\n'],
  ['.gitignore', '*.lock\n*.tmp\n'],
]);

/** The project's part of the manifest as it is to be, and the files that change. One without text is removed. */
export interface Revision extends Manifest {
  readonly texts: ReadonlyMap<string, string | undefined>;
}

/** Refuses a folder that tests cannot be written to, before any work is done. It creates nothing. */
export function assertWritable(folder: string): void {
  const nearest = ancestors(path.resolve(folder)).find(existsSync) ?? folder;
  if (!isFolder(nearest)) throw unwritable(folder, `${nearest} is not a folder`);
  orRefuse(folder, () => accessSync(nearest, constants.W_OK | constants.X_OK));
}

/** Reads the suite afresh and writes what `revise` makes of it, while any other run waits. */
export async function reviseSuite<Revised extends Revision>(
  project: Project,
  revise: (suite: SurveyedSuite) => Promise<Revised>,
): Promise<Revised> {
  const { folder } = project.tests;
  const place = path.join(folder, MANIFEST);
  const made = orRefuse(folder, () => mkdirSync(place, { recursive: true }));
  const lock = await lockFolder(place, () => {}, 'wait').catch((error: Error) => {
    throw unwritable(folder, error.message);
  });
  try {
    const suite = await surveySuite(project);
    const revised = await revise(suite);
    orRefuse(folder, () => commit(project, suite, revised));
    return revised;
  } finally {
    lock.release();
    for (const above of made ? ancestors(place).filter(({ length }) => length >= made.length) : [])
      if (readdirSync(above).length === 0) rmSync(above, { recursive: true });
  }
}

/** Revises each file on its own, and each turn. */
export function reviseFiles(
  project: Project,
  reviseFile: (file: SurveyedFile) => SurveyedFile | Promise<SurveyedFile>,
  reviseTurn = (turn: Turn) => turn,
): Promise<Revision> {
  return reviseSuite(project, async ({ files, turns }) => {
    const revised = await Promise.all(files.map(reviseFile));
    const changed = revised.filter(({ text }, at) => text !== files[at]!.text);
    return {
      files: revised.map(({ record }) => record),
      turns: turns.map(reviseTurn),
      texts: new Map(changed.map(({ record, text }) => [record.file, text])),
    };
  });
}

/**
 * A kill may come between any two writes. So the manifest first lists both what the files held and what they will hold,
 * as uncertain where those differ, and says which it is only once they are all written.
 */
function commit(project: Project, before: SurveyedSuite, after: Revision): void {
  const { folder } = project.tests;
  const place = path.join(folder, MANIFEST);
  const put = (file: string, text: string): void => {
    if (readIfPresent(file) === text) return;
    // Not beside the file, where a kill would leave it among the user's tests.
    const draft = path.join(place, DRAFT);
    rmSync(draft, { force: true });
    writeFileSync(draft, text, { flush: true });
    if (existsSync(file)) chmodSync(draft, statSync(file).mode);
    renameSync(draft, file);
  };
  const putManifest = ({ files, turns }: Manifest): string[] => {
    const names = new Set(files.map(({ file }) => file));
    const parts = printManifest({
      files: [...before.manifest.files.filter((one) => !belongsTo(project, one) && !names.has(one.file)), ...files],
      turns: [...before.manifest.turns.filter((one) => !belongsTo(project, one)), ...turns],
    });
    for (const [name, text] of parts.size > 0 ? FOR_GIT : [])
      if (!existsSync(path.join(place, name))) put(path.join(place, name), text);
    for (const [name, text] of parts) put(path.join(place, name), text);
    return [...parts.keys()].map((name) => path.join(place, name));
  };

  const earlier = before.files.map(({ record }) => record);
  if (after.texts.size > 0) putManifest({ files: eitherOf(earlier, after.files), turns: before.turns });
  for (const [name, text] of after.texts) if (text !== undefined) put(path.join(folder, name), text);
  for (const [name, text] of after.texts) if (text === undefined) rmSync(path.join(folder, name), { force: true });
  const current = putManifest(after);
  for (const file of manifestFiles(folder)) if (!current.includes(file)) rmSync(file);
}

function eitherOf(before: readonly FileRecord[], after: readonly FileRecord[]): FileRecord[] {
  return [...groupBy([...before, ...after], ({ file }) => file).values()].map(([one, other]) =>
    reconcile([one!, other ?? { ...one!, tests: [] }]),
  );
}

function orRefuse<T>(folder: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Error && 'syscall' in error ? unwritable(folder, error.message) : error;
  }
}

function unwritable(folder: string, reason: string): InputError {
  return new InputError(
    `Tests cannot be written to ${folder} (${reason.split(',')[0]}).`,
    'Choose another folder with --out.',
  );
}
