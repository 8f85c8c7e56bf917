import type { Achieved } from '../../../engine/minimise/achieved.js';
import { minimiseTests } from '../../search/minimise.js';
import type { OwnTests } from '../../search/own-tests.js';
import type { Gaps, SuiteInput } from '../suite.js';
import { chooseGaps } from './choose.js';
import { estimateKills } from './estimate.js';

/** Makes tests of only what neither the project's own tests nor the stored ones have `achieved`. */
export async function closeGaps(input: SuiteInput, own: OwnTests, achieved: Achieved): Promise<Gaps> {
  const { workers, corpus, schedule, wants = () => true } = input;
  const estimated = await estimateKills(input, own);
  for (const id of [...own.covered, ...corpus.coveredByLoading]) achieved.targets.add(id);
  for (const mutant of [...own.killed, ...estimated]) achieved.mutants.add(mutant);
  // One more way of calling an operation is no gap.
  for (const { operation } of corpus.uses.values()) achieved.operations.add(operation!);
  const done = { targets: [...achieved.targets], mutants: [...achieved.mutants] };
  const candidates = (await minimiseTests(workers, corpus, schedule, achieved)).filter(({ test }) => wants(test));
  return { ...chooseGaps(candidates, done, corpus.targets), own, estimated };
}
