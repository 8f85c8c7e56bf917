import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Refusal } from '../../sandbox/contained/policy.js';
import { type FileResult, WHOLE_FILE } from '../runners/file-result.js';
import type { TestFile } from '../runners/run-file.js';
import type { Trace } from './child/protocol.js';
import type { SuiteCopy } from './suite-copy.js';

export const RUNS = 5;

/** How a test file behaves on the untouched subject. */
export interface Baseline {
  readonly file: TestFile;
  readonly broken?: string;
  /** For each test, the runs in which it failed. */
  readonly failures: ReadonlyMap<string, number>;
  /** The tests that passed every time. Only they can kill a mutant or reveal a fault. */
  readonly sound: ReadonlySet<string>;
  /** Whether every run ended well, so that a crash outside any test is a failure too. */
  readonly isClean: boolean;
  readonly ms: number;
  /** What its first run was not allowed to do. */
  readonly refused: readonly Refusal[];
}

/** The same on the mutation build, with what it reached there. */
export interface Traced extends Baseline {
  readonly covered: ReadonlySet<number>;
  readonly reached: ReadonlySet<number>;
  readonly steps: number;
}

export async function baselineOf(suiteCopy: SuiteCopy, file: TestFile, limitMs: number): Promise<Baseline> {
  const first = await suiteCopy.run(file, limitMs);
  const { broken, refused } = first;
  if (broken !== undefined) {
    return { file, broken, refused, failures: new Map(), sound: new Set(), isClean: false, ms: first.ms };
  }
  const runs = [first];
  while (runs.length < RUNS) runs.push(await suiteCopy.run(file, limitMs));

  const titles = new Set(runs.flatMap(({ tests }) => [...tests.keys()]));
  // A title that holds a time or a random value is one test under five names: the first run's stands for them.
  const isRenamed = runs.every(({ tests }) => tests.size === first.tests.size);
  const failed = (title: string, { tests, broken }: FileResult) =>
    broken !== undefined || !(tests.get(title) ?? (isRenamed || title === WHOLE_FILE));
  const failures = new Map(
    [...titles]
      .map((title) => [title, runs.filter((run) => failed(title, run)).length] as const)
      .filter(([title, count]) => count > 0 || first.tests.has(title)),
  );
  const sound = new Set([...titles].filter((title) => runs.every(({ tests }) => tests.get(title))));
  const isClean = [...failures.values()].every((count) => count === 0);
  return { file, refused, failures, sound, isClean, ms: Math.min(...runs.map(({ ms }) => ms)) };
}

/** Runs a file on the mutation build with no mutant on. A test that the probes disturb is no longer counted as sound. */
export async function traceOf(suiteCopy: SuiteCopy, baseline: Baseline, limitMs: number): Promise<Traced> {
  const folder = mkdtempSync(path.join(suiteCopy.container.output, 'traces-'));
  const { tests, broken, ms } = await suiteCopy.run(baseline.file, limitMs, { ...sizesOf(suiteCopy), folder });
  const traces = readdirSync(folder).flatMap((name): Trace[] => {
    try {
      return [JSON.parse(readFileSync(path.join(folder, name), 'utf8'))];
    } catch {
      // Its process was killed as it wrote.
      return [];
    }
  });
  return {
    ...baseline,
    ...(broken !== undefined && { broken }),
    sound: new Set([...baseline.sound].filter((title) => tests.get(title))),
    isClean: baseline.isClean && broken === undefined && [...tests.values()].every(Boolean),
    ms,
    covered: new Set(traces.flatMap(({ covered }) => covered)),
    reached: new Set(traces.flatMap(({ reached }) => reached)),
    steps: Math.max(0, ...traces.map(({ steps }) => steps)),
  };
}

export function sizesOf({ subject }: SuiteCopy): { targets: number; mutants: number } {
  return { targets: subject.targets.length, mutants: subject.mutants().length };
}

/** Whether a run on a changed subject went worse than the file ever did on the untouched one. */
export function isWorse({ tests }: FileResult, { sound, isClean }: Baseline): boolean {
  return [...sound].some((title) => !tests.get(title)) || (isClean && [...tests.values()].includes(false));
}

/** After this long a run on a changed subject counts as endless. */
export function patienceFor({ ms }: Baseline): number {
  return 3000 + 4 * ms;
}
