import type { Random } from './random.js';

/** Items with weights that change, picked in logarithmic time through a Fenwick tree. */
export class WeightedList<T> {
  readonly items: T[] = [];
  private readonly weights: number[] = [];
  private readonly tree: number[] = [0];
  private total = 0;

  add(item: T, weight: number): number {
    const node = this.items.push(item);
    this.weights.push(weight);
    let sum = weight;
    for (let child = 1; child < (node & -node); child <<= 1) sum += this.tree[node - child]!;
    this.tree.push(sum);
    this.total += weight;
    return node - 1;
  }

  set(index: number, weight: number): void {
    const change = weight - this.weights[index]!;
    this.weights[index] = weight;
    this.total += change;
    for (let node = index + 1; node < this.tree.length; node += node & -node) this.tree[node]! += change;
  }

  /** The index of an item. The list must not be empty. */
  pickIndex(random: Random): number {
    let rest = random.fraction() * this.total;
    let node = 0;
    for (let stride = 1 << (31 - Math.clz32(this.items.length)); stride > 0; stride >>= 1) {
      const sum = this.tree[node + stride];
      if (sum === undefined || sum > rest) continue;
      node += stride;
      rest -= sum;
    }
    return Math.min(node, this.items.length - 1);
  }

  pick(random: Random): T {
    return this.items[this.pickIndex(random)]!;
  }

  static of<T>(weighted: readonly { readonly value: T; readonly weight: number }[]): WeightedList<T> {
    const list = new WeightedList<T>();
    for (const { value, weight } of weighted) list.add(value, Math.max(weight, 1e-3));
    return list;
  }
}
