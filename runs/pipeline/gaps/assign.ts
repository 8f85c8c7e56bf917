import type { Assignment } from '../../../engine/minimise/test-builder.js';
import type { Appraisal } from '../../../engine/mutation/appraise.js';
import type { Gain, SuiteInput } from '../suite.js';
import { OpenGaps } from './open-gaps.js';

/** Of the time that is left for making tests. */
const SHARE = 0.35;
const PER_BATCH = 40;
/** What any test costs its reader, in the units of a sequence's cost. */
const BASE_COST = 120;

/**
 * The corpus has the simplest sequence for each mutant, which would make many small tests. This gives out the same
 * work to as few sequences as can do it, the most useful first.
 */
export async function assignGaps(
  { workers, corpus, schedule, prepared }: SuiteInput,
  done: Gain,
): Promise<Assignment[]> {
  const open = new OpenGaps(prepared.subject, done);
  const all = ({ targets, mutants }: Assignment): Gain => ({ targets, mutants: mutants.map(({ mutant }) => mutant) });
  const simplest = corpus.assignments();
  const isNeeded = (one: Assignment) => Object.values(open.gainOf(all(one))).flat().length > 0;
  const queue = [...simplest.filter(isNeeded), ...simplest.filter((one) => !isNeeded(one))];
  queue.push(...corpus.others().map((sequence) => ({ sequence, targets: [], mutants: [] })));
  const wanted = open.gainOf({ targets: [], mutants: [...corpus.kills.keys()] }).mutants;
  const end = performance.now() + SHARE * (schedule.at(1) - performance.now());
  const rated: (Assignment & { readonly cost: number })[] = [];
  await workers.work((worker) => {
    const batch = schedule.isInterrupted || performance.now() > end ? [] : queue.splice(0, PER_BATCH);
    if (batch.length === 0) return undefined;
    return worker
      .batch('appraise', { sequences: batch.map(({ sequence }) => sequence), wanted })
      .then((result) => () => {
        for (const [i, appraisal] of result?.appraisals.entries() ?? [])
          if (appraisal) rated.push(widened(batch[i]!, appraisal));
        queue.unshift(...batch.slice(result?.appraisals.length ?? 1));
      });
  });
  const unrated = queue.map((one) => ({ ...one, cost: BASE_COST }));
  const assignments: Assignment[] = [];
  for (const { item, gain } of open.bestFirst([...rated, ...unrated], all, ({ cost }) => BASE_COST + cost)) {
    const mutants = item.mutants.filter(({ mutant }) => gain.mutants.includes(mutant));
    assignments.push({ sequence: item.sequence, targets: gain.targets, mutants });
    open.close(gain);
  }
  return assignments;
}

function widened({ sequence, mutants }: Assignment, { covered, killed, cost }: Appraisal) {
  const atLoad = mutants.filter(({ mutant, atLoad }) => atLoad && !killed.includes(mutant));
  return {
    sequence,
    cost,
    targets: covered,
    mutants: [...killed.map((mutant) => ({ mutant, atLoad: false })), ...atLoad],
  };
}
