import { Random } from '../../engine/random.js';
import type { Measures } from '../report/scoreboard.js';
import { counted, grouped } from '../words.js';
import type { Traced } from './baseline.js';
import { settleInPlace } from './in-place.js';
import { isRerunnable, killedAmong } from './mutants.js';
import type { SuiteCopy } from './suite-copy.js';

/** How many mutants are run by default when each takes a process. */
const USUAL_SAMPLE = 200;
const NOTE_EVERY_MS = 10_000;

interface MutationOptions {
  readonly mutants?: number | undefined;
  readonly seed: number;
  readonly jobs: number;
  note(message: string): void;
}

/** What the suite does to the mutants of each part. Those that a sample leaves out die as often as the rest of their sort. */
export async function mutationOf(
  suiteCopy: SuiteCopy,
  traces: readonly Traced[],
  parts: readonly (readonly number[])[],
  { mutants: most, seed, jobs, note }: MutationOptions,
): Promise<{ score: Measures['mutants']; survivors: number[] }[]> {
  const reachedBy = (files: readonly Traced[]) => (mutant: number) => files.some(({ reached }) => reached.has(mutant));
  const asked = parts.map((part) => new Random(seed).shuffled(part.filter(reachedBy(traces))).slice(0, most));
  const { files, killed } = await settleInPlace(suiteCopy, traces, new Set(asked.flat()), jobs);

  const isCheap = most !== undefined || (await Promise.all(traces.map(isRerunnable))).every(Boolean);
  const open = asked.map((own) => own.filter((mutant) => !killed.has(mutant)).filter(reachedBy(files)));
  const samples = open.map((own) => (isCheap ? own : own.slice(0, USUAL_SAMPLE)));
  const all = [...new Set(samples.flat())];
  const tried = new Set<number>();
  let notedAt = performance.now();
  const onTried = (mutant: number) => {
    tried.add(mutant);
    if (performance.now() - notedAt < NOTE_EVERY_MS) return;
    notedAt = performance.now();
    note(`Tried ${grouped(tried.size)} of ${counted(all.length, 'mutant')}.`);
  };
  for (const mutant of await killedAmong(suiteCopy, files, all, { jobs, onTried })) killed.add(mutant);

  return parts.map((part, i) => {
    const reached = part.filter(reachedBy(traces));
    const unsampled = new Set(open[i]!.slice(samples[i]!.length));
    const run = new Set(asked[i]!.filter((mutant) => !unsampled.has(mutant)));
    const killsAmong = (some: Iterable<number>) => [...some].filter((mutant) => killed.has(mutant)).length;
    const like = unsampled.size > 0 ? samples[i]! : [...run];
    const estimated = ((reached.length - run.size) * killsAmong(like)) / Math.max(1, like.length);
    const covered = killsAmong(run) + Math.round(estimated);
    return {
      score: { covered, total: part.length, reached: reached.length, run: run.size },
      survivors: part.filter((mutant) => (run.has(mutant) ? !killed.has(mutant) : !reachedBy(traces)(mutant))),
    };
  });
}
