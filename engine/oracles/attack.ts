import { groupBy } from '../group-by.js';
import type { Search } from '../search/search.js';
import { Sweep } from './attacks/sweep.js';
import { joined, varied } from './attacks/variations.js';
import { ALLOWANCE } from './context.js';
import type { Conjecture } from './evidence.js';
import { repeatability } from './laws/repeatability.js';
import type { Trials } from './trials.js';
import type { Watch } from './watch.js';

/** The effort after which an operation or a law has been attacked enough. Less code has fewer corners. */
const ENOUGH = { least: 60_000, perTarget: 10_000, freeTargets: 20, most: 600_000 };
const SWEEPING = 0.5;
const OVERHEAD = 120;
/** The survivors are listed anew after this many steps. */
const ROUND = 200;

/** Makes each law that has survived a target of its own. Half of the effort goes on conjecturing, and to the faults. */
export class Attack {
  private readonly served = new Map<Conjecture, number>();
  private readonly sweeps = new Map<Conjecture, Sweep>();
  private readonly spent = { laws: 0, operations: 0 };
  /** By oracle, so that one which has a law for every operation does not crowd out the others. */
  private survivors: Conjecture[][] = [];
  private steps = 0;
  private readonly enough: number;

  constructor(
    private readonly search: Search,
    private readonly watch: Watch,
    private readonly trials: Trials,
  ) {
    const beyond = Math.max(0, search.setup.targets.length - ENOUGH.freeTargets);
    this.enough = Math.min(ENOUGH.most, ENOUGH.least + ENOUGH.perTarget * beyond);
  }

  /** Makes one trial. False once more are unlikely to show anything. */
  step(): boolean {
    const { spent, served, trials } = this;
    const { counts, random } = this.search;
    const servedOf = (law: Conjecture) => served.get(law) ?? 0;
    if (this.steps++ % ROUND === 0) {
      const open = this.watch.context.evidence.survivors().filter((law) => servedOf(law) < this.enough);
      this.survivors = [...groupBy(open, ({ oracle }) => oracle).values()];
    }
    const before = counts.effort;
    const hasOperations = spent.operations < this.enough * trials.operationCount;
    if (this.survivors.length > 0 && (spent.laws < spent.operations || !hasOperations)) {
      const kind = random.pick(this.survivors);
      const few = Array.from({ length: 3 }, () => random.pick(kind));
      const law = few.reduce((least, own) => (servedOf(own) < servedOf(least) ? own : least));
      this.attack(law);
      served.set(law, servedOf(law) + counts.effort - before);
      spent.laws += counts.effort - before;
    } else if (hasOperations) {
      trials.step();
      spent.operations += counts.effort - before;
    } else return false;
    trials.followUp();
    return true;
  }

  private attack(law: Conjecture): void {
    const { oracle, examples } = law;
    const { random } = this.search;
    const { context } = this.watch;
    const start = random.pick(examples);
    const aim = { prototypes: 0.02, outputs: this.trials.outputsOf(start) };
    if (!this.sweeps.has(law)) this.sweeps.set(law, new Sweep(this.search));
    const sequence = random.chance(SWEEPING) ? this.sweeps.get(law)!.next(() => start) : varied(start, aim, context);
    const disturbs = oracle === repeatability && sequence.length < 3 && random.chance(0.5);
    const execution = this.trials.runIfLegitimate(disturbs ? joined(sequence, start) : sequence, ALLOWANCE);
    if (execution) this.watch.consult(oracle, execution, true);
    this.search.counts.effort += OVERHEAD;
  }
}
