import { realpathSync } from 'node:fs';
import { relativePath } from '../../sandbox/paths.js';
import type { Subject } from '../../sandbox/subject.js';
import type { Controls } from '../progress.js';
import type { Count } from '../report/report.js';
import type { Measures, SuiteHealth } from '../report/scoreboard.js';
import { withScratch } from '../runners/scratch.js';
import { type Baseline, baselineOf, isWorse, patienceFor, traceOf } from './baseline.js';
import { sum } from './formulas.js';
import { type Gaps, gapsOf } from './gaps.js';
import { inParallel } from './in-parallel.js';
import { mutationOf } from './mutation-score.js';
import { SuiteCopy, type SuiteCopyOptions } from './suite-copy.js';

/** A part of the subject, as the ids of its targets and mutants. */
export interface Code {
  readonly targets: readonly number[];
  readonly mutants: readonly number[];
}

export interface MeasureOptions extends Pick<Controls, 'onProgress'>, SuiteCopyOptions {
  readonly cwd: string;
  readonly seed: number;
  readonly jobs: number;
  /** The most mutants to run for each part; 0 leaves them out. By default all, but a sample of those that each need a process. */
  readonly mutants?: number | undefined;
  /** The folder of a faulty version of the package. */
  readonly faulty?: string | undefined;
  /** For one run of one file. */
  readonly timeoutMs: number;
}

export interface Measured {
  readonly suite: SuiteHealth;
  /** In the order of the parts that were asked for. */
  readonly measures: readonly Measures[];
  readonly gaps: Gaps;
  /** Of one run of the suite, one file after another. */
  readonly seconds: number;
}

/** Runs the test files in a copy of the package, and says what they do to each of `parts`. */
export function measureSuite(
  subject: Subject,
  files: readonly string[],
  parts: readonly Code[],
  options: MeasureOptions,
): Promise<Measured> {
  const { jobs, timeoutMs, faulty } = options;
  const note = (message: string) => options.onProgress?.({ kind: 'note', message });
  const shown = ({ file }: Baseline) => relativePath(realpathSync.native(options.cwd), file.path);
  return withScratch(async (scratch) => {
    const suiteCopy = new SuiteCopy(subject, files, scratch, options);
    const baselines = await inParallel(suiteCopy.files, jobs, (file) => baselineOf(suiteCopy, file, timeoutMs));
    const working = baselines.filter(({ broken }) => broken === undefined);
    suiteCopy.instrument();
    const traces = await inParallel(working, jobs, (one) => traceOf(suiteCopy, one, timeoutMs + 10 * one.ms));
    for (const trace of traces.filter(({ broken }) => broken !== undefined)) {
      note(`${shown(trace)} does not run on the instrumented package, so it kills no mutant: ${trace.broken}`);
    }
    const covered = new Set(traces.flatMap((trace) => [...trace.covered]));
    const mutation =
      options.mutants === 0
        ? []
        : await mutationOf(
            suiteCopy,
            traces,
            parts.map(({ mutants }) => mutants),
            { ...options, note },
          );
    const revealsFault = faulty === undefined ? undefined : await reveals(suiteCopy, working, faulty, jobs, note);
    const refused = baselines
      .filter(({ isClean }) => !isClean)
      .flatMap((one) => one.refused.map((refusal) => ({ file: shown(one), ...refusal })));
    return {
      suite: {
        files: files.length,
        tests: sum(working.map(({ failures }) => failures.size)),
        broken: baselines.flatMap((one) => (one.broken === undefined ? [] : { file: shown(one), reason: one.broken })),
        flaky: working.flatMap((one) =>
          [...one.failures].flatMap(([title, failures]) => (failures > 0 ? { file: shown(one), title, failures } : [])),
        ),
        ...(refused.length > 0 && { refused }),
        revealsFault,
      },
      measures: parts.map((part, index) => ({
        ...coverageIn(subject, part, covered),
        mutants: mutation[index]?.score,
      })),
      gaps: gapsOf(
        subject,
        [...new Set(parts.flatMap(({ targets }) => targets))].filter((id) => !covered.has(id)),
        [...new Set(mutation.flatMap(({ survivors }) => survivors))],
      ),
      seconds: sum(working.map(({ ms }) => ms)) / 1000,
    };
  });
}

export function coverageIn({ targets }: Subject, part: Code, covered: ReadonlySet<number>): Measures {
  const count = (kind: string, keyOf: (id: number) => unknown = (id) => id): Count => {
    const own = part.targets.filter((id) => targets[id]!.kind === kind);
    return {
      covered: new Set(own.filter((id) => covered.has(id)).map(keyOf)).size,
      total: new Set(own.map(keyOf)).size,
    };
  };
  return {
    statements: count('statement'),
    lines: count('statement', (id) => `${targets[id]!.start.line} ${targets[id]!.file}`),
    branches: count('branch'),
    functions: count('function'),
  };
}

/** A file that no longer loads reveals nothing: that tells of a changed interface, not of a fault. */
async function reveals(
  suiteCopy: SuiteCopy,
  files: readonly Baseline[],
  faulty: string,
  jobs: number,
  note: (message: string) => void,
): Promise<boolean> {
  await suiteCopy.swapFor(faulty);
  const verdicts = await inParallel(files, jobs, async (baseline) => {
    const outcome = await suiteCopy.run(baseline.file, patienceFor(baseline));
    if (outcome.broken === undefined || outcome.timedOut) return isWorse(outcome, baseline);
    note(`${baseline.file.path} does not load on the faulty version: ${outcome.broken}`);
    return false;
  });
  return verdicts.includes(true);
}
