import { resolveSettings } from '../../dist/modules/runs/config/resolve-settings.js';
import { startRun } from '../../dist/modules/runs/pipeline/1-prepare.js';
import { searchForCoverage } from '../../dist/modules/runs/pipeline/2-search.js';
import { findProjects } from '../../dist/modules/runs/project/find-projects.js';
import { Corpus } from '../../dist/modules/runs/search/corpus.js';
import { Schedule } from '../../dist/modules/runs/search/schedule.js';

export async function projectAt(folder, options = {}) {
  const settings = await resolveSettings({ cwd: folder, jobs: 1, ...options });
  const [project] = await findProjects(settings);
  return { project, settings };
}

/**
 * The search phase of `generate` alone, for `budget` from when the subject has loaded. `onBatch` is called after each
 * batch. Coverage is the share of branches that sound sequences cover, in percent.
 */
export async function searchOnly(folder, options, onBatch) {
  const { project, settings } = await projectAt(folder, options);
  const { prepared, workers, opened } = await startRun(project, settings);
  try {
    const corpus = new Corpus(prepared.subject.targets, opened.coveredByLoading);
    const start = performance.now();
    const schedule = new Schedule(start, start + settings.budget, 0, undefined, { onProgress: onBatch });
    const plan = { until: 1, atMost: 1, sequences: Number.POSITIVE_INFINITY, stopsEarly: false, seeds: [] };
    await searchForCoverage(workers, corpus, schedule, plan);
    const percent = (branches) => (100 * branches) / corpus.branchTotal;
    return {
      ...corpus.counts,
      budget: settings.budget,
      seconds: (performance.now() - start) / 1000,
      coverage: percent(corpus.counts.branches),
      timeline: schedule.timeline.map(({ seconds, branches }) => ({ seconds, coverage: percent(branches) })),
    };
  } finally {
    await workers.stop();
  }
}
