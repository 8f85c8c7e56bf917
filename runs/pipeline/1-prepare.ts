import type { Opened } from '../../engine/worker/tasks.js';
import type { Subject } from '../../sandbox/subject.js';
import { spareChild } from '../../sandbox/supervisor/job.js';
import type { WatchedChild } from '../../sandbox/supervisor/watched-child.js';
import { loadFailureOf } from '../changes/passing-faults.js';
import type { Settings } from '../config/settings.js';
import { InputError } from '../input-error.js';
import { asApplication } from '../project/find-projects.js';
import { adviceFor } from '../project/load-advice.js';
import type { Project } from '../project/project.js';
import { describeLoadFailures } from '../report/load-failures.js';
import type { Prepared } from '../search/prepared.js';
import type { Started } from '../search/started.js';
import { WorkerPool } from '../search/worker-pool.js';
import { readSuite } from '../suite/read.js';
import { type Preparation, prepare } from './prepare/read.js';
import { missingSettings } from './prepare/settings-at-load.js';

const LONGEST_LOAD_MS = 20_000;

/** The package loads, and holds nothing that could be tested. */
export class NothingToTest extends InputError {}

/** Loads the project's entries. Where they give nothing to test, as in an application, it loads its source modules instead. */
export async function startRun(project: Project, settings: Settings, preparation?: Preparation): Promise<Started> {
  const first = await start(project, settings, preparation);
  const { operations = 0 } = first.opened ?? {};
  const scripts = project.entries.filter(({ command }) => command).length;
  const application = operations > scripts ? project : await asApplication(project);
  if (first.opened && operations > 0 && application === project) return { ...first, opened: first.opened };
  await first.workers.stop();
  const failures = first.opened?.failures ?? [];
  // An entry that has tests once loaded. Going round it would write them all again, under other names.
  const recorded = [...(preparation?.recorded ?? []), ...(await readSuite(project)).tests.map(({ test }) => test)];
  const isBroken =
    failures.some(({ cause }) => cause === 'syntax') || recorded.some((test) => loadFailureOf(test, failures));
  const second =
    application === project || isBroken
      ? undefined
      : await start(application, settings, { values: preparation?.values });
  if (second?.opened?.operations) return { ...second, opened: second.opened };
  await second?.workers.stop();
  const last = (second?.opened?.failures.length ?? 0) > 1 ? second! : first;
  throw nothingToTest(last.prepared, last.opened, settings);
}

/** Settings that the code demands as it loads are made up, if more of it then loads. */
async function start(project: Project, settings: Settings, preparation?: Preparation) {
  let spares: WatchedChild[] = [];
  const onRead = (subject: Subject) => {
    spares = Array.from({ length: settings.jobs }, () => spareChild(subject));
  };
  const prepared = await prepare({ ...project, doubles: settings.doubles }, settings, { ...preparation, onRead }).catch(
    async (error: unknown) => {
      await Promise.all(spares.map((spare) => spare.stop()));
      throw error;
    },
  );
  const first = await open(prepared, settings, spares);
  const failures = first.opened?.failures ?? [];
  const missing = settings.doubles === false ? {} : missingSettings(prepared.subject, failures);
  if (Object.keys(missing).length === 0) return first;
  const env = { ...prepared.project.env, ...missing };
  const madeUp = { ...prepared.project, env, madeUp: Object.keys(missing) };
  const second = await open({ ...prepared, project: madeUp, subject: { ...prepared.subject, env } }, settings);
  const isBetter = second.opened !== undefined && second.opened.failures.length < failures.length;
  await (isBetter ? first : second).workers.stop();
  return isBetter ? second : first;
}

async function open(prepared: Prepared, settings: Settings, spares?: readonly WatchedChild[]) {
  const counted = settings.budget === undefined && settings.maxSequences !== undefined;
  const openLimitMs = Math.max(5000, Math.min(LONGEST_LOAD_MS, (settings.budget ?? LONGEST_LOAD_MS) / 2));
  const options = { build: 'coverage', size: settings.jobs, counted, firstStream: 0, openLimitMs } as const;
  const workers = new WorkerPool(prepared, options, [], spares);
  try {
    return { prepared, workers, opened: await workers.open() };
  } catch (error) {
    await workers.stop();
    throw error;
  }
}

function nothingToTest({ project, react }: Prepared, opened: Opened | undefined, { only, omit }: Settings): InputError {
  const { name, entries } = project;
  if (!opened) {
    return new InputError(
      `${name} never finishes loading, or runs out of memory as it does.`,
      'Move that work into a function, or name a file that loads as the target.',
    );
  }
  if (opened.failures.length > 1) {
    return new InputError(
      `Nothing in ${name} can be tested. ${describeLoadFailures(opened.failures)}`,
      'Correct one of these, or name another file as the target.',
    );
  }
  const [failure] = opened.failures;
  if (failure) {
    return new InputError(
      `${failure.module} cannot be loaded: ${failure.message}`,
      adviceFor(failure) ?? 'Correct that, or name another file as the target.',
    );
  }
  if (only.length + omit.length > 0) {
    return new NothingToTest(
      `No operation of ${name} is left by --only and --omit.`,
      "They match ids such as 'parse' and 'Queue#push', class names and file paths.",
    );
  }
  if (react.length > 0) {
    return new NothingToTest(
      `${name} exports only React components and hooks, which are skipped.`,
      'Move the logic that needs no rendering into functions of its own, and export those.',
    );
  }
  return new NothingToTest(
    `${entries[0]?.module ?? name} exports no function or class.`,
    'Export what is to be tested, or name another file as the target.',
  );
}
