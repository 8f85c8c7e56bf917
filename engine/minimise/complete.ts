import { LONG_ALLOWANCE } from '../execute/sequence-runner.js';
import { Draft } from '../inputs/draft.js';
import type { Sequence } from '../model/sequence.js';
import type { Examiner } from '../observe/examiner.js';
import type { Search } from '../search/search.js';

const TRIES = 16;

/** `sequence` with a call on its result, for one that shows nothing but its type, as a function does. The simplest that can be a test. */
export function completed(search: Search, examiner: Examiner, sequence: Sequence): Sequence | undefined {
  const { runner, random, calls } = search;
  const entry = search.judge(runner.run(sequence, LONG_ALLOWANCE)).entry();
  const last = sequence.length - 1;
  const methods = entry.types[last]?.methods.filter(({ role }) => role !== 'omitted') ?? [];
  let best: { sequence: Sequence; cost: number } | undefined;
  for (let tries = 0; tries < TRIES && methods.length > 0; tries++) {
    const draft = new Draft(entry);
    if (!calls.add(draft, random.pick(methods), last) || runner.hazards.forbids(draft.statements)) continue;
    const attempt = search.judge(runner.run(draft.statements, LONG_ALLOWANCE));
    if (attempt.verdict !== 'sound' || (best && best.cost <= attempt.cost) || search.isSuspect(attempt)) continue;
    if (examiner.examine(draft.statements)) best = { sequence: draft.statements, cost: attempt.cost };
  }
  return best?.sequence;
}
