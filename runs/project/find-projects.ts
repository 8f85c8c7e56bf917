import path from 'node:path';
import { isScript } from '../../sandbox/compile/format.js';
import type { Settings } from '../config/settings.js';
import { InputError } from '../input-error.js';
import { readManifest, stringsOf } from '../package-json.js';
import { divergenceFrom } from './changed.js';
import { describeProject } from './describe.js';
import { isPassedOver, sourceModules } from './entries/source-modules.js';
import type { Project } from './project.js';
import { hasManifest, movedSuiteOf } from './suite-folder.js';
import { type Selection, select } from './target.js';
import { assertTemporaryFolder } from './temporary-folder.js';

/** A commit that touches no source is no mistake, so a command that can do nothing instead should. */
export class NothingChanged extends InputError {
  constructor(ref: string) {
    super(`No source module differs from '${ref}'.`, 'Leave out --changed to test them all.');
  }
}

const origins = new WeakMap<Project, { selection: Selection; settings: Settings }>();

/** The packages that the target names, each with what to test and how its tests must look. Never empty. */
export async function findProjects(settings: Settings): Promise<Project[]> {
  assertTemporaryFolder();
  try {
    const selections = await select(settings.cwd, settings.target);
    const projects: Project[] = [];
    for (const selection of selections) {
      const own = selections.length > 1 ? withOwnOutput(settings, selection, selections) : settings;
      const project = await describeProject(selection, own);
      if (!project) await assertNoSuite(selection, settings);
      if (!project || isUntouched(project, settings)) continue;
      origins.set(project, { selection, settings: own });
      projects.push(project);
    }
    if (projects.length === 0) throw nothingToTest(settings, selections);
    return projects;
  } catch (error) {
    const { code, path: file } = error as NodeJS.ErrnoException;
    if (code !== 'EACCES' && code !== 'EPERM') throw error;
    throw new InputError(`Not allowed to read ${file}.`, 'Change its permissions, or name a narrower target.');
  }
}

/**
 * The project with its source modules as the entries, for when the declared ones export nothing, start a server or
 * fail to load. It is `project` itself if there is nothing else to try, as when the user named the files.
 */
export async function asApplication(project: Project): Promise<Project> {
  const origin = origins.get(project);
  if (!origin || !project.declared) return project;
  const files = sourceModules(project.root);
  const tried = new Set(project.entries.map(({ module }) => path.join(project.root, module)));
  if (files.every((file) => tried.has(file))) return project;
  const scripts = project.entries.flatMap(({ module, command }) => (command ? path.join(project.root, module) : []));
  const application = await describeProject({ ...origin.selection, files: [...files, ...scripts] }, origin.settings);
  return application ? { ...application, whole: project.whole } : project;
}

/** A gate must not pass over a workspace whose tests have lost their source. */
async function assertNoSuite({ root, files }: Selection, { failOn, minCoverage, omit }: Settings): Promise<void> {
  const suite =
    (failOn.length > 0 || minCoverage !== undefined) && !files && omit.length === 0 && (await movedSuiteOf(root));
  if (suite)
    throw new InputError(
      `${suite} holds tests of ${root}, which has no module to test.`,
      'Restore its source, or delete those tests.',
    );
}

/** Whether `--changed` leaves nothing to do. A gate still runs a suite: data or a dependency may have broken it. */
function isUntouched({ root, tests }: Project, { changed, failOn, minCoverage }: Settings): boolean {
  if (changed === undefined) return false;
  const differing = divergenceFrom(root, changed).files.filter((file) => isScript(file) && !isPassedOver(file));
  const isGated = (failOn.includes('changes') || minCoverage !== undefined) && hasManifest(tests.folder);
  return differing.length === 0 && !isGated;
}

/** Workspaces that share one `--out` each get a folder in it. */
function withOwnOutput(settings: Settings, { root }: Selection, all: readonly Selection[]): Settings {
  if (!settings.out) return settings;
  const isAmbiguous = all.some((other) => other.root !== root && path.basename(other.root) === path.basename(root));
  const parent = isAmbiguous ? path.basename(path.dirname(root)) : '';
  return { ...settings, out: path.join(settings.out, parent, path.basename(root)) };
}

function nothingToTest({ cwd, target, changed }: Settings, selections: readonly Selection[]): InputError {
  if (changed !== undefined) return new NothingChanged(changed);
  const place = selections[0]?.installedAs ?? path.resolve(cwd, target);
  const [only] = selections;
  const [main] = only && selections.length === 1 && !only.files ? stringsOf(readManifest(only.root).main) : [];
  if (main) {
    return new InputError(
      `Nothing to test in ${place}: package.json names '${main}', which is not a module there, and no source was found.`,
      'Build the package, correct `main`, or name a source file as the target.',
    );
  }
  return new InputError(
    `Nothing to test in ${place}: it holds no JavaScript or TypeScript module that exports something.`,
    'Run this in the folder of a package, or name a file. Tests, configs, scripts, and git-ignored and omitted files are passed over.',
  );
}
