import type { Sequence } from '../model/sequence.js';
import type { Examiner } from '../observe/examiner.js';
import type { Search } from '../search/search.js';
import type { MutantRunner } from './mutant-runner.js';

const EFFORT_PER_SEQUENCE = 60_000;

/** All that a test of a sequence could do. */
export interface Appraisal {
  readonly covered: readonly number[];
  readonly killed: readonly number[];
  readonly cost: number;
}

/** Runs `sequence` against each of the `wanted` mutants that it reaches. Undefined if it cannot be a test. */
export function appraise(
  search: Search,
  examiner: Examiner,
  runner: MutantRunner,
  sequence: Sequence,
  wanted: ReadonlySet<number>,
): Appraisal | undefined {
  const examined = search.runner.hazards.forbids(sequence) ? undefined : examiner.examine(sequence);
  if (!examined) return undefined;
  const { cost } = search.judge(search.runner.run(sequence, examined.allowance));
  const enough = search.counts.effort + EFFORT_PER_SEQUENCE;
  const dies = (mutant: number) =>
    search.counts.effort < enough &&
    runner.failures(examined, examined.allowance, { mutant, atLoad: false }).length > 0;
  const killed = [...examined.infected].filter((mutant) => wanted.has(mutant) && dies(mutant));
  return { covered: [...examined.covered], killed, cost };
}
