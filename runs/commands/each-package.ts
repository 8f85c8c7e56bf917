import type { Settings } from '../config/settings.js';
import { InputError } from '../input-error.js';
import type { Controls } from '../progress.js';
import { findProjects, NothingChanged } from '../project/find-projects.js';
import type { Project } from '../project/project.js';
import { defaultReportDir, reportDirIn } from '../report/report-folder.js';

/**
 * Does `work` on each package that the target names, with its share of the budget and a report folder of its own.
 * A workspace that is refused is passed over, unless all are.
 */
export async function forEachPackage<Result>(
  settings: Settings,
  { signal, onProgress }: Controls,
  work: (project: Project, own: Settings & { readonly reportDir: string }) => Promise<Result>,
): Promise<Result[]> {
  const projects = await findProjects(settings).catch((error: unknown) => {
    if (!(error instanceof NothingChanged)) throw error;
    onProgress?.({ kind: 'note', message: error.message });
    return [];
  });
  const results: Result[] = [];
  const refusals: InputError[] = [];
  for (const [index, project] of projects.entries()) {
    if (signal?.aborted && results.length > 0) break;
    // One that ends early leaves its time to the rest.
    const startedAt = index === 0 ? settings.startedAt : performance.now();
    const budget = settings.budget && (settings.startedAt + settings.budget - startedAt) / (projects.length - index);
    const reportDir = reportDirOf(project, settings, projects.length > 1);
    try {
      results.push(await work(project, { ...settings, startedAt, budget, reportDir }));
    } catch (error) {
      if (!(error instanceof InputError) || projects.length === 1) throw error;
      refusals.push(error);
      onProgress?.({ kind: 'note', message: `Passed over ${project.name}: ${error.message}` });
    }
  }
  if (results.length === 0 && refusals.length > 0) throw refusals[0];
  return results;
}

function reportDirOf(project: Project, { reportDir }: Settings, shared: boolean): string {
  if (reportDir === undefined) return defaultReportDir(project);
  return shared ? reportDirIn(reportDir, project.name) : reportDir;
}
