import type { Observation } from '../model/test-case.js';
import { type Claim, type Examiner, STATEMENTS } from '../observe/examiner.js';
import type { Search } from '../search/search.js';
import type { Instance } from '../world.js';

const KEPT_INSTANCES = 24;

/** A mutant, and whether it has to be on while the modules load for a test to notice it. */
export interface MutantGoal {
  readonly mutant: number;
  readonly atLoad: boolean;
  /** What showed it in the sequence that killed it: an observation, or null for how the statements ended. */
  readonly shownBy?: Observation | null;
}

/** Runs tests with a mutant switched on. */
export class MutantRunner {
  /** Mutants that were on when the watchdog stepped in. Each such run costs a second, so they get no more. */
  readonly benched = new Set<number>();
  private readonly instances = new Map<number, Instance | undefined>();

  constructor(
    private readonly search: Search,
    private readonly examiner: Examiner,
  ) {}

  /** As `Examiner.failures`. */
  failures(claim: Claim, allowance: number, { mutant, atLoad }: MutantGoal, all = false): number[] {
    const { probes } = this.search.world;
    if (this.benched.has(mutant)) return [];
    const instance = atLoad ? this.loadedWith(mutant) : this.search.runner.instance;
    if (!instance) return [STATEMENTS];
    probes.mutant = mutant;
    const failed = this.examiner.failures(claim, allowance, all, instance);
    probes.mutant = -1;
    return failed;
  }

  /** The subject as it loads with `mutant` on; undefined if it then fails to load. */
  loadedWith(mutant: number): Instance | undefined {
    const { instances, search } = this;
    if (instances.has(mutant)) return instances.get(mutant);
    const { world, loading } = search.runner;
    world.probes.reset(4 * loading.steps + 10_000);
    world.probes.mutant = mutant;
    const instance = world.load();
    world.probes.mutant = -1;
    // Loading compiles patterns and builds tables, which takes far longer than its steps say.
    search.counts.effort += 2000 + 20 * loading.steps;
    if (instances.size >= KEPT_INSTANCES) instances.delete(instances.keys().next().value!);
    instances.set(mutant, instance.failures.length > search.runner.instance.failures.length ? undefined : instance);
    return instances.get(mutant);
  }
}
