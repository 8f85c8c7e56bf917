import type { Sequence } from '../model/sequence.js';
import { type Appraisal, appraise } from '../mutation/appraise.js';
import { Aim } from '../recorded/aim.js';
import { CallResolver } from '../recorded/call-resolver.js';
import type { Session } from './session.js';
import type { Tasks } from './tasks.js';

/** The tasks that build on the project's own tests. */
export function recordedTasks(
  current: () => Session,
): Pick<Tasks, 'resolveCalls' | 'addExamples' | 'aim' | 'appraise'> {
  let resolver: CallResolver | undefined;
  let aim: Aim | undefined;
  return {
    resolveCalls(input) {
      const session = current();
      resolver ??= new CallResolver(session.search);
      const sequences: Sequence[] = [];
      let taken = 0;
      session.work(input, () => {
        const call = input.calls[taken++];
        const sequence = call && resolver!.resolve(call);
        if (sequence) sequences.push(sequence);
        return taken < input.calls.length;
      });
      return { sequences, taken };
    },

    addExamples: ({ examples }) => current().search.catalog.pool.addExamples(examples),

    appraise(input) {
      const session = current();
      const { search, examiner, runner } = session;
      const wanted = new Set(input.wanted);
      const appraisals: (Appraisal | undefined)[] = [];
      const next = () => appraise(search, examiner, runner, input.sequences[appraisals.length]!, wanted);
      session.work(input, () => appraisals.push(session.survive(next)) < input.sequences.length);
      return { appraisals };
    },

    aim(input) {
      const session = current();
      aim ??= new Aim(session.search, session.examiner, input.changed);
      let taken = 0;
      const { sequences } = session.work(input, () => {
        if (input.seeds.length === 0) return aim!.step(session.strategy);
        const seed = input.seeds[taken++];
        if (seed) aim!.seed(seed);
        return taken < input.seeds.length;
      });
      return { observed: aim.observed.splice(0), taken, sequences };
    },
  };
}
