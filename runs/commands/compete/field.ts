import path from 'node:path';
import type { EntryModule } from '../../../engine/model/entry.js';
import { isScript } from '../../../sandbox/compile/format.js';
import { isFile, isInside, relativePath } from '../../../sandbox/paths.js';
import type { Subject } from '../../../sandbox/subject.js';
import type { Settings } from '../../config/settings.js';
import { suggest } from '../../config/suggest.js';
import { InputError } from '../../input-error.js';
import { startRun } from '../../pipeline/1-prepare.js';
import { suppliersOf } from '../../pipeline/prepare/suppliers.js';
import { entryFor } from '../../project/entries/entry.js';
import { findProjects } from '../../project/find-projects.js';
import type { Project } from '../../project/project.js';
import type { Prepared } from '../../search/prepared.js';
import type { Started } from '../../search/started.js';
import { type Unit, unitsOf } from './units.js';

const LISTING_LIMIT_MS = 20_000;

/** A package, and the classes and modules that it can be tested by. */
export interface Field {
  readonly prepared: Prepared;
  readonly project: Project;
  readonly subject: Subject;
  readonly units: readonly Unit[];
  readonly suppliers: readonly EntryModule[];
}

/** The one package that the target names. */
export async function findProject(settings: Settings): Promise<Project> {
  const [project, ...others] = await findProjects(settings);
  if (others.length === 0) return project!;
  throw new InputError(
    `'${settings.target}' holds ${others.length + 1} packages, and only one can be scored at a time.`,
    `Name one of them, such as ${relativePath(settings.cwd, others[0]!.root)}.`,
  );
}

/** Loads the package and lists its units. A file that one of `names` starts with is loaded too, if that takes it. */
export async function openField(whole: Settings, names: readonly string[] = []): Promise<Field> {
  const settings = { ...whole, only: [], jobs: 1, budget: undefined };
  return widened(await fieldOf(await startRun(await findProject(settings), settings)), names, settings);
}

/** The field with those files among its entries that `names` point into and that it has no such class of. */
export async function widened(field: Field, names: readonly string[], settings: Settings): Promise<Field> {
  const { project } = field;
  const { root, entries } = project;
  const files = names
    .filter((name) => !findUnit(field, name))
    .map((name) => path.resolve(root, name.replace(/#[^#]*$/, '')))
    .filter((file) => isInside(root, file) && isScript(file) && isFile(file))
    .filter((file) => !entries.some(({ module }) => path.join(root, module) === file));
  if (files.length === 0) return field;
  const added = [...new Set(files)].map((file) => entryFor(root, file));
  return fieldOf(await startRun({ ...project, entries: [...entries, ...added] }, { ...settings, only: [], jobs: 1 }));
}

async function fieldOf({ prepared, workers }: Started): Promise<Field> {
  const { project, subject } = prepared;
  const classList = await workers.ask('classList', {}, LISTING_LIMIT_MS).finally(() => workers.stop());
  if (!classList) {
    throw new InputError(
      `The classes of ${project.name} cannot be listed.`,
      'Name only files that load without hanging.',
    );
  }
  // Each run adds the config to the entries for itself.
  const entries = project.entries.filter(({ config, supplier }) => !config && !supplier);
  const units = unitsOf(subject, classList);
  return { prepared, project: { ...project, entries }, subject, units, suppliers: suppliersOf(prepared) };
}

export function findUnit({ units }: Field, given: string): Unit | undefined {
  const name = given.replaceAll('\\', '/').replace(/^\.\//, '');
  return units.find((unit) => unit.name === name) ?? units.find(({ aliases }) => aliases.includes(name));
}

export function unknownUnit({ project, units }: Field, name: string): InputError {
  const known = units.map((unit) => unit.name);
  return new InputError(
    `${project.name} has no class or module "${name}".`,
    known.length > 0 ? suggest(name, known) : 'Name a class by its export, or as file#Name.',
  );
}

export function chooseUnits(field: Field, names: readonly string[]): Unit[] {
  const units = names.map((name) => {
    const unit = findUnit(field, name);
    if (!unit) throw unknownUnit(field, name);
    return unit;
  });
  return [...new Set(units)];
}
