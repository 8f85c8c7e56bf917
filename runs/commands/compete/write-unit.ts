import { rmSync } from 'node:fs';
import path from 'node:path';
import type { Settings } from '../../config/settings.js';
import { InputError } from '../../input-error.js';
import { runPipeline } from '../../pipeline/pipeline.js';
import type { Controls } from '../../progress.js';
import type { Project } from '../../project/project.js';
import type { PackageResult } from '../../report/result.js';
import { manifestFiles, readManifest } from '../../suite/manifest/read.js';
import { belongsTo, isMovedOut } from '../../suite/manifest.js';
import { surveyFile } from '../../suite/read.js';
import { type Field, findProject } from './field.js';
import type { Unit } from './units.js';

export type UnitSettings = Settings & { readonly out: string; readonly reportDir: string };

/** Generates a suite with only `unit` as the target, from nothing. */
export async function writeUnit(
  field: Field,
  unit: Unit,
  given: UnitSettings,
  controls: Controls,
): Promise<PackageResult> {
  const { prepared, suppliers } = field;
  const subject = {
    ...field.subject,
    entries: [...field.subject.entries.filter(({ supplier }) => !supplier), ...suppliers],
  };
  const setup = { ...prepared.setup, selection: { ...prepared.setup.selection, drivers: unit.drivers } };
  const settings = { ...given, only: unit.only };
  // The layout of the tests depends on their folder.
  const { tests } = await findProject(settings);
  const project = { ...field.project, entries: [...field.project.entries, ...suppliers], tests };
  await forgetEarlierSuite(project);
  // The share of the whole package's branches would say nothing about this class.
  const onProgress: Controls['onProgress'] = (event) =>
    controls.onProgress?.(event.kind === 'note' ? event : { ...event, branches: { covered: 0, total: 0 } });
  const known = {
    covered: allBut(unit.code.targets, subject.targets),
    killed: allBut(unit.code.mutants, subject.mutants()),
  };
  return runPipeline({
    project,
    settings,
    controls: { ...controls, onProgress },
    known,
    prepared: { ...prepared, subject, setup },
  });
}

function allBut(ids: readonly number[], all: readonly unknown[]): number[] {
  const own = new Set(ids);
  return [...all.keys()].filter((id) => !own.has(id));
}

/** A name for the folders of `unit` that no other has, even where case is ignored. */
export function folderOf(unit: Unit, { units }: Field): string {
  const plain = ({ name }: Unit) => name.replace(/\.[cm]?[jt]sx?$/, '').replace(/[^\p{L}\p{N}_]+/gu, '-');
  const rank = units.filter((other) => plain(other).toLowerCase() === plain(unit).toLowerCase()).indexOf(unit);
  return rank > 0 ? `${plain(unit)}.${rank + 1}` : plain(unit);
}

/** An earlier suite would seed the search, and so flatter this run. */
async function forgetEarlierSuite(project: Project): Promise<void> {
  const { folder } = project.tests;
  const { files: records } = await readManifest(folder);
  for (const record of records) {
    const { text, parsed, present } = await surveyFile(folder, record);
    const isEdited =
      [...present.values()].some(({ edited }) => edited) || parsed?.outline.tests.length !== present.size;
    if (text === undefined || (!isEdited && belongsTo(project, record))) continue;
    throw new InputError(
      `${path.join(folder, record.file)} holds tests that a new suite would replace.`,
      'Move that file, or choose another folder with --out.',
    );
  }
  const written = records.flatMap((record) => (isMovedOut(record) ? [] : path.join(folder, record.file)));
  for (const file of [...written, ...manifestFiles(folder)]) rmSync(file, { force: true });
}

/** Why a class has no suite, on one line. */
export function reasonOf(error: unknown): string {
  if (error instanceof InputError) return error.message.replaceAll('\n', ' ');
  return `fossick itself failed: ${error instanceof Error ? error.message : String(error)}`;
}
