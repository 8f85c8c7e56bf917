import { mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { decode } from '../../engine/model/codec.js';
import { builtFile } from '../../sandbox/built.js';
import { readText } from '../../sandbox/paths.js';
import type { FileResult } from '../runners/file-result.js';
import { runFiles, type TestFile } from '../runners/run-file.js';
import { sizesOf } from './baseline.js';
import { type Sighting, type Trials, WATCHING, type Watching } from './child/protocol.js';
import type { SuiteCopy } from './suite-copy.js';

export interface Watched {
  readonly results: readonly FileResult[];
  /** Of each process, in order. What a process saw before it was killed is there too. */
  readonly logs: readonly (readonly Sighting[])[];
}

/** What trials have shown of the mutants that some tests reach. */
export interface Verdicts {
  readonly killed: readonly number[];
  /** The mutants that did not meet every test that reaches them. The others have survived. */
  readonly undecided: readonly number[];
}

/** Runs marked test files in one start of their runner, on the instrumented subject, and follows each test. */
export async function watch(
  suiteCopy: SuiteCopy,
  files: readonly TestFile[],
  limitMs: number,
  trials?: Trials,
): Promise<Watched> {
  const { container, copy, subject, needsCompiler } = suiteCopy;
  const folder = mkdtempSync(path.join(container.output, 'sightings-'));
  const job: Watching = { ...sizesOf(suiteCopy), folder, root: copy.of(subject.root), ...(trials && { trials }) };
  writeFileSync(`${folder}.json`, JSON.stringify(job));
  const preloads = [builtFile('child/watcher.cjs')];
  const run = { limitMs, needsCompiler, preloads, env: { [WATCHING]: `${folder}.json` } };
  const results = await runFiles(container, files, run);
  const texts = readdirSync(folder).map((name) => readText(path.join(folder, name)));
  return {
    results,
    logs: texts.sort().map((text) =>
      text
        .split('\n')
        .slice(0, -1)
        .map(decode<Sighting>),
    ),
  };
}

/** Repeats each test of `files` inside its runner, for each of the mutants that it reaches. `reached` has them all. */
export async function tryInPlace(
  suiteCopy: SuiteCopy,
  files: readonly TestFile[],
  reached: readonly number[],
  limitMs: number,
  trials: Trials,
): Promise<Verdicts> {
  const { logs } = await watch(suiteCopy, files, limitMs, trials);
  const sightings = logs.flat();
  const killed = new Set(sightings.flatMap(({ killed = [] }) => killed));
  const untried = new Set(sightings.flatMap(({ untried = [] }) => untried));
  const survived = new Set(sightings.flatMap(({ survived = [] }) => survived));
  // A run that was cut short has not come to all the tests.
  const isWhole = sightings.filter(({ title }) => title !== undefined).length >= trials.tests;
  const hasSurvived = (mutant: number) => isWhole && survived.has(mutant) && !untried.has(mutant);
  return { killed: [...killed], undecided: reached.filter((mutant) => !killed.has(mutant) && !hasSurvived(mutant)) };
}
