import path from 'node:path';
import type { EntryModule } from '../../engine/model/entry.js';
import { isScript } from '../../sandbox/modules/format.js';
import { isFile, isInside, relativePath } from '../../sandbox/modules/paths.js';
import { bundleInto } from '../../sandbox/score/bundle.js';
import type { CensusTasks } from '../../sandbox/score/census.js';
import type { Subject } from '../../sandbox/subject.js';
import { startJob } from '../../sandbox/supervisor/job.js';
import type { Settings } from '../config/settings.js';
import { suggest } from '../config/suggest.js';
import { InputError } from '../input-error.js';
import { type Prepared, prepare } from '../pipeline/prepare.js';
import { startRun } from '../pipeline/start.js';
import { entryFor } from '../project/entries/entry.js';
import { findProjects } from '../project/find-projects.js';
import type { Project } from '../project/project.js';
import { withScratch } from '../runners/scratch.js';
import { suppliersOf } from './suppliers.js';
import { type Unit, unitsOf } from './units.js';

const CENSUS_LIMIT_MS = 20_000;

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
  const { prepared, crew } = await startRun(await findProject(settings), settings);
  await crew.stop();
  return widened(await fieldOf(prepared), names, settings);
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
  return fieldOf(await prepare({ ...project, entries: [...entries, ...added] }, { ...settings, only: [] }));
}

function fieldOf(prepared: Prepared): Promise<Field> {
  const { project, subject, sandbox, setup } = prepared;
  return withScratch(async (scratch) => {
    const worker = await bundleInto(scratch, 'census');
    const job = startJob<CensusTasks>({ subject, build: 'coverage', realm: sandbox.realm, worker });
    const reply = await job.call('census', setup, CENSUS_LIMIT_MS).finally(() => job.stop());
    // Each run adds the config to the entries for itself.
    const entries = project.entries.filter(({ config }) => !config);
    if (reply.ok) {
      const units = unitsOf(subject, reply.value);
      return { prepared, project: { ...project, entries }, subject, units, suppliers: suppliersOf(prepared) };
    }
    throw new InputError(
      `The classes of ${project.name} cannot be listed: loading it ended with '${reply.cause}'.`,
      'Name only files that load without hanging.',
    );
  });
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
