import type { Settings } from '../config/settings.js';
import { InputError } from '../input-error.js';
import { NothingToTest } from '../pipeline/1-prepare.js';
import type { Controls } from '../progress.js';
import { findProjects, NothingChanged } from '../project/find-projects.js';
import type { Project } from '../project/project.js';
import { defaultReportDir, reportDirIn } from '../report/report-folder.js';
import { manifestFiles } from '../suite/manifest/read.js';

export interface Tour<Result> {
  readonly results: Result[];
  /** The name of each package that has code to test and was not tested, and why. */
  readonly passedOver: string[];
}

/**
 * Does `work` on each package that the target names, with its share of the budget and a report folder of its own.
 * A workspace that is refused is passed over, unless all are.
 */
export async function forEachPackage<Result>(
  settings: Settings,
  { signal, onProgress }: Controls,
  work: (project: Project, own: Settings & { readonly reportDir: string }) => Promise<Result>,
): Promise<Tour<Result>> {
  const projects = await findProjects(settings).catch((error: unknown) => {
    if (!(error instanceof NothingChanged)) throw error;
    onProgress?.({ kind: 'note', message: error.message });
    return [];
  });
  const results: Result[] = [];
  const passedOver: string[] = [];
  const refusals: InputError[] = [];
  for (const [index, project] of projects.entries()) {
    if (signal?.aborted && results.length > 0) {
      passedOver.push(`${project.name}: The run was interrupted before its turn.`);
      continue;
    }
    // One that ends early leaves its time to the rest.
    const startedAt = index === 0 ? settings.startedAt : performance.now();
    const budget = settings.budget && (settings.startedAt + settings.budget - startedAt) / (projects.length - index);
    const reportDir = reportDirOf(project, settings, projects.length > 1);
    try {
      results.push(await work(project, { ...settings, startedAt, budget, reportDir }));
    } catch (error) {
      if (error instanceof NothingChanged) {
        onProgress?.({ kind: 'note', message: error.message });
        continue;
      }
      if (!(error instanceof InputError) || projects.length === 1) throw error;
      if (!(error instanceof NothingToTest) || manifestFiles(project.tests.folder).length > 0)
        passedOver.push(`${project.name}: ${error.message.split('\n')[0]}`);
      refusals.push(error);
      onProgress?.({ kind: 'note', message: `Passed over ${project.name}: ${error.message}` });
    }
  }
  if (results.length === 0 && refusals.length > 0) throw refusals[0];
  return { results, passedOver };
}

function reportDirOf(project: Project, { reportDir }: Settings, shared: boolean): string {
  if (reportDir === undefined) return defaultReportDir(project);
  return shared ? reportDirIn(reportDir, project.name) : reportDir;
}
