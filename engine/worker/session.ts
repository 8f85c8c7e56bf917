import { isRevoked } from '../execute/exports.js';
import { TestBuilder } from '../minimise/test-builder.js';
import { focusOf } from '../model/reindex.js';
import { ANSWERS, useOf } from '../model/use.js';
import { MutantRunner } from '../mutation/mutant-runner.js';
import { MutantSearch } from '../mutation/mutant-search.js';
import { Examiner } from '../observe/examiner.js';
import { Attack } from '../oracles/attack.js';
import { Trials } from '../oracles/trials.js';
import { Watch } from '../oracles/watch.js';
import type { Entry } from '../search/archive.js';
import { Search } from '../search/search.js';
import type { Setup } from '../search/setup.js';
import { STRATEGY_FACTORIES, type StrategyName } from '../strategies/strategies.js';
import type { Strategy } from '../strategies/strategy.js';
import type { World } from '../world.js';
import type { Batch, Find, Findings } from './tasks.js';

/** A step that runs nothing still costs something, so that every batch ends. */
const IDLE_EFFORT = 5;
const FAULTS = { always: 100, share: 0.05 };

/** All that a job keeps between tasks. */
export class Session {
  readonly search: Search;
  readonly examiner: Examiner;
  readonly runner: MutantRunner;
  readonly testBuilder: TestBuilder;
  readonly mutantSearch: MutantSearch | undefined;
  readonly watch: Watch;
  readonly trials: Trials;
  readonly attack: Attack;
  /** The stack of the first fault of ours that was survived. */
  firstFault: string | undefined;
  private faults = 0;
  private chosen: Strategy | undefined;

  constructor(world: World, setup: Setup, enclosingStatements: readonly number[] | undefined) {
    this.search = new Search(world, setup);
    this.watch = new Watch(this.search);
    this.trials = new Trials(this.search, this.watch);
    this.attack = new Attack(this.search, this.watch, this.trials);
    this.examiner = new Examiner(this.search.runner, this.search.catalog);
    this.runner = new MutantRunner(this.search, this.examiner);
    this.testBuilder = new TestBuilder(this.search, this.examiner, this.runner);
    this.mutantSearch =
      enclosingStatements && new MutantSearch(this.search, this.examiner, this.runner, enclosingStatements);
  }

  get strategy(): Strategy {
    this.chosen ??= STRATEGY_FACTORIES[this.search.setup.strategy as StrategyName](this.search);
    return this.chosen;
  }

  /** Calls `step` until it returns false or the batch is spent. */
  spend({ effort, mostSequences = Number.POSITIVE_INFINITY }: Batch, step: () => boolean): void {
    const { counts, world } = this.search;
    const enough = counts.effort + effort;
    // The watchdog may have cut the last task short in the middle of a run.
    world.probes.mutant = -1;
    world.probes.hints = undefined;
    this.search.limit = counts.sequences + mostSequences;
    while (counts.effort < enough && counts.sequences < this.search.limit && (this.survive(step) ?? true))
      counts.effort += IDLE_EFFORT;
    this.search.limit = Number.POSITIVE_INFINITY;
  }

  /**
   * Undefined if a look at one of the subject's values threw, as a getter, a trap or a revoked proxy may. Any other error
   * is a fault of ours, most likely on a value that we did not foresee. A few of those cost their step, not the run.
   */
  survive<T>(work: () => T): T | undefined {
    const { world, counts } = this.search;
    const { probes } = world;
    try {
      return work();
    } catch (error) {
      if (!probes.exhausted && !probes.isDeliberate(error) && !isRevoked(error, true)) {
        if (world.isDamaged() || ++this.faults > FAULTS.always + FAULTS.share * counts.sequences) throw error;
        this.firstFault ??= String((error as Error).stack ?? error);
      }
      probes.mutant = -1;
      probes.hints = undefined;
      return undefined;
    }
  }

  /** Spends a batch, tidies up, and hands over what was found. */
  work(batch: Batch, step: () => boolean): Findings {
    const { counts, world, runner } = this.search;
    const before = { ...counts };
    this.spend(batch, step);
    runner.instance.restore(true);
    this.watch.trace(world.repair());
    return {
      findings: this.watch.take(),
      finds: this.takeFinds(),
      sequences: counts.sequences - before.sequences,
      calls: counts.calls - before.calls,
      effort: counts.effort - before.effort,
    };
  }

  private takeFinds(): Find[] {
    const { finds, archive } = this.search;
    if (finds.size === 0) return [];
    const targets = new Map<Entry, number[]>([...finds.keys()].map((entry) => [entry, []]));
    for (const id of archive.reached) targets.get(archive.best[id]!)?.push(id);
    const taken = [...finds].flatMap(([entry, lasting]): Find[] => {
      const { sequence, cost } = entry;
      const { id } = sequence[focusOf(sequence)]!.operation;
      const use = ANSWERS.map((answer) => useOf(sequence, answer)).find(
        (one) => archive.byOperation.get(one) === entry,
      );
      const operation = this.search.catalog.pool.get(id)?.role === 'target' ? use : undefined;
      const own = targets.get(entry)!;
      return own.length > 0 || operation || lasting ? [{ sequence, cost, targets: own, operation }] : [];
    });
    finds.clear();
    return taken;
  }
}
