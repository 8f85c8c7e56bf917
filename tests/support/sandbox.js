import { realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Effect } from '../../engine/world.js';
import { openSubject } from '../../sandbox/open-subject.js';
import { startJob } from '../../sandbox/supervisor/job.js';

export const REALMS = ['process', 'vm2'];
/** Far more than any call needs, even on a busy machine. */
export const AMPLE_MS = 30_000;

export const sandboxFixture = (name) => fileURLToPath(new URL(`../fixtures/sandbox/${name}`, import.meta.url));

export function subjectAt(root, modules = ['index.js']) {
  const entries = modules.map((module) => ({ module, format: 'commonjs', name: 'subject' }));
  return openSubject({ root: realpathSync(root), entries, env: { MODE: 'test' }, setup: [], aliases: {} });
}

/** Starts the tests' worker on a subject and loads it. The job stops when `t` ends. */
export async function loadedJob(t, options) {
  const job = startJob({ build: 'coverage', realm: 'process', worker: sandboxFixture('worker.js'), ...options });
  t.teardown(() => job.stop());

  async function ask(task, input) {
    const reply = await job.call(task, input, AMPLE_MS);
    if (!reply.ok) throw new Error(`${task} failed: ${JSON.stringify(reply)}`);
    return reply.value;
  }
  /** Runs one call as a sequence, and gives its effects by name. */
  async function run(...step) {
    const outcome = await ask('run', [step]);
    return { ...outcome, effects: Object.keys(Effect).filter((name) => outcome.effects & Effect[name]) };
  }
  return { job, ask, run, failures: await ask('load') };
}
