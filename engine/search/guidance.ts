import type { Method } from '../catalog/method.js';
import { WeightedList } from '../weighted-list.js';
import type { Search } from './search.js';
import { isOn } from './setup.js';

const ALPHA = 0.9;
const P = 0.99;
const FLOOR = 0.01;
/** The weight of an operation that has had no call. No other comes near it. */
const UNTRIED = 3;
const ROUNDS = 12;
/** After this many calls with no success, an operation's uncovered branches draw ever less effort. */
const HOPELESS = 100;

/** Picks the next operation to call: with coverage guidance, those with the most left to cover come first. */
export class Guidance {
  /** About how many operations could be called, but have not been picked yet. */
  untried = 1;
  private list = new WeightedList<Method>();
  private initial: number[] = [];
  private picks: number[] = [];
  private untilRefresh = 0;
  private known = 0;
  /** How many more times each operation that has yet to succeed gets a turn of its own. */
  private rounds: number;
  private readonly guided: boolean;
  private readonly reach: number[][] = [];

  constructor(private readonly search: Search) {
    this.guided = isOn(search.setup, 'coverage-guidance');
    this.rounds = search.setup.strategy === 'auto' ? ROUNDS : 0;
  }

  /** Whether some operation has yet to have its very first turn. */
  get isOpening(): boolean {
    return this.guided && this.rounds === ROUNDS && this.untried > 0;
  }

  /** Undefined if there is nothing to call. */
  pick(): Method | undefined {
    if (--this.untilRefresh < 0 || this.known !== this.search.catalog.pool.methods.length) this.refresh();
    const { list } = this;
    if (list.items.length === 0) return undefined;
    const index = list.pickIndex(this.search.random);
    if (this.guided) {
      const k = ++this.picks[index]!;
      if (k === 1 && this.initial[index] === UNTRIED && --this.untried === 0 && this.rounds-- > 0)
        this.untilRefresh = 0;
      const decay = Math.max(((-3 / Math.log(1 - P)) * P ** k) / k, 1 / Math.log(list.items.length + 3));
      list.set(index, this.initial[index]! * decay);
    }
    return list.items[index];
  }

  private refresh(): void {
    const { catalog, runner } = this.search;
    const { methods } = catalog.pool;
    const callable = methods.filter(
      ({ role, operation }) => (role === 'target' || role === 'aid') && !runner.hazards.isBanned(operation.id),
    );
    const uncovered = this.guided ? this.uncoveredShares() : undefined;
    const most = callable.reduce((greatest, { successes }) => Math.max(greatest, successes), 1);
    this.initial = callable.map((method) => {
      const weight = uncovered ? ALPHA * uncovered(method) + (1 - ALPHA) * (1 - method.successes / most) + FLOOR : 1;
      const isUntried = method.calls === 0 || (method.successes === 0 && !method.foreign && this.rounds > 0);
      if (this.guided && isUntried && (!method.receiver || this.search.objects.has(method.receiver))) return UNTRIED;
      if (this.search.setup.strategy === 'auto' && method.successes === 0 && method.calls > HOPELESS)
        return (weight * HOPELESS) / method.calls;
      return method.role === 'aid' || method.oddness > 0 ? weight / 3 : weight;
    });
    this.list = WeightedList.of(callable.map((value, i) => ({ value, weight: this.initial[i]! })));
    this.untried = this.initial.filter((weight) => weight === UNTRIED).length;
    this.picks = callable.map(() => 0);
    this.known = methods.length;
    this.untilRefresh = 500 + 4 * callable.length;
  }

  /** The share of missed branches in a method and in what it calls, since many methods only pass their work on. */
  private uncoveredShares(): (method: Method) => number {
    const { archive, catalog } = this.search;
    // A class without a constructor has the id after the last target's.
    const ids = archive.targets.length + 1;
    const [total, missed] = [new Uint32Array(ids), new Uint32Array(ids)];
    archive.targets.forEach(({ kind, within }, id) => {
      const fn = kind === 'function' ? id : kind === 'branch' ? within : -1;
      if (fn < 0) return;
      total[fn]!++;
      if (!archive.covered[id]) missed[fn]!++;
    });
    return (method) => {
      if (method.fn < 0) return method.role === 'target' && !(method.foreign && method.calls > 10) ? 0.3 : 0;
      this.reach[method.index] ??= catalog.pool.knowledge.reachOf(method.fn);
      let [all, open] = [0, 0];
      for (const fn of this.reach[method.index]!) {
        all += total[fn]!;
        open += missed[fn]!;
      }
      return Math.max(open / Math.max(1, all), missed[method.fn]! / Math.max(1, total[method.fn]!));
    };
  }
}
