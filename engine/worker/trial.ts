import { withFairTries } from '../analysis/fair-tries.js';
import type { Goal, Stride } from '../analysis/tasks.js';
import type { CloudPoint } from '../landscape/measures.js';
import type { Strategy } from '../strategies/strategy.js';
import { WholeSuite } from '../strategies/whole-suite.js';
import type { Session } from './session.js';
import type { Batch } from './tasks.js';

/** The search of `analyze`, which stops at its goal. */
export function startTrial(session: Session, goal: Goal) {
  const { search } = session;
  const { archive, counts } = search;
  const most = { sequences: Number.POSITIVE_INFINITY, generations: Number.POSITIVE_INFINITY, ...goal };
  const curve: number[] = [];
  const cloud: CloudPoint[] = [];
  const strategy: Strategy =
    'sequences' in goal
      ? withFairTries(search, session.strategy)
      : new WholeSuite(search, {
          crossover: goal.crossover,
          onGeneration: (best) => curve.push(best),
          onChild: (parent, child) => cloud.push([parent, child]),
        });
  const isFinished = () => strategy.finished || counts.sequences >= most.sequences || curve.length > most.generations;

  function advance({ effort }: Batch): Stride {
    const { sequences } = session.work({ effort, mostSequences: most.sequences - counts.sequences }, () => {
      strategy.step();
      return !isFinished();
    });
    const branches = archive.targets.filter(({ kind }, id) => kind === 'branch' && archive.covered[id]).length;
    // A whole batch without a sequence means that nothing can be called.
    return { sequences: counts.sequences, branches, finished: isFinished() || sequences === 0 };
  }
  return { advance, evolution: { curve, cloud } };
}
