import { existsSync } from 'node:fs';
import path from 'node:path';
import { type Calls, exportsUsed } from '../../../engine/code/exports.js';
import type { Sequence } from '../../../engine/model/sequence.js';
import type { TestCase } from '../../../engine/model/test-case.js';
import { causesOf, changesOf } from '../../changes/causes.js';
import { changedUnits } from '../../changes/fingerprints.js';
import { operationsReaching } from '../../changes/focus.js';
import { findMoves } from '../../changes/moved-exports.js';
import { isPassingFault, loadFailureOf } from '../../changes/passing-faults.js';
import type { Settings } from '../../config/settings.js';
import { seedCorpus } from '../../pipeline/slices/seed-corpus.js';
import { recallKills, runStoredSequences } from '../../pipeline/slices/stored-sequences.js';
import type { Change } from '../../report/report.js';
import { Corpus, type Known } from '../../search/corpus.js';
import { recheckTests } from '../../search/recheck.js';
import type { Schedule } from '../../search/schedule.js';
import type { Started } from '../../search/started.js';
import type { State } from '../../stored/state/state.js';
import { counted } from '../../words.js';
import { relocated } from './relocate.js';

/** The share of the run that may go to killing again the mutants that earlier runs killed. */
const RECALL_SHARE = 0.3;

/** A stored state, brought up to the source as it is now. */
export interface Resumed {
  /** With the moved exports followed. */
  readonly state: State;
  readonly corpus: Corpus;
  /** Stored sequences that the run was stopped before it got to. */
  readonly notRun: readonly Sequence[];
  readonly changes: readonly Change[];
  /** The baseline's tests, with the results that they have now. */
  readonly standing: readonly TestCase[];
  /** Its tests that this run cannot renew: their module is left out, or lacks something that it needs. */
  readonly elsewhere: readonly TestCase[];
  /** The operations that get the first effort. */
  readonly focus: readonly string[];
}

export async function resume(
  started: Started,
  stored: State,
  settings: Settings,
  schedule: Schedule,
  known: Known,
): Promise<Resumed> {
  const { workers, prepared, opened } = started;
  // An export of a module that does not load has not moved, and is not gone.
  const loads = (calls: Calls) => !loadFailureOf(calls, opened.failures);
  const earlier = [
    ...stored.archive,
    ...stored.corpus,
    ...stored.baseline.tests,
    ...stored.findings.map(({ finding }) => finding),
  ];
  const moves = await findMoves(workers, earlier.filter(loads));
  const state = moves.follow(stored);
  const isElsewhere = leftOutBy(started, settings);
  const compared = state.baseline.tests.filter((test) => !isElsewhere(test));
  const changed = state.baseline.run === 0 ? [] : changedUnits(prepared.subject, state.baseline.functions);
  const differences = await recheckTests(workers, compared);
  const failures = opened.failures;
  const changes = changesOf(
    await causesOf(workers, { tests: compared, differences, changed, moves, failures }),
    differences,
  );
  const isHeld = (test: TestCase) => differences.has(test) && isPassingFault(test, differences.get(test)!, failures);
  const elsewhere = state.baseline.tests.filter((test) => isElsewhere(test) || isHeld(test));
  const tests = compared.filter((test) => !isHeld(test));
  const standing = tests.flatMap((test) =>
    moves.goneFrom(test) ? [] : differences.has(test) ? (differences.get(test)!.successor ?? []) : test,
  );

  const corpus = new Corpus(prepared.subject.targets, opened.coveredByLoading, known);
  const notRun = [...state.archive, ...state.corpus].map(({ sequence }) => sequence);
  const runStored = (queue: Sequence[]) =>
    runStoredSequences(
      workers,
      queue,
      (found) => {
        corpus.add(found);
        schedule.report('loading', corpus);
      },
      () => !schedule.isPast(1),
    );
  await runStored(
    state.findings.flatMap(({ finding: { basis }, status }) => (status === 'open' && basis ? [basis] : [])),
  );
  const findings = relocated(state.findings, corpus.findings.best());
  await runStored(notRun);
  await seedCorpus(workers, corpus, known.sequences ?? [], () => schedule.isPast(RECALL_SHARE));
  // These are judged again with what the search finds. A fixed one is among them, as its bug may be back.
  for (const { finding, status } of findings) if (status !== 'open') corpus.findings.add(finding);
  await recallKills(started, corpus, state.archive, () => schedule.isPast(RECALL_SHARE));

  const functions = changed.filter(({ target }) => target !== undefined).length;
  const survey = functions > 0 ? await workers.ask('survey', {}, 2000) : undefined;
  const unused = survey?.operations.map(({ id }) => id).filter((id) => !corpus.uses.has(id)) ?? [];
  const focus = [...operationsReaching(corpus, changed), ...unused];
  if (functions > 0)
    schedule.note(`Starting with what has changed since the last run: ${counted(functions, 'function')}.`);
  return { state: { ...state, findings }, corpus, notRun, changes, standing, elsewhere, focus };
}

/** A run on a part of the package has nothing to say about the modules of the other parts. */
function leftOutBy({ prepared: { project } }: Started, settings: Settings): (test: TestCase) => boolean {
  const isWhole = project.declared && settings.omit.length === 0;
  const entries = new Set(project.entries.map(({ module }) => module));
  const isLeftOut = (module: string) => !entries.has(module) && existsSync(path.resolve(project.root, module));
  return (test) => !isWhole && exportsUsed(test).some(({ of }) => isLeftOut(of.module));
}
