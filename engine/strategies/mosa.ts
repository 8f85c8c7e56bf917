import type { Typed } from '../inputs/draft.js';
import type { Search } from '../search/search.js';
import { Fitness } from './genetic/fitness.js';
import { CROSSOVER_RATE, crossover, mutate, randomTest } from './genetic/operators.js';
import { fittest } from './genetic/preference-sorting.js';
import { type Test, tracer } from './genetic/trace.js';
import type { Strategy } from './strategy.js';

const POPULATION = 50;
/** The share of offspring that are new random tests. Nothing else leads to a function that no test calls. */
const FRESH = 0.1;
/** Generations with no objective improved. */
const PATIENCE = 100;

interface Individual {
  readonly test: Test;
  readonly length: number;
  scores: readonly number[];
}

/** Many-objective search: each uncovered target is an objective, from when the one that controls it is covered. */
export class Mosa implements Strategy {
  finished = false;
  private readonly fitness: Fitness;
  private readonly run: ReturnType<typeof tracer>;
  /** The fittest first. */
  private population: Individual[] = [];
  private offspring: Test[] = [];
  private objectives: number[] = [];
  private coveredAtActivation = -1;
  /** By target: the best score so far. */
  private readonly records: Float64Array;
  private stagnant = 0;

  constructor(private readonly search: Search) {
    const { targets } = search.archive;
    this.fitness = new Fitness(targets, search.runner.loading.covered);
    this.run = tracer(search, 'mosa');
    this.records = new Float64Array(targets.length).fill(Number.POSITIVE_INFINITY);
  }

  step(): void {
    for (const child of this.breed()) {
      const test = this.run(child);
      if (test) this.offspring.push(test);
    }
    if (this.offspring.length >= POPULATION) this.select();
  }

  private breed(): (Typed | undefined)[] {
    const { search, population } = this;
    const { random } = search;
    if (population.length === 0 || random.chance(FRESH)) return [randomTest(search), randomTest(search)];
    const tournament = () =>
      population[Math.min(random.below(population.length), random.below(population.length))]!.test.entry;
    const [one, other] = [tournament(), tournament()];
    const share = random.fraction();
    const children = random.chance(CROSSOVER_RATE)
      ? [crossover(search, one, other, share), crossover(search, other, one, share)]
      : [one, other];
    return children.map((child) => mutate(search, child));
  }

  private select(): void {
    const { fitness, population, records } = this;
    const hasGained = this.activate();
    const { objectives } = this;
    if (hasGained) for (const parent of population) parent.scores = fitness.ofTest(parent.test, objectives);
    const young = this.offspring.splice(0).map((test) => ({
      test,
      length: test.entry.sequence.length,
      scores: fitness.ofTest(test, objectives),
    }));
    // The young come first, so that they win ties and the population drifts across a plateau.
    this.population = fittest([...young, ...population], POPULATION);

    this.stagnant = hasGained ? 0 : this.stagnant + 1;
    for (const { scores } of young) {
      objectives.forEach((id, i) => {
        if (scores[i]! >= records[id]!) return;
        records[id] = scores[i]!;
        this.stagnant = 0;
      });
    }
    this.finished = objectives.length === 0 || this.stagnant >= PATIENCE;
  }

  /** Brings the objectives up to date with the archive, and says whether that has covered more. */
  private activate(): boolean {
    const { archive, counts } = this.search;
    if (counts.covered === this.coveredAtActivation) return false;
    this.coveredAtActivation = counts.covered;
    const { targets, covered } = archive;
    this.objectives = [];
    targets.forEach(({ kind, parent }, id) => {
      if (kind !== 'statement' && !covered[id] && (parent < 0 || covered[parent])) this.objectives.push(id);
    });
    return true;
  }
}
