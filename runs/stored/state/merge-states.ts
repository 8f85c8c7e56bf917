import { byMerit } from '../../../engine/model/finding.js';
import { canonical, compareText, distinct } from '../canonical.js';
import { type Baseline, EMPTY_STATE, type FindingRecord, STATUSES, type State } from './state.js';

/**
 * All that any of `states` holds. Neither their order, nor their grouping, nor giving one twice makes a difference.
 * Nothing is pruned here: only a run, which has the source, can tell what is no longer needed.
 */
export function mergeStates(states: readonly State[]): State {
  const bySequence = ({ sequence }: State['corpus'][number]) => canonical(sequence);
  return {
    package: states.flatMap((state) => state.package ?? []).sort()[0],
    run: Math.max(0, ...states.map(({ run }) => run)),
    archive: distinct(
      states.flatMap(({ archive }) => archive),
      bySequence,
      (a, b) => b.run - a.run,
    ),
    corpus: distinct(
      states.flatMap(({ corpus }) => corpus),
      bySequence,
    ),
    baseline: latestBaseline(states.map(({ baseline }) => baseline)),
    findings: distinct(
      states.flatMap(({ findings }) => findings),
      ({ finding }) => finding.cause,
      byAuthority,
    ),
  };
}

function byAuthority(a: FindingRecord, b: FindingRecord): number {
  return (
    b.run - a.run ||
    STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) ||
    byMerit(a.finding, b.finding) ||
    compareText(canonical(a), canonical(b))
  );
}

/** The results of an older source are left behind: they would be reported as changes a second time. */
function latestBaseline(baselines: readonly Baseline[]): Baseline {
  const compare = (a: Baseline, b: Baseline) =>
    b.run - a.run || compareText(canonical(b.functions), canonical(a.functions));
  const [latest = EMPTY_STATE.baseline] = baselines.toSorted(compare);
  const tests = baselines.flatMap((baseline) => (compare(baseline, latest) === 0 ? baseline.tests : []));
  return { ...latest, tests: distinct(tests, canonical) };
}
