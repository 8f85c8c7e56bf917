import path from 'node:path';
import type { TestCase } from '../../../engine/model/test-case.js';
import { relativePath } from '../../../sandbox/paths.js';
import type { Project } from '../../project/project.js';
import type { Container } from '../../runners/container.js';
import type { SurveyedFile } from '../survey.js';
import type { ProjectTools } from '../tools/project-tools.js';
import { failedIn, testsAt } from './blame.js';
import { needsRunner } from './cost.js';
import { breakageOf, runWritten, whyNotRunnable } from './trial.js';
import { typeErrorsIn, typeErrorsOf } from './types.js';

export interface RoundContext {
  readonly project: Project;
  readonly container: Container;
  readonly tools: ProjectTools;
  /** As `performance.now()` counts. */
  readonly deadline: number;
}

export interface Round {
  /** The one cause for which each test has failed. */
  readonly faults: Map<TestCase, string>;
  /** The files in which anything was wrong. */
  readonly failed: Set<SurveyedFile>;
  /** Whether a type error has kept the runner from a file. */
  unrun?: true;
  /** Why the runner gave no verdict. */
  unconfirmed?: string | undefined;
}

/** Has the project's runner and its TypeScript judge files that are in the copy. */
export async function judge(context: RoundContext, surveyed: readonly SurveyedFile[]): Promise<Round> {
  const { project, container, tools, deadline } = context;
  const { home, root, tests } = project;
  const files = surveyed.map(({ record }) => path.join(tests.folder, record.file));
  const [results, checked] = await Promise.all([
    needsRunner(project) ? runWritten(project, container, files, deadline) : [],
    typeErrorsOf({ container, home, files, limitMs: deadline - performance.now() }),
  ]);
  const round: Round = { faults: new Map(), failed: new Set() };
  const broken = new Map<SurveyedFile, string>();
  for (const [at, own] of surveyed.entries()) {
    const [file, result] = [files[at]!, results[at]];
    const typeErrors = [...checked, ...typeErrorsIn(result?.output ?? '', [file])].filter((one) => one.file === file);
    const complaints = [
      ...typeErrors.map((one) => ({ ...one, message: `the project's TypeScript refuses it: ${one.message}` })),
      ...(tools.refusals.get(file) ?? []),
    ];
    for (const { line, message } of complaints.filter((one) => one.line)) {
      const [blamed, code] = [testsAt(own, line!), /\bTS\d+/.exec(message)?.[0]];
      for (const test of blamed) round.faults.set(test, message);
      if (blamed.length === 0 && code) tools.excused.set(own.text!.split('\n')[line! - 1]!.trim(), code);
      if (blamed.length > 0 || code) round.failed.add(own);
    }
    if (!result) continue;
    for (const [test, message] of failedIn(own, result)) {
      round.faults.set(test, `it fails under ${tests.framework}: ${message}`);
      round.failed.add(own);
    }
    if (typeErrors.length > 0 && result.broken) round.unrun = true;
    const cause = typeErrors.length > 0 ? undefined : breakageOf(result);
    if (result.timedOut)
      round.unconfirmed = `${tests.framework} had not finished when the time was up. Give a larger --budget.`;
    else if (cause) broken.set(own, `${relativePath(root, file)} fails under ${tests.framework}: ${cause}`);
  }
  const isAll = broken.size === surveyed.length && !round.unconfirmed;
  const obstacle = isAll ? await whyNotRunnable(project, container, deadline) : undefined;
  if (obstacle)
    return { ...round, unconfirmed: `${tests.framework} cannot run any test in a contained copy: ${obstacle}` };
  for (const [own, cause] of broken) {
    round.failed.add(own);
    for (const { test } of own.present.keys()) round.faults.set(test, cause);
  }
  return round;
}
