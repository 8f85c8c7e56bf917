import { fileURLToPath } from 'node:url';
import { resolveSettings } from '../../runs/config/resolve-settings.js';
import { prepare } from '../../runs/pipeline/prepare/read.js';
import { findProjects } from '../../runs/project/find-projects.js';
import { startJob } from '../../sandbox/supervisor/job.js';
import { AMPLE_MS } from './sandbox.js';

export const SEEDS = [1, 2, 3];
const BATCH = 250;

export const puzzle = (name) => fileURLToPath(new URL(`../fixtures/quality/${name}.js`, import.meta.url));

/** Gives searches of `file`, all in one job that stops when `t` ends. The lines that end in `// goal` are to be covered. */
export async function searcherOf(t, file, { realm = 'process', ...options } = {}) {
  const settings = await resolveSettings({ target: file, ...options });
  const { subject, setup } = await prepare((await findProjects(settings))[0], settings);
  const job = startJob({ subject, build: 'coverage', realm });
  t.teardown(() => job.stop());
  const ask = async (task, input) => {
    const reply = await job.call(task, input, AMPLE_MS);
    if (!reply.ok) throw new Error(`${task} failed: ${JSON.stringify(reply)}`);
    return reply.value;
  };
  const lines = subject.files[0].text.split('\n');
  const goals = subject.targets.flatMap(({ kind, start }, id) =>
    kind === 'statement' && /\/\/ goal\s*$/.test(lines[start.line - 1]) ? id : [],
  );

  /** Runs until the goals are covered, the strategy stops, or `most` sequences have run. */
  async function search(most, overrides) {
    const opened = await ask('open', { setup: { ...setup, ...overrides } });
    const run = { sequences: 0, finds: [], covered: new Set(opened.coveredByLoading), solved: false, finished: false };
    while (run.sequences < most && !run.solved && !run.finished) {
      const mostSequences = Math.min(most - run.sequences, Math.max(BATCH, run.sequences >> 2));
      const found = await ask('search', { effort: 1e6, mostSequences, finds: [] });
      run.sequences += found.sequences;
      run.finds.push(...found.finds);
      for (const { targets } of found.finds) for (const id of targets) run.covered.add(id);
      run.solved = goals.length > 0 && goals.every((id) => run.covered.has(id));
      run.finished = found.finished || found.sequences === 0;
    }
    return run;
  }

  /** The seeds with which the goals are covered. */
  async function solvingSeeds(most, overrides) {
    const solving = [];
    for (const seed of SEEDS) if ((await search(most, { ...overrides, seed })).solved) solving.push(seed);
    return solving;
  }
  return { targets: subject.targets, ask, setup, search, solvingSeeds };
}
