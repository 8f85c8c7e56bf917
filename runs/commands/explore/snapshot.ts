import { decode } from '../../../engine/model/codec.js';
import type { Sequence } from '../../../engine/model/sequence.js';
import type { TestCase } from '../../../engine/model/test-case.js';
import { fingerprintsOf } from '../../changes/fingerprints.js';
import { recordResults, repeatable } from '../../search/record.js';
import type { Started } from '../../search/started.js';
import { canonical, distinct } from '../../stored/canonical.js';
import type { Baseline, State } from '../../stored/state/state.js';
import { recordsOf } from './finding-records.js';
import type { Resumed } from './resume.js';

/** For how many runs the archive keeps what is no longer needed, so that a broken commit does not cost the search. */
const RUNS_OF_GRACE = 7;
const MOST = { retired: 3000, corpus: 4000, baseline: 3000, unshrunk: 1000 };

/** The state that holds all that the run has found so far. */
export function snapshotOf(resumed: Resumed, root: string, findings: State['findings'] = recordsOf(resumed)): State {
  const { state, corpus, notRun } = resumed;
  const { run } = state;
  const killers = [...corpus.kills.values()].flatMap(({ sequence }) => (sequence.length > 0 ? [sequence] : []));
  const needed = new Map([...corpus.essentials(), ...killers].map((sequence) => [canonical(sequence), sequence]));
  const waiting = new Set(notRun.map(canonical));
  const retired = state.archive
    .filter((old) => !needed.has(canonical(old.sequence)))
    .sort((a, b) => b.run - a.run)
    .filter(
      (old, rank) =>
        waiting.has(canonical(old.sequence)) ||
        old.run >= state.baseline.run ||
        (rank < MOST.retired && state.baseline.run - old.run < RUNS_OF_GRACE),
    );
  const archived = new Set([...needed.keys(), ...retired.map(({ sequence }) => canonical(sequence))]);
  const others = distinct([...corpus.others(), ...notRun], canonical).filter((one) => !archived.has(canonical(one)));
  const isPortable = (sequence: Sequence) => isFreeOf(root, sequence);
  return {
    ...state,
    findings: findings.map((record) => (isFreeOf(root, record) ? record : withoutRoot(root, record))),
    archive: [...[...needed.values()].filter(isPortable).map((sequence) => ({ sequence, run })), ...retired],
    corpus: others
      .filter(isPortable)
      .slice(0, MOST.corpus)
      .map((sequence) => ({ sequence })),
  };
}

/** What the code does now: the tests of its suite, more calls from the corpus, and the older tests while there is room. */
export async function baselineOf(
  started: Started,
  { state, corpus, standing, elsewhere }: Resumed,
  suite: readonly TestCase[],
  isLate: () => boolean,
): Promise<Baseline> {
  const { subject } = started.prepared;
  const tests = await started.workers.lend({}, async (workers) => {
    const others = await recordResults(workers, corpus.others().slice(0, MOST.unshrunk), isLate);
    const all = [...suite, ...others.map(({ test }) => test), ...standing];
    const bySequence = new Map(all.toReversed().map((test) => [canonical(test.sequence), test]));
    const held = new Set(elsewhere.map(({ sequence }) => canonical(sequence)));
    const chosen = all.filter(
      (test) =>
        !held.has(canonical(test.sequence)) &&
        bySequence.get(canonical(test.sequence)) === test &&
        isFreeOf(subject.root, test),
    );
    return repeatable(workers, chosen.slice(0, Math.max(MOST.baseline, suite.length)));
  });
  return { run: state.run, functions: fingerprintsOf(subject), tests: [...tests, ...elsewhere] };
}

/** A finding is never dropped, so the path in its message is made relative. */
function withoutRoot<T extends object>(root: string, data: T): T {
  return decode(canonical(data).replaceAll(JSON.stringify(root).slice(1, -1), '.'));
}

/** A subject can hand out its own path, which means nothing in another checkout. */
function isFreeOf(root: string, data: object): boolean {
  const written = JSON.stringify(root).slice(1, -1);
  return ![`${written}/`, `${written}\\\\`, `${written}"`].some((form) => canonical(data).includes(form));
}
