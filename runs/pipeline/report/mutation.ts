import type { Report } from '../../report/report.js';
import { survivorsOf } from '../../report/survivors.js';
import type { Corpus } from '../../search/corpus.js';
import { generatedFilesOf } from '../../search/generated.js';
import { gradeTests } from '../../search/grade.js';
import type { Prepared } from '../../search/prepared.js';
import type { Schedule } from '../../search/schedule.js';
import type { WorkerPool } from '../../search/worker-pool.js';
import { canonical } from '../../stored/canonical.js';
import { hash } from '../../suite/source/syntax.js';
import { VERSION } from '../../version.js';
import type { Suite } from '../suite.js';

/** By how much trying the survivors may overrun the budget. */
const GRACE = { ms: 200, share: 0.03 };

export const NO_MUTANTS: Report['mutation'] = { killed: 0, total: 0, survivors: [] };

/** The suite's mutation score. A mutant is listed as a survivor only once every test has been run against it. */
export async function mutationOf(
  workers: WorkerPool,
  suite: Suite,
  corpus: Corpus,
  schedule: Schedule,
): Promise<Report['mutation']> {
  const { prepared, options } = workers;
  const mutants = prepared.subject.mutants();
  const { gaps } = suite;
  const generated = gaps ? generatedFilesOf(prepared.subject) : new Set();
  const counts = (mutant: number) => !generated.has(mutants[mutant]!.file);
  const theirs = new Set([...(gaps?.own.killed ?? []), ...(gaps?.estimated ?? [])].filter(counts));
  const loaded = new Set(suite.loaded);
  const loadedFiles = new Set(suite.loaded.map((id) => prepared.subject.targets[id]!.file));
  const goals = mutants
    .map(({ file, within }, mutant) => {
      const place = options.enclosingStatements![mutant]!;
      return { mutant, atLoad: loaded.has(place) || (within < 0 && loadedFiles.has(file)) };
    })
    .filter(({ mutant }) => !suite.killed.has(mutant) && !corpus.known.killed.has(mutant) && !theirs.has(mutant))
    .sort((a, b) => Number(a.atLoad) - Number(b.atLoad));
  const end = Math.max(schedule.end, performance.now() + GRACE.ms + GRACE.share * schedule.workMs);
  const isLate = () => schedule.isInterrupted || performance.now() > end;
  const verdicts = await gradeTests(workers, suite.status.passing, goals, isLate);
  // Only a search shows whether their calls can tell such a mutant from the original.
  for (const mutant of corpus.kills.size === 0 ? (gaps?.own.undecided ?? []) : [])
    if (!verdicts.get(mutant)) verdicts.delete(mutant);
  const survivors = mutants.filter((_, id) => verdicts.get(id) === false);
  return {
    killed: new Set([...suite.killed, ...theirs].filter(counts)).size + verdicts.size - survivors.length,
    total: [...mutants.keys()].filter(counts).length,
    survivors: survivorsOf(survivors, prepared.subject.files),
    ...(verdicts.size < goals.length && { partial: true }),
    ...(gaps && { own: { killed: theirs.size, estimated: gaps.estimated.filter(counts).length } }),
    basis: basisOf(prepared, suite),
  };
}

/** The score in the last report, if it was taken of this very code and suite. */
export function earlierMutation(
  { mutation }: Partial<Report>,
  prepared: Prepared,
  suite: Suite,
): Report['mutation'] | undefined {
  return mutation?.basis === basisOf(prepared, suite) && !mutation.partial ? mutation : undefined;
}

function basisOf({ subject }: Prepared, { status, gaps }: Suite): string {
  return hash(
    canonical([
      VERSION,
      subject.files.map(({ path, text }) => [path, text]),
      status.passing,
      gaps && [...gaps.own.killed].sort(),
    ]),
  );
}
