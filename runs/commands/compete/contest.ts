import { realpathSync } from 'node:fs';
import path from 'node:path';
import type { Controls } from '../../progress.js';
import type { Report } from '../../report/report.js';
import type { Contest } from '../../report/scoreboard.js';
import { scoresOf } from '../../score/formulas.js';
import { coverageIn, measureSuite } from '../../score/measure.js';
import type { Scoring } from '../../score/options.js';
import type { Field } from './field.js';
import type { Unit } from './units.js';
import { reasonOf, type UnitSettings, writeUnit } from './write-unit.js';

/** Writes the suite of one class and scores it. Whatever goes wrong, the class scores zero and says why. */
export async function holdContest(
  field: Field,
  unit: Unit,
  settings: UnitSettings,
  scoring: Scoring,
  controls: Controls,
): Promise<{ contest: Contest; report?: Report }> {
  const { subject } = field;
  const { seed, budget } = settings;
  const startedAt = performance.now();
  const elapsed = () => Math.round(performance.now() - startedAt) / 1000;
  try {
    const { report, root } = await writeUnit(field, unit, { ...settings, startedAt }, controls);
    const seconds = elapsed();
    const written = report.suite.files.filter(({ tests }) => tests.length > 0);
    const files = written.map((file) => realpathSync.native(path.resolve(root, file.path)));
    const measured = await measureSuite(subject, files, [unit.code], { ...settings, ...scoring, ...controls });
    const { suite } = measured;
    const measures = measured.measures[0]!;
    const timing = {
      generationSeconds: seconds,
      executionSeconds: measured.seconds,
      budgetSeconds: budget && budget / 1000,
    };
    const sequences = report.sequences.executed;
    return { report, contest: { seed, seconds, sequences, measures, suite, ...scoresOf(measures, suite, timing) } };
  } catch (error) {
    return { contest: { ...forfeit(field, unit, seed, reasonOf(error)), seconds: elapsed() } };
  }
}

export function forfeit({ subject }: Field, unit: Unit | undefined, seed: number, failure: string): Contest {
  return {
    seed,
    seconds: 0,
    sequences: 0,
    measures: coverageIn(subject, unit?.code ?? { targets: [], mutants: [] }, new Set()),
    suite: { files: 0, tests: 0, broken: [], flaky: [] },
    score2015: 0,
    score2016: 0,
    failure,
  };
}
