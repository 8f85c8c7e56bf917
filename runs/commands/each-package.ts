import type { Settings } from '../config/settings.js';
import { InputError } from '../input-error.js';
import { NothingToTest } from '../pipeline/1-prepare.js';
import type { Controls } from '../progress.js';
import { findProjects, NothingChanged } from '../project/find-projects.js';
import type { Project } from '../project/project.js';
import { hasManifest } from '../project/suite-folder.js';
import { defaultReportDir, reportDirIn } from '../report/report-folder.js';

/** With less time than this, most of a package's goes to starting jobs. Packages then run side by side, with one each. */
const SHORT_SHARE_MS = 5000;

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
  work: (project: Project, own: Settings & { readonly reportDir: string }, packages: number) => Promise<Result>,
): Promise<Tour<Result>> {
  const projects = await findProjects(settings).catch((error: unknown) => {
    if (!(error instanceof NothingChanged)) throw error;
    onProgress?.({ kind: 'note', message: error.message });
    return [];
  });
  const { budget, jobs } = settings;
  const end = settings.startedAt + (budget ?? Number.POSITIVE_INFINITY);
  const lanes = budget !== undefined && budget < SHORT_SHARE_MS * projects.length ? Math.min(jobs, projects.length) : 1;
  const hasSuite = (project: Project) => hasManifest(project.tests.folder);
  // If the budget does not reach them all, the next run goes on with the rest.
  const waiting = projects.toSorted((a, b) => Number(hasSuite(a)) - Number(hasSuite(b)));
  const results = new Map<Project, Result>();
  const passedOver: string[] = [];
  const refusals: InputError[] = [];
  const note = (message: string) => onProgress?.({ kind: 'note', message });
  const passOver = ({ name }: Project, why: string, counts = true) => {
    if (counts) passedOver.push(`${name}: ${why.split('\n')[0]}`);
    note(`Passed over ${name}: ${why}`);
  };

  async function visit(project: Project): Promise<void> {
    const startedAt = projects.length === 1 ? settings.startedAt : performance.now();
    if (results.size > 0 && signal?.aborted) return passOver(project, 'The run was interrupted before its turn.');
    if (results.size > 0 && startedAt > end)
      return passOver(project, 'The budget ended before its turn. Give a larger one.');
    // One that ends early leaves its time to the rest.
    const share = budget && Math.max(1, (end - startedAt) / Math.ceil((waiting.length + 1) / lanes));
    const reportDir = reportDirOf(project, settings, projects.length > 1);
    const own = { ...settings, startedAt, budget: share, jobs: Math.floor(jobs / lanes), reportDir };
    try {
      results.set(project, await work(project, own, projects.length));
    } catch (error) {
      if (error instanceof NothingChanged) return note(error.message);
      if (!(error instanceof InputError) || projects.length === 1) throw error;
      refusals.push(error);
      passOver(project, error.message, !(error instanceof NothingToTest) || hasSuite(project));
    }
  }
  const lane = async () => {
    for (let project = waiting.shift(); project; project = waiting.shift()) await visit(project);
  };
  await Promise.all(Array.from({ length: lanes }, lane));
  if (results.size === 0 && refusals.length > 0) throw refusals[0];
  return { results: projects.flatMap((project) => (results.has(project) ? [results.get(project)!] : [])), passedOver };
}

function reportDirOf(project: Project, { reportDir }: Settings, shared: boolean): string {
  if (reportDir === undefined) return defaultReportDir(project);
  return shared ? reportDirIn(reportDir, project.name) : reportDir;
}
