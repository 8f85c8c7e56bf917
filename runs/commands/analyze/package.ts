import { profileConstraints } from '../../../analyzers/constraints/profile.js';
import { describeType } from '../../../analyzers/types/describe.js';
import type { KnownOperation } from '../../../engine/analysis/tasks.js';
import type { Constants, Weighted } from '../../../engine/model/facts.js';
import { narrowedToChanges } from '../../changes/since-ref.js';
import type { Settings } from '../../config/settings.js';
import { learn } from '../../learn/learn.js';
import { startRun } from '../../pipeline/1-prepare.js';
import type { Controls } from '../../progress.js';
import type { Project } from '../../project/project.js';
import type { OperationFacts, PackageAnalysis } from './analysis.js';
import { hardFunctionsOf } from './hard-functions.js';
import { measureLandscape } from './landscape.js';
import { mermaidOf } from './mermaid.js';
import { checkPlotFolder } from './plots.js';
import { runTrial } from './trial.js';

export interface AnalysisPlan extends Controls {
  /** The `performance.now()` by which the searches must end. */
  readonly end: number;
  /** Of the landscape, if one is wanted. */
  readonly generations: number | undefined;
  /** The folder for its plots. */
  readonly plots: string;
}

export async function analyzePackage(
  project: Project,
  settings: Settings,
  plan: AnalysisPlan,
): Promise<PackageAnalysis> {
  const { generations } = plan;
  if (generations !== undefined) await checkPlotFolder(plan.plots);
  // Starting as `generate` does gives the same entries, and the same answers to a package that does not load.
  const whole = await startRun(project, settings);
  const started = await learn(whole, settings, {
    signal: plan.signal,
    budgetMs: plan.end - performance.now(),
    adds: false,
  })
    .then((learned) => narrowedToChanges(learned.started, settings.changed))
    .finally(() => whole.workers.stop());
  const { prepared, opened } = started;
  const { subject, facts } = prepared;
  const constraints = profileConstraints(subject.files, facts);

  const end = generations === undefined ? plan.end : (2 * performance.now() + plan.end) / 3;
  const goal = { sequences: settings.maxSequences! };
  const trial = await runTrial(started, { goal, end, collect: 'inventory' }, plan);
  const { operations, types, uncovered } = trial.result;
  const total = subject.targets.filter(({ kind }) => kind === 'branch').length;
  return {
    name: project.name,
    files: subject.files.map(({ path }) => path),
    trial: { sequences: trial.sequences, branches: { covered: trial.branches, total }, cut: trial.cut },
    hard: hardFunctionsOf(prepared, uncovered, constraints),
    operations: operations.map(described),
    constants: listed(facts.constants),
    types,
    mermaid: mermaidOf(types),
    // An offset is into the compiled code, which the user never sees.
    constraints: { ...constraints, functions: constraints.functions.map(({ offset: _, ...profile }) => profile) },
    loadFailures: opened.failures.map(({ module, message }) => ({ module, message })),
    ...(generations !== undefined && { landscape: await measureLandscape(started, generations, plan) }),
  };
}

function described(operation: KnownOperation): OperationFacts {
  return {
    ...operation,
    parameters: operation.parameters.map(({ name, declared, used, optional, rest }) => {
      const isDeclared = declared.kind !== 'unknown';
      return { name, type: describeType(isDeclared ? declared : used), declared: isDeclared, optional, rest };
    }),
    returns: describeType(operation.returns),
  };
}

function listed({ numbers, strings, names, patterns }: Constants): PackageAnalysis['constants'] {
  const heaviestFirst = <T>(constants: readonly Weighted<T>[]) => constants.toSorted((a, b) => b.weight - a.weight);
  return {
    numbers: heaviestFirst(numbers).map(({ value, weight }) => ({
      value: Object.is(value, -0) ? '-0' : Number.isFinite(value) ? value : String(value),
      weight,
    })),
    strings: heaviestFirst(strings),
    names: heaviestFirst(names),
    patterns: patterns.map(({ source, flags }) => `/${source}/${flags}`),
  };
}
