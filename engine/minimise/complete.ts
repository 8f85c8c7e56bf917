import { LONG_ALLOWANCE } from '../execute/sequence-runner.js';
import { Draft } from '../inputs/draft.js';
import type { Sequence } from '../model/sequence.js';
import type { Examiner } from '../observe/examiner.js';
import { changeArgument } from '../search/edits.js';
import type { Search } from '../search/search.js';

const TRIES = 16;

/**
 * For a sequence whose result shows nothing but its type, as a function does: the simplest that can be a test and
 * still covers some of `targets`, with a call on that result or, failing that, with another argument.
 */
export function completed(
  search: Search,
  examiner: Examiner,
  sequence: Sequence,
  targets: readonly number[],
): Sequence | undefined {
  const { runner, random, calls, world } = search;
  const entry = search.judge(runner.run(sequence, LONG_ALLOWANCE)).entry();
  const last = sequence.length - 1;
  const methods = entry.types[last]?.methods.filter(({ role }) => role !== 'omitted') ?? [];
  const simplestOf = (propose: () => Sequence | undefined): Sequence | undefined => {
    let best: { sequence: Sequence; cost: number } | undefined;
    for (let tries = 0; tries < TRIES; tries++) {
      const proposal = propose();
      if (!proposal || runner.hazards.forbids(proposal)) continue;
      const attempt = search.judge(runner.run(proposal, LONG_ALLOWANCE));
      if (attempt.verdict !== 'sound' || (best && best.cost <= attempt.cost)) continue;
      if (!targets.some((target) => world.probes.counts[target]! > 0) || search.isSuspect(attempt)) continue;
      if (examiner.examine(proposal)) best = { sequence: proposal, cost: attempt.cost };
    }
    return best?.sequence;
  };
  const withCall = () => {
    const draft = new Draft(entry);
    return methods.length > 0 && calls.add(draft, random.pick(methods), last) ? draft.statements : undefined;
  };
  return simplestOf(withCall) ?? simplestOf(() => changeArgument(search, entry).sequence);
}
