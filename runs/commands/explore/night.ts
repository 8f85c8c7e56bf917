import { isCredible } from '../../../engine/model/finding.js';
import type { Survey } from '../../../engine/worker/tasks.js';
import type { Settings } from '../../config/settings.js';
import { InputError } from '../../input-error.js';
import { learn } from '../../learn/learn.js';
import type { Searched } from '../../pipeline/search-and-mutate.js';
import { Planner } from '../../pipeline/slices/planner.js';
import { searchSlice } from '../../pipeline/slices/slice.js';
import type { Controls } from '../../progress.js';
import type { Link } from '../../queue/link.js';
import type { Report } from '../../report/report.js';
import type { OwnTests } from '../../search/own-tests.js';
import { Schedule } from '../../search/schedule.js';
import type { Started } from '../../search/started.js';
import type { State } from '../../stored/state/state.js';
import type { Store } from '../../stored/state/store.js';
import { counted, duration } from '../../words.js';
import { autosave } from './autosave.js';
import { conclude } from './conclude.js';
import { type Resumed, resume } from './resume.js';
import { snapshotOf } from './snapshot.js';

const DEFAULT_BUDGET_MS = 600_000;
/** A search that runs nothing in so many slices in a row has nothing left that it can run. */
const MOST_IDLE_SLICES = 3;

export interface Night {
  readonly started: Started;
  readonly settings: Settings & { readonly reportDir: string };
  readonly store: Store;
  /** As it was stored, under this run's number. */
  readonly state: State;
  readonly shard: number;
  readonly link: Link | undefined;
  readonly coordinateOnly: boolean;
  readonly own?: OwnTests | undefined;
}

/** Resume, search while saving, report. Only a run that has reported moves the baseline on, so no news is lost. */
export async function runNight(given: Night, controls: Controls): Promise<Report> {
  const learned = await learn(given.started, given.settings, { ...controls, budgetMs: budgetOf(given), adds: true });
  const night = { ...given, ...learned };
  const { started, store } = night;
  const { root } = started.prepared.project;
  const schedule = scheduleOf(night, controls);
  const resumed = await resume(started, night.state, night.settings, schedule, learned.known);
  await started.workers.stop();

  const saving = autosave(store, () => snapshotOf(resumed, root));
  resumed.corpus.findings.onChange = (finding, isNewCause) => {
    if (isNewCause || isCredible(finding)) saving.soon();
  };
  saving.soon();

  let searched: Searched;
  try {
    searched = await search(night, resumed, schedule, {
      signal: AbortSignal.any([saving.signal, ...(controls.signal ? [controls.signal] : [])]),
      onProgress(event) {
        if (event.kind === 'note') schedule.note(event.message);
        else schedule.report(event.phase, resumed.corpus);
      },
    });
  } finally {
    saving.finish();
  }
  const { report, state } = await conclude(night, resumed, searched, schedule);
  store.save(snapshotOf({ ...resumed, state }, root, state.findings));
  return report;
}

function budgetOf({ settings: { budget, maxSequences } }: Night): number {
  return budget ?? (maxSequences === undefined ? DEFAULT_BUDGET_MS : Number.POSITIVE_INFINITY);
}

function scheduleOf(night: Night, controls: Controls): Schedule {
  const { started, settings, state } = night;
  const { prepared } = started;
  const { startedAt, maxSequences } = settings;
  const total = budgetOf(night);
  const typeCheckMs = prepared.project.tests.language === 'typescript' ? 1500 : 0;
  const writingMs = 1500 + typeCheckMs + 0.4 * prepared.subject.targets.length + Math.min(20_000, 0.02 * total);
  const reserveMs = Number.isFinite(total) ? Math.min(0.4 * total, writingMs) : 0;
  const schedule = new Schedule(startedAt, startedAt + total, reserveMs, maxSequences, controls);
  const stored = state.archive.length + state.corpus.length;
  const length = schedule.counted ? '' : ` for ${duration(total / 1000)}`;
  const origin = stored === 0 ? 'from nothing' : `from ${counted(stored, 'stored sequence')}`;
  schedule.note(`Run ${state.run}: exploring ${prepared.project.name}${length}, ${origin}.`);
  return schedule;
}

async function search(night: Night, resumed: Resumed, schedule: Schedule, controls: Controls): Promise<Searched> {
  const { started, settings, state, shard, link } = night;
  const { corpus, focus } = resumed;
  const planner = new Planner(schedule, corpus, [settings.seed, state.run, shard], focus);
  const coordinator =
    link && (await import('../../queue/coordinator.js')).coordinate({ link, started, corpus, planner, controls });
  let survey: Survey | undefined;
  let idle = 0;
  const before = corpus.counts.sequences;
  try {
    if (night.coordinateOnly) await coordinator?.over;
    while (!night.coordinateOnly && idle < MOST_IDLE_SLICES && !controls.signal?.aborted) {
      const slice = planner.next();
      if (!slice) break;
      const before = corpus.counts.sequences;
      const latest = await searchSlice(started, corpus, slice, controls);
      if (!slice.only) survey = latest ?? survey;
      idle = corpus.counts.sequences > before ? 0 : idle + 1;
    }
  } finally {
    await coordinator?.finish();
  }
  const isCounted = corpus.counts.sequences >= (settings.maxSequences ?? Number.POSITIVE_INFINITY);
  if (corpus.counts.sequences === before && !isCounted) throw nothingSearched(night, controls);
  return { ended: isCounted ? 'sequences' : idle >= MOST_IDLE_SLICES ? 'exhausted' : 'budget', survey };
}

/** It ends the run before its report, so that the next run still has the news to tell. */
function nothingSearched({ coordinateOnly, started }: Night, { signal }: Controls): InputError {
  const cause = `No sequence was searched in ${started.prepared.project.name}`;
  if (signal?.aborted) return new InputError(`${cause} before the run was interrupted.`, 'Let it run for longer.');
  return coordinateOnly
    ? new InputError(`${cause}: no worker handed in a slice.`, 'Start `fossick worker` on the same source and queue.')
    : new InputError(`${cause}: none of its operations can be called.`, '`fossick analyze` says what is in the way.');
}
