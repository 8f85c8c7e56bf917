import type { Achieved } from '../../../engine/minimise/achieved.js';
import { minimiseTests } from '../../search/minimise.js';
import type { OwnTests } from '../../search/own-tests.js';
import type { Gaps, SuiteInput } from '../suite.js';
import { assignGaps } from './assign.js';
import { chooseGaps } from './choose.js';
import { estimateKills } from './estimate.js';

/** Makes tests of only what neither the project's own tests nor the stored ones have `achieved`. */
export async function closeGaps(input: SuiteInput, own: OwnTests, achieved: Achieved): Promise<Gaps> {
  const { workers, corpus, schedule, wants = () => true } = input;
  const estimated = await estimateKills(input, own);
  for (const id of [...own.covered, ...corpus.coveredByLoading]) achieved.targets.add(id);
  for (const mutant of [...own.killed, ...estimated]) achieved.mutants.add(mutant);
  const done = { targets: [...achieved.targets], mutants: [...achieved.mutants] };
  const made = await minimiseTests(workers, corpus, schedule, achieved, await assignGaps(input, done));
  const candidates = made.filter(({ test }) => wants(test));
  return { ...chooseGaps(candidates, done, input.prepared.subject), own, estimated };
}
