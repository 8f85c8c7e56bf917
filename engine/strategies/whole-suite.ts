import type { Search } from '../search/search.js';
import { Fitness } from './genetic/fitness.js';
import { CROSSOVER_RATE, mutate, randomTest } from './genetic/operators.js';
import { type Test, tracer } from './genetic/trace.js';
import type { Strategy } from './strategy.js';

const POPULATION = 80;
const ELITE = 1;
const MOST_FIRST_TESTS = 10;
const MOST_TESTS = 100;
/** The chance of one more new test, after each that was added. */
const TEST_INSERTION = 0.1;
/** How many times the best suite is likelier to be a parent than the median one. */
const RANK_BIAS = 1.7;

interface Suite {
  readonly tests: readonly Test[];
  readonly fitness: number;
  /** In statements. */
  readonly length: number;
}

export interface WholeSuiteOptions {
  readonly crossover: boolean;
  /** Told the best fitness of each generation, the first included. */
  readonly onGeneration?: (best: number) => void;
  /** Told the fitness of each child, and of the parent that it took its first tests from. */
  readonly onChild?: (parent: number, child: number) => void;
}

/** The genetic algorithm whose individuals are whole suites, and whose one fitness sums up all the targets. */
export class WholeSuite implements Strategy {
  finished = false;
  private readonly fitness: Fitness;
  private readonly trace: ReturnType<typeof tracer>;
  /** The fittest first. */
  private population: Suite[] = [];
  private readonly offspring: Suite[] = [];
  private coveredAtMeasuring = 0;

  constructor(
    private readonly search: Search,
    private readonly options: WholeSuiteOptions,
  ) {
    this.fitness = new Fitness(search.archive.targets, search.runner.loading.covered);
    this.trace = tracer(search, 'whole suite');
  }

  step(): void {
    const { search, offspring } = this;
    if (this.population.length > 0) this.breed();
    else {
      const length = search.random.between(1, MOST_FIRST_TESTS);
      offspring.push(this.suiteOf(Array.from({ length }, () => this.run(randomTest(search)) ?? []).flat()));
    }
    if (offspring.length < POPULATION) return;
    // Only the elite outlive their generation. The young come first, so that they win ties.
    this.population = [...offspring.splice(0), ...this.population.slice(0, ELITE)]
      .sort((a, b) => a.fitness - b.fitness || a.length - b.length)
      .slice(0, POPULATION);
    const best = this.population[0]!.fitness;
    this.options.onGeneration?.(best);
    this.finished = best === 0;
  }

  private breed(): void {
    const { random } = this.search;
    const parents = [this.pickByRank(), this.pickByRank()];
    const share = this.options.crossover && random.chance(CROSSOVER_RATE) ? random.fraction() : 1;
    const cut = ({ tests }: Suite) => Math.ceil(share * tests.length);
    parents.forEach((parent, i) => {
      const mate = parents[1 - i]!;
      const child = this.suiteOf(this.mutated([...parent.tests.slice(0, cut(parent)), ...mate.tests.slice(cut(mate))]));
      this.options.onChild?.(parent.fitness, child.fitness);
      this.offspring.push(child);
    });
  }

  /** Whitley's linear ranking. */
  private pickByRank(): Suite {
    const root = Math.sqrt(RANK_BIAS ** 2 - 4 * (RANK_BIAS - 1) * this.search.random.fraction());
    return this.population[Math.floor((POPULATION * (RANK_BIAS - root)) / (2 * (RANK_BIAS - 1)))]!;
  }

  /** Changes one test on average, and now and then adds new ones. */
  private mutated(tests: readonly Test[]): Test[] {
    const { search } = this;
    const { random } = search;
    const changed: (Test | undefined)[] = tests.map((test) =>
      random.chance(1 / tests.length) ? this.run(mutate(search, test.entry)) : test,
    );
    let chance = tests.length === 0 ? 1 : TEST_INSERTION;
    for (; changed.length < MOST_TESTS && random.chance(chance); chance *= TEST_INSERTION) {
      changed.push(this.run(randomTest(search)));
    }
    return changed.filter((test) => test !== undefined);
  }

  private run(test: Parameters<WholeSuite['trace']>[0]): Test | undefined {
    const { archive, counts, world } = this.search;
    // The archive stops measuring a condition once any test covers it, but each suite has to get there by itself.
    if (counts.covered !== this.coveredAtMeasuring) {
      this.coveredAtMeasuring = counts.covered;
      archive.targets.forEach(({ kind }, id) => {
        if (kind === 'condition') world.probes.wanted[id] = 1;
      });
    }
    return this.trace(test);
  }

  private suiteOf(tests: readonly Test[]): Suite {
    const length = tests.reduce((sum, { entry }) => sum + entry.sequence.length, 0);
    return { tests, fitness: this.fitness.ofSuite(tests), length };
  }
}
