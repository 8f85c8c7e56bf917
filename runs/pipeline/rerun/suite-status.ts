import { exportsUsed } from '../../../engine/code/exports.js';
import type { TestCase } from '../../../engine/model/test-case.js';
import { changeOf } from '../../changes/describe.js';
import type { Settings } from '../../config/settings.js';
import type { Project } from '../../project/project.js';
import type { Change } from '../../report/report.js';
import { canonical } from '../../stored/canonical.js';
import type { SurveyedFile } from '../../suite/read.js';
import { isAltered, type Outcome, pathOf, runUnderRunner } from '../../suite/verify.js';
import type { Review } from './review.js';

/** What the project's runner would say of the suite. */
export interface SuiteStatus {
  /** The tests that it runs, and those of them that pass. */
  readonly running: readonly TestCase[];
  readonly passing: readonly TestCase[];
  /** The failures of the suite as it was found. */
  readonly changes: readonly Change[];
}

const isSkipped = (state: { readonly found?: { readonly fingerprint: string } }) => state.found?.fingerprint === '';

/** A test as we wrote it is judged by its record. What the user has altered is run, where the answer matters. */
export async function statusOf(
  project: Project,
  files: readonly SurveyedFile[],
  { stored, differences, repaired }: Review,
  { failOn, minCoverage, omit }: Settings,
): Promise<SuiteStatus> {
  const failing = new Set([...differences.keys()].map(canonical));
  const entries = new Set(project.entries.map(({ module }) => module));
  const isWhole = project.whole && omit.length === 0;
  const isInRun = (test: TestCase) => isWhole || exportsUsed(test).every(({ of }) => entries.has(of.module));
  const isGated = failOn.includes('changes') || minCoverage !== undefined;
  const matters = ({ present }: SurveyedFile) =>
    [...present].some(
      ([{ test }, state]) => isInRun(test) && (isGated || (state.edited && failing.has(canonical(test)))),
    );
  const altered = files.filter((file) => isAltered(project, file) && matters(file));
  const results = altered.length > 0 ? await runUnderRunner(project, altered) : new Map<SurveyedFile, Outcome>();

  const edited = new Set(stored.tests.flatMap(({ test, edited }) => (edited ? test : [])));
  const changes = [...differences].flatMap(([test, difference]) =>
    edited.has(test) ? [] : changeOf(test, difference),
  );
  const [running, passing]: [TestCase[], TestCase[]] = [[], []];
  for (const file of files) {
    const result = results.get(file);
    const outcomes = [...(result?.tests ?? [])];
    const told: string[] = [];
    for (const [{ test, title }, state] of file.present) {
      const fails = failing.has(canonical(test));
      if (!isInRun(test) || (fails && !state.edited)) told.push(title);
      if (isSkipped(state) || (result ? !outcomes.some(([name]) => name.endsWith(title)) : !file.parsed)) continue;
      running.push(test);
      if (!fails) passing.push(test);
    }
    const failure = (call: string, now: string) => ({ operation: pathOf(project, file), call, before: 'passes', now });
    if (result?.broken && told.length < file.present.size) changes.push(failure('', `cannot be run: ${result.broken}`));
    for (const [name, passed] of outcomes)
      if (!passed && !told.some((title) => name.endsWith(title))) changes.push(failure(`// ${name}`, 'fails'));
  }
  return { running, passing, changes: [...repaired, ...changes] };
}
