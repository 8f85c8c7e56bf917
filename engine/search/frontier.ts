import { WeightedList } from '../weighted-list.js';
import type { Entry } from './archive.js';
import type { Search } from './search.js';

/** Picks archived sequences to edit: those at the edge of what is covered, and those that reach what few others do. */
export class Frontier {
  private open = new WeightedList<number>();
  private deep: Entry[] = [];
  private readonly tries: Uint32Array;
  private untilRefresh = 0;
  private coveredAtRefresh = -1;

  constructor(private readonly search: Search) {
    this.tries = new Uint32Array(search.archive.targets.length);
  }

  /** A sequence that gets as far as a condition which has only come out one way. */
  pickClose(): Entry | undefined {
    this.keepFresh();
    const { archive, random } = this.search;
    if (this.open.items.length === 0) return this.pickRare();
    const id = this.open.pick(random);
    this.tries[id]!++;
    const simplest = archive.best[id] ?? archive.best[archive.targets[id]!.opposite ?? archive.targets[id]!.parent];
    return (random.chance(0.7) ? archive.closest[id] : undefined) ?? simplest ?? this.pickRare();
  }

  /** The simplest sequence for a target, the more likely the fewer others have reached it. */
  pickRare(): Entry | undefined {
    const { archive, random } = this.search;
    const { reached, hits } = archive;
    if (reached.length === 0) return undefined;
    let id = random.pick(reached);
    for (let rivals = random.below(8); rivals > 0; rivals--) {
      const rival = random.pick(reached);
      if (hits[rival]! < hits[id]!) id = rival;
    }
    return archive.best[id];
  }

  pickAny(): Entry | undefined {
    const { random } = this.search;
    const roll = random.below(10);
    if (roll < 4) return this.pickClose();
    if (roll < 8 || this.deep.length === 0) return this.pickRare();
    const [one, other] = [random.pick(this.deep), random.pick(this.deep)];
    return one.steps + one.cost < other.steps + other.cost ? one : other;
  }

  private keepFresh(): void {
    const { archive, counts } = this.search;
    const stale = counts.covered !== this.coveredAtRefresh;
    this.untilRefresh -= stale ? 20 : 1;
    if (this.untilRefresh > 0) return;
    this.untilRefresh = 1000 + archive.targets.length / 2;
    this.coveredAtRefresh = counts.covered;
    this.deep = [...archive.deepest.values()];
    this.open = new WeightedList();
    archive.targets.forEach(({ kind, opposite, parent }, id) => {
      if (archive.covered[id] || (kind !== 'condition' && kind !== 'branch')) return;
      const neighbour = archive.best[id] ?? archive.best[opposite ?? parent];
      if (neighbour)
        this.open.add(id, (kind === 'branch' ? 0.5 : 1) / Math.sqrt((50 + this.tries[id]!) * (40 + neighbour.steps)));
    });
  }
}
