import { availableParallelism } from 'node:os';
import type { Settings } from '../config/settings.js';
import type { Controls, ProgressEvent } from '../progress.js';
import { RUNNERS } from '../runners/runners.js';
import { usesRegion } from '../suite/confirm/time-zones.js';
import { needsRunner, proofMs } from '../suite/proof/cost.js';
import type { Corpus } from './corpus.js';
import type { Prepared } from './prepared.js';

type Phase = Extract<ProgressEvent, { kind: 'progress' }>['phase'];

export const USUAL_BUDGET_MS = 20_000;
const LONGEST_DEFAULT_MS = 300_000;
/** How much longer writing takes, and the share of the time that it may have. On one core, nothing runs side by side. */
const WRITING = availableParallelism() > 1 ? { slowness: 1, mostShare: 0.5 } : { slowness: 1.7, mostShare: 0.7 };
/** How often the subject is loaded after the search, one load after another, and what a job needs to start without it. */
const [LOADS, START_MS] = [4, 400];
/** About the size of a package that the usual budget does justice to. */
const USUAL_STATEMENTS = 2500;

/**
 * With no budget given: 20 s, and more for more code, or where reading it has taken `spentMs` of over a fifth of that.
 * The project's own runner and tools get their time on top, and so does a subject that took a job `loadMs` to load:
 * what stands on large dependencies is slow to call too.
 */
export function defaultBudget({ project, subject }: Prepared, spentMs = 0, loadMs = 0): number {
  const statements = subject.targets.filter(({ kind }) => kind === 'statement').length;
  const scaled = Math.max(USUAL_BUDGET_MS * Math.max(1, statements / USUAL_STATEMENTS), 5 * spentMs);
  const slowness = 4 * LOADS * Math.max(0, loadMs - 2 * START_MS);
  return Math.min(LONGEST_DEFAULT_MS, Math.round((scaled + proofMs(project) + slowness) / 5000) * 5000);
}

/**
 * What confirming and writing take. The two runs that confirm the tests go side by side where they can. Each of those,
 * and each file under the runner, loads the subject again, which took a job `loadMs`.
 */
export function reserveFor({ project, subject }: Prepared, loadMs = 0): { ms: number; msPerTest: number } {
  const isTyped = project.tests.language === 'typescript';
  const isGuarded = project.entries.some(({ reachesOutside }) => reachesOutside);
  const isCompiled = RUNNERS[project.tests.framework].transforms && needsRunner(project);
  const reading = 600 + 0.08 * subject.targets.length + (isTyped ? 1200 : 0);
  const ms = reading + proofMs(project) + LOADS * Math.max(0, loadMs - START_MS);
  // Code that knows of dates or locales is confirmed in five runs.
  const regions = usesRegion(subject) ? 11 : 0;
  const msPerTest = 4.5 + regions + (isTyped ? 4 : 0) + (isGuarded ? 36 : 0) + (isCompiled ? 15 : 0);
  return { ms: WRITING.slowness * ms, msPerTest: WRITING.slowness * msPerTest };
}

/** The limits of one package's run, in time and in sequences, and the progress that is reported against them. */
export class Schedule {
  /** Whether only counts bound the run. */
  readonly counted: boolean;
  readonly timeline: { seconds: number; sequences: number; branches: number }[] = [];
  private readonly workStart = performance.now();
  private workEnd = 0;

  /** `end` is a `performance.now()`. The last `reserveMs` before it, and `msPerTest` for each test, are kept for writing. */
  constructor(
    private readonly start: number,
    readonly end: number,
    private readonly reserveMs: number,
    readonly maxSequences: Settings['maxSequences'],
    private readonly controls: Controls,
    private readonly msPerTest = 0,
  ) {
    this.counted = end === Number.POSITIVE_INFINITY;
    this.expect(0);
  }

  /** Keeps time for writing this many tests. */
  private expect(tests: number): void {
    const { start, end, workStart } = this;
    const reserveMs = Math.min(WRITING.mostShare * (end - workStart), this.reserveMs + this.msPerTest * tests);
    // Even when reading the package has eaten the budget, a short search is better than no tests.
    this.workEnd = Math.max(end - reserveMs, workStart + Math.min(500, (end - start) / 2));
  }

  get isInterrupted(): boolean {
    return this.controls.signal?.aborted ?? false;
  }

  /** The time by which `share` of the work should be done. */
  at(share: number): number {
    return this.workStart + share * (this.workEnd - this.workStart);
  }

  isPast(share: number): boolean {
    return this.isInterrupted || performance.now() >= this.at(share);
  }

  get workMs(): number {
    return this.workEnd - this.workStart;
  }

  note(message: string): void {
    this.controls.onProgress?.({ kind: 'note', message });
  }

  report(phase: Phase, { counts, branchTotal, likelyTests }: Corpus): void {
    if (phase === 'searching' || phase === 'mutating') this.expect(likelyTests);
    const now = performance.now();
    const { sequences, branches } = counts;
    if (branches !== this.timeline.at(-1)?.branches || phase === 'minimising') {
      if (phase !== 'minimising' || sequences !== this.timeline.at(-1)?.sequences) {
        this.timeline.push({ seconds: Math.round(now - this.start) / 1000, sequences, branches });
      }
    }
    const fraction = Math.max(
      (now - this.start) / (this.end - this.start),
      sequences / (this.maxSequences ?? Number.POSITIVE_INFINITY),
    );
    this.controls.onProgress?.({
      kind: 'progress',
      phase,
      fraction: Math.min(1, fraction),
      sequences,
      branches: { covered: branches, total: branchTotal },
    });
  }
}
