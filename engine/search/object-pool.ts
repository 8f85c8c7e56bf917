import type { RuntimeType } from '../catalog/method.js';
import type { Recipe } from '../inputs/draft.js';
import { hashOf } from '../model/hash.js';
import type { Random } from '../random.js';
import { WeightedList } from '../weighted-list.js';

const CAPACITY = 192;

interface Pooled extends Recipe {
  readonly hash: number;
  /** Orienteering's weight before the first pick. */
  readonly worth: number;
  picks: number;
}

interface Bucket {
  readonly list: WeightedList<Pooled>;
  readonly hashes: Set<number>;
  /** The shortest recipe, which is never turned out. */
  simplest: Pooled;
}

/** Recipes for objects, by exact type. */
export class ObjectPool {
  /** The types that have a recipe, in the order of their first. */
  readonly stocked: RuntimeType[] = [];
  private readonly buckets = new Map<RuntimeType, Bucket>();

  constructor(
    private readonly random: Random,
    private readonly orienteering: boolean,
  ) {}

  has(type: RuntimeType): boolean {
    return this.buckets.has(type);
  }

  isFull(type: RuntimeType): boolean {
    return (this.buckets.get(type)?.list.items.length ?? 0) >= CAPACITY;
  }

  /** `cost` is in steps. */
  add(type: RuntimeType, { sequence, types, index }: Recipe, cost: number): void {
    const hash = hashOf(sequence) ^ index;
    const worth = this.orienteering ? 1 / ((cost + 1) * Math.sqrt(sequence.length)) : 1;
    const pooled: Pooled = { sequence, types, index, hash, worth, picks: 0 };
    let bucket = this.buckets.get(type);
    if (!bucket) {
      bucket = { list: new WeightedList(), hashes: new Set(), simplest: pooled };
      this.buckets.set(type, bucket);
      this.stocked.push(type);
    }
    const { list, hashes } = bucket;
    if (hashes.has(hash)) return;
    hashes.add(hash);
    if (sequence.length < bucket.simplest.sequence.length) bucket.simplest = pooled;
    if (list.items.length < CAPACITY) {
      list.add(pooled, worth);
      return;
    }
    let place = this.random.below(CAPACITY);
    if (list.items[place] === bucket.simplest) place = (place + 1) % CAPACITY;
    hashes.delete(list.items[place]!.hash);
    list.items[place] = pooled;
    list.set(place, worth);
  }

  /** With Orienteering, cheap, short and seldom picked recipes come first: 1 / (k · cost · √calls). */
  pick(type: RuntimeType): Recipe | undefined {
    const list = this.buckets.get(type)?.list;
    if (!list) return undefined;
    const place = list.pickIndex(this.random);
    const pooled = list.items[place]!;
    if (this.orienteering) list.set(place, pooled.worth / (++pooled.picks + 1));
    return pooled;
  }
}
