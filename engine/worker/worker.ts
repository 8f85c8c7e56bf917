import { listClasses } from '../analysis/class-list.js';
import { inventoryOf } from '../analysis/inventory.js';
import { LONG_ALLOWANCE } from '../execute/sequence-runner.js';
import { refine } from '../findings/refine.js';
import { isolationsOf } from '../minimise/isolation.js';
import { type Difference, recheck } from '../minimise/recheck.js';
import { spareTests } from '../minimise/spare.js';
import { graderOf } from '../mutation/grader.js';
import type { MutantSearch } from '../mutation/mutant-search.js';
import { followHints } from '../search/hints.js';
import type { World } from '../world.js';
import { buildBatch } from './build-batch.js';
import { recordedTasks } from './recorded-tasks.js';
import { Session } from './session.js';
import type { Batch, MutantResults, Tasks } from './tasks.js';
import { startTrial } from './trial.js';

/** The share of a mutant search's steps that go on with the search for coverage. */
const COVERING = 0.15;

/** The engine's side of a job. It is evaluated in the subject's realm. */
export function createWorker(world: World): Tasks {
  let session: Session;
  let trial: ReturnType<typeof startTrial> | undefined;

  const againstMutants = (
    input: Batch & Parameters<Tasks['seekKills']>[0],
    step: (mutantSearch: MutantSearch) => boolean,
  ): MutantResults => {
    const mutantSearch = session.mutantSearch!;
    for (const kill of input.killed) mutantSearch.learn(kill);
    return { ...session.work(input, () => step(mutantSearch)), kills: mutantSearch.kills.splice(0) };
  };

  return {
    open({ setup, enclosingStatements, goal }) {
      session = new Session(world, setup, enclosingStatements);
      trial = goal && startTrial(session, goal);
      const { runner, catalog } = session.search;
      const { instance, loading } = runner;
      return {
        failures: instance.failures,
        operations: catalog.pool.methods.filter(({ role }) => role === 'target').length,
        coveredByLoading: loading.covered,
        infectedByLoading: loading.infected,
      };
    },

    avoid({ sequences }) {
      const { runner, catalog } = session.search;
      for (const sequence of sequences) {
        runner.hazards.add(sequence);
        const culprit = trial && catalog.pool.get(sequence.at(-1)?.operation.id ?? '');
        if (culprit) culprit.obstacle = 'it hangs, or runs out of memory, on the inputs that were tried';
      }
    },

    blameMutant() {
      const { mutant } = world.probes;
      world.probes.mutant = -1;
      if (mutant >= 0) session.runner.benched.add(mutant);
      return mutant >= 0;
    },

    search(input) {
      const { search, strategy } = session;
      let taken = 0;
      const found = session.work(input, () => {
        if (taken < input.finds.length) search.adopt(input.finds[taken++]!);
        else strategy.step();
        session.trials.catchUp();
        return !strategy.finished;
      });
      return { ...found, taken, finished: strategy.finished ?? false };
    },

    attack(input) {
      let [taken, finished] = [0, false];
      const found = session.work(input, () => {
        if (taken < input.sequences.length) session.trials.meet(input.sequences[taken++]!);
        else finished = !session.attack.step();
        return !finished;
      });
      return { ...found, taken, finished };
    },

    runStored(input) {
      let taken = 0;
      const found = session.work(input, () => {
        session.search.attempt(input.sequences[taken++]!, 'archive');
        return taken < input.sequences.length;
      });
      return { ...found, taken };
    },

    triage(input) {
      const { search } = session;
      let taken = 0;
      const results = againstMutants(input, (mutantSearch) => {
        const next = input.sequences[taken];
        if (!next) return false;
        taken++;
        mutantSearch.seed(next.sequence, next.mutate);
        // This job has yet to learn what the code asks of its inputs.
        for (const entry of search.news.splice(0)) if (search.setup.strategy === 'auto') followHints(search, entry, 0);
        return true;
      });
      return { ...results, taken };
    },

    recall(input) {
      let taken = 0;
      const results = againstMutants(input, (mutantSearch) => {
        mutantSearch.recall(input.sequences[taken++]!);
        return taken < input.sequences.length;
      });
      return { ...results, taken };
    },

    triageAtLoad(input) {
      let taken = 0;
      const results = againstMutants(input, (mutantSearch) => {
        if (taken < input.mutants.length) mutantSearch.tryAtLoad(input.mutants[taken++]!);
        return taken < input.mutants.length;
      });
      return { ...results, taken };
    },

    seekKills(input) {
      let finished = false;
      const results = againstMutants(input, (mutantSearch) => {
        const { search, strategy } = session;
        if (search.archive.missing > 0 && search.random.chance(COVERING)) strategy.step();
        else finished = !mutantSearch.step();
        session.trials.followUp();
        return !finished;
      });
      return { ...results, finished };
    },

    buildTest: (input) => ({ minimised: buildBatch(session, input) }),

    spare: (input) => spareTests(session, input),

    recheck(input) {
      const differences: (Difference | undefined)[] = [];
      const { search, examiner } = session;
      const next = () =>
        differences.push(session.survive(() => recheck(search, examiner, input.tests[differences.length]!)));
      session.work(input, () => next() < input.tests.length);
      return { differences };
    },

    grade(input) {
      const kills = graderOf(session.search, session.examiner, session.runner, input.tests);
      const killed: boolean[] = [];
      session.work(input, () => killed.push(kills(input.goals[killed.length]!)) < input.goals.length);
      return { killed };
    },

    ...recordedTasks(() => session),

    refine: ({ finding }) => ({ refined: refine(finding, session.watch.context) }),

    isolate: ({ tests, dirty }) => isolationsOf(session.search, session.examiner, tests, dirty),

    measure({ tests }) {
      const { probes } = world;
      session.search.runner.instance.restore(true);
      return tests.map((test) => {
        session.examiner.failures(test, LONG_ALLOWANCE, true);
        return [...probes.touched.subarray(0, probes.touchedCount)];
      });
    },

    advance: (input) => trial!.advance(input),
    inventory: () => inventoryOf(session.search),
    evolution: () => trial!.evolution,
    classList: () => listClasses(session.search.catalog),

    survey() {
      const { catalog, yields } = session.search;
      const targets = catalog.pool.methods.filter(({ role }) => role === 'target');
      return {
        operations: targets.map(({ operation, file, fn, calls, obstacle }) => ({
          id: operation.id,
          file,
          fn,
          calls,
          obstacle,
        })),
        yields: Object.fromEntries(yields),
        fault: session.firstFault,
      };
    },
  };
}
