import { groupBy } from '../../engine/group-by.js';
import type { RecordedCall } from '../../engine/model/recorded-call.js';
import { type FileResult, WHOLE_FILE } from '../runners/file-result.js';
import type { Sighting } from '../score/child/protocol.js';
import type { Verdicts, Watched } from '../score/watch.js';
import type { OwnTally } from '../search/own-tests.js';

/** What one start of a runner has shown, without the tests that failed. */
export interface Recording extends Omit<OwnTally, 'files'> {
  /** Relative to the package. */
  readonly files: readonly string[];
  /** How many tests were followed, and how long the run took. */
  readonly followed: number;
  readonly ms: number;
  readonly covered: readonly number[];
  readonly reached: readonly number[];
  /** Of each process. */
  readonly calls: readonly (readonly RecordedCall[])[];
  /** The same with those of the tests that failed, if any did. */
  readonly allCalls?: Recording['calls'] | undefined;
  readonly fixtures: readonly string[];
  /** The time that it had, if that was too little. */
  readonly cutAtMs?: number | undefined;
  /** `cutAtMs` is the time that the trials had, if they used it all. */
  verdicts?: (Verdicts & { readonly cutAtMs?: number | undefined }) | undefined;
}

export function recordingOf(files: readonly string[], { results, logs }: Watched, limitMs: number): Recording {
  const outcomes = results.flatMap(({ tests }) => [...tests]);
  const failures = outcomes.flatMap(([title, passed]) => (passed ? [] : title));
  const isCut = results.some(({ timedOut }) => timedOut);
  const kept = logs.map((log) => soundPart(log, failures, results));
  const sightings = kept.flat();
  const all = <T>(pick: (sighting: Sighting) => readonly T[] | undefined) => [
    ...new Set(sightings.flatMap((sighting) => pick(sighting) ?? [])),
  ];
  const testsIn = (own: readonly Sighting[]) => own.filter(({ title }) => title !== undefined).length;
  const callsIn = (log: readonly Sighting[]) => log.flatMap(({ calls = [] }) => calls);
  const followed = testsIn(logs.flat());
  // Some runners count assertions, and one that was stopped has counted nothing.
  const passed = followed > 0 ? testsIn(sightings) : outcomes.length - failures.length;
  return {
    files,
    followed,
    passed,
    failed: followed > 0 ? followed - passed : failures.length,
    passedOver: results.flatMap((result, i) => reasonsOf(result).map((reason) => ({ file: files[i]!, reason }))),
    ms: Math.max(...results.map(({ ms }) => ms)),
    covered: all(({ covered }) => covered),
    reached: all(({ reached }) => reached),
    calls: kept.map(callsIn),
    allCalls: sightings.length < logs.flat().length ? logs.map(callsIn) : undefined,
    fixtures: all(({ read }) => read),
    cutAtMs: isCut ? limitMs : undefined,
  };
}

function reasonsOf({ broken, refused: [refusal], tests }: FileResult): string[] {
  const hasFailed = broken !== undefined || [...tests.values()].includes(false);
  if (refusal && hasFailed) return [`it needs what a contained run refuses: ${refusal.what}`];
  return broken === undefined ? [] : [broken];
}

/** A process's log without the tests that failed or never ended. With no test that passed, nothing of it counts. */
function soundPart(log: readonly Sighting[], failures: readonly string[], results: readonly FileResult[]): Sighting[] {
  const tests = groupBy(log, ({ test }) => test);
  const last = results.some(({ timedOut }) => timedOut) ? log.findLast(({ title }) => title)?.test : -1;
  const isNamed = (title: string) => failures.some((failure) => failure === title || failure.endsWith(` ${title}`));
  const isSound = ([test, own]: readonly [number | undefined, readonly Sighting[]]) =>
    test !== last && !own.some(({ failed, title }) => failed || (title !== undefined && isNamed(title)));
  const sound = new Set([...tests].filter(isSound).map(([test]) => test));
  const hasTests = log.some(({ title }) => title !== undefined);
  const isScriptSound = results.every(({ broken, tests }) => broken === undefined && tests.get(WHOLE_FILE) !== false);
  const counts = hasTests ? [...sound].some((test) => test !== undefined) : isScriptSound && failures.length === 0;
  return counts ? log.filter(({ test }) => test === undefined || sound.has(test)) : [];
}
