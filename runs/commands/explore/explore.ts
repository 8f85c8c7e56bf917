import path from 'node:path';
import { narrowedToChanges } from '../../changes/since-ref.js';
import type { Settings } from '../../config/settings.js';
import { InputError } from '../../input-error.js';
import { readManifest, stringsOf } from '../../package-json.js';
import { startRun } from '../../pipeline/1-prepare.js';
import type { Controls } from '../../progress.js';
import { NothingChanged } from '../../project/find-projects.js';
import { onePackage } from '../../project/one-package.js';
import type { Project } from '../../project/project.js';
import { assertQueueInstalled } from '../../queue/installed.js';
import type { Link } from '../../queue/link.js';
import type { PackageResult } from '../../report/result.js';
import { checkReportFolder, defaultReportDir } from '../../report/write-report.js';
import type { State } from '../../stored/state/state.js';
import { openStore } from '../../stored/state/store.js';
import { assertWritable } from '../../suite/write.js';
import { runNight } from './night.js';
import { type NightlyOptions, shardOf, stateFolderOf } from './options.js';

type OwnOptions = Pick<NightlyOptions, 'state' | 'shard' | 'queue' | 'coordinateOnly'>;

/** Goes on from a stored state, and reports what is new since it was stored. */
export async function explore(given: Settings, options: OwnOptions, controls: Controls): Promise<PackageResult[]> {
  try {
    return [await explorePackage(given, options, controls)];
  } catch (error) {
    if (!(error instanceof NothingChanged)) throw error;
    controls.onProgress?.({ kind: 'note', message: error.message });
    return [];
  }
}

async function explorePackage(given: Settings, options: OwnOptions, controls: Controls): Promise<PackageResult> {
  const { queue, coordinateOnly = false } = options;
  const [folder, shard] = [stateFolderOf(given.cwd, options.state), shardOf(options.shard)];
  if (coordinateOnly && queue === undefined)
    throw new InputError('--coordinate-only leaves the search to workers.', 'Add --queue, or leave it out.');
  if (queue !== undefined) assertQueueInstalled();
  const reportDir = given.reportDir ?? defaultReportDir(await onePackage(given));
  // A nightly job leaves the project's tests alone, unless it is told where to write.
  const ownSuite = given.out === undefined && { out: path.join(reportDir, 'suite'), update: true };
  const settings = { ...given, reportDir, ...ownSuite };
  const project = await onePackage(settings);
  assertWritable(project.tests.folder);
  await checkReportFolder(reportDir);

  const note = (message: string) => controls.onProgress?.({ kind: 'note', message });
  const endings: (() => unknown)[] = [];
  try {
    const link: Link | undefined =
      queue === undefined ? undefined : await (await import('../../queue/link.js')).connect(queue, note);
    endings.push(() => link?.close());
    const store = await openStore(folder, note);
    endings.push(store.close);
    const state = { ...store.state, package: nameFor(store.state, project, folder), run: store.state.run + 1 };
    const whole = await startRun(project, settings, { recorded: state.baseline.tests });
    endings.push(() => whole.workers.stop());
    const started = await narrowedToChanges(whole, settings.changed);
    store.save(state);
    const report = await runNight({ started, settings, store, state, shard, link, coordinateOnly }, controls);
    return { report, root: project.root, reportDir };
  } finally {
    for (const end of endings.reverse()) await end();
  }
}

/** Refuses the state of another package: none of it would run, and in time it would be dropped. */
export function nameFor(state: State, { root }: Project, folder: string): string | undefined {
  const [name = state.package] = stringsOf(readManifest(root).name);
  if (state.package === undefined || state.package === name) return name;
  throw new InputError(
    `${folder} holds the state of ${state.package}, not of ${name}.`,
    'Name another folder with --state. If the package was renamed, change "package" in fossick-state.json there.',
  );
}
