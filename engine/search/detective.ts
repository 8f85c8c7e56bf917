import type { Method, RuntimeType } from '../catalog/method.js';
import { Draft, type Recipe } from '../inputs/draft.js';
import { ObjectPool } from './object-pool.js';
import type { Search } from './search.js';

const DEEPEST = 5;
const TRIES = 4;
const GIVE_UP_AFTER = 12;

/** Builds an object of a type that nothing in the pool has, from the constructors and factories that lead to it. */
export class Detective {
  /** What is built on the way. Only the object that was asked for reaches the main pool. */
  private readonly secondary: ObjectPool;
  private readonly failures = new Map<string, number>();
  private readonly underWay: string[] = [];

  constructor(private readonly search: Search) {
    this.secondary = new ObjectPool(search.random, false);
  }

  build(name: string): Recipe | undefined {
    const { search, secondary, underWay } = this;
    const fitting = () => secondary.stocked.filter(({ lineage }) => lineage.includes(name));
    const nested = underWay.length > 0;
    if (!nested || fitting().length === 0 || search.random.chance(0.3))
      this.investigate(name, () => fitting().length > 0);
    const types = fitting();
    if (types.length === 0) return undefined;
    const type = search.random.pick(types);
    const recipe = secondary.pick(type)!;
    if (!nested) search.objects.add(type, recipe, recipe.sequence.length * 10);
    return recipe;
  }

  private investigate(name: string, solved: () => boolean): void {
    const { search, underWay } = this;
    const failures = this.failures.get(name) ?? 0;
    if (underWay.includes(name) || underWay.length >= DEEPEST) return;
    // A type that could not be built is tried ever more rarely, in case the search has since learnt how.
    if (failures >= GIVE_UP_AFTER && !search.random.chance(1 / failures)) return;
    const producers = this.producersOf(name);
    underWay.push(name);
    for (let tries = 0; tries < TRIES && producers.length > 0 && (tries === 0 || !solved()); tries++) {
      const draft = new Draft();
      if (search.calls.add(draft, search.random.pick(producers)))
        search.attempt(draft.statements, 'detective', this.secondary);
    }
    underWay.pop();
    if (!solved()) this.failures.set(name, failures + 1);
  }

  private producersOf(name: string): Method[] {
    const { catalog } = this.search;
    const fits = (type: RuntimeType | undefined) => type?.lineage.includes(name) ?? false;
    const callable = catalog.pool.methods.filter(({ role }) => role !== 'omitted');
    const producers = callable.filter((method) => {
      if (fits(method.receiver)) return false;
      // Nothing is known of a dependency's code, and its classes are often made by their static functions.
      const mayBeFactory = method.fn < 0 && method.operation.kind === 'call' && method.operation.owner === name;
      if (mayBeFactory && method.successes === 0 && method.calls < GIVE_UP_AFTER) return true;
      return (
        fits(method.result) || fits(catalog.declaredResultOf(method)) || catalog.declaredResultName(method) === name
      );
    });
    // With no lead, any operation that has not been tried may turn out to be the factory.
    return producers.length > 0
      ? producers
      : callable.filter(({ role, successes }) => role === 'outsider' && successes === 0);
  }
}
