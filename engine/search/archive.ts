import type { Typed } from '../inputs/draft.js';
import type { Target } from '../model/layout.js';
import type { Random } from '../random.js';
import type { Probes } from '../world.js';

/** A sequence worth keeping. */
export interface Entry extends Typed {
  readonly cost: number;
  /** Whether it could be written as a test. The others are kept as stepping stones. */
  readonly sound: boolean;
  readonly steps: number;
}

/** What a sequence added to the archive. */
export interface Gain {
  /** Targets that no sound sequence had covered. */
  covered: number;
  /** Targets that no sequence at all had reached. */
  reached: number;
  /** Lesser news: a loop that ran further, a condition that came closer. */
  progress: number;
  /** Whether it is now the simplest for some target. */
  simplest: boolean;
}

/** Added to the cost of a sequence that cannot be a test, so that any sound one displaces it. */
const UNSOUND = 1e6;
const BUCKETS = 6;
const DRIFT = 0.02;

/** The simplest sequence for each target, and the ones that come closest to those not yet covered. */
export class Archive {
  readonly best: (Entry | undefined)[];
  /** For each condition not yet covered: a sequence with the least branch distance so far. */
  readonly closest: (Entry | undefined)[];
  /** By target and by how often it was hit, in powers of two. */
  readonly deepest = new Map<number, Entry>();
  /** The simplest sequence for each way of using an operation. */
  readonly byOperation = new Map<string, Entry>();
  /** How many sequences have hit each target. */
  readonly hits: Uint32Array;
  /** 1 for each target that loading, or a sound sequence, covers. */
  readonly covered: Uint8Array;
  /** The targets that have an entry, in the order of their first. */
  readonly reached: number[] = [];
  /** Statements, branches and functions not yet covered. */
  missing = 0;
  readonly distance: Float64Array;
  private readonly cost: Float64Array;
  private readonly depths: Uint8Array;
  private readonly opposite: Int32Array;
  private readonly gain: Gain = { covered: 0, reached: 0, progress: 0, simplest: false };

  constructor(
    readonly targets: readonly Target[],
    private readonly probes: Probes,
    private readonly random: Random,
    coveredByLoading: readonly number[],
  ) {
    const { length } = targets;
    this.best = new Array(length).fill(undefined);
    this.closest = new Array(length).fill(undefined);
    this.hits = new Uint32Array(length);
    this.covered = new Uint8Array(length);
    this.cost = new Float64Array(length).fill(Number.POSITIVE_INFINITY);
    this.distance = new Float64Array(length).fill(Number.POSITIVE_INFINITY);
    this.depths = new Uint8Array(length);
    this.opposite = Int32Array.from(targets, ({ opposite }) => opposite ?? -1);
    this.missing = targets.filter(({ kind }) => kind !== 'condition').length;
    for (const id of coveredByLoading) this.cover(id);
  }

  /** Has the probes measure how far each condition that is still open is from coming out the other way. */
  measureDistances(): void {
    this.targets.forEach(({ kind }, id) => {
      if (kind === 'condition' && !this.covered[id]) this.probes.wanted[id] = 1;
    });
  }

  /** Whether the last run hit a target that no sound sequence has. */
  hasNews(): boolean {
    const { touched, touchedCount } = this.probes;
    for (let i = 0; i < touchedCount; i++) if (!this.covered[touched[i]!]) return true;
    return false;
  }

  /** Takes in the last run. `entry` is called only if the sequence is kept. The result is reused by the next call. */
  consider(sequenceCost: number, sound: boolean, entry: () => Entry): Gain {
    const { touched, touchedCount, counts, wanted } = this.probes;
    const { gain, hits, cost: costs, opposite } = this;
    const cost = sound ? sequenceCost : sequenceCost + UNSOUND;
    gain.covered = gain.reached = gain.progress = 0;
    gain.simplest = false;
    for (let i = 0; i < touchedCount; i++) {
      const id = touched[i]!;
      hits[id]!++;
      if (cost < costs[id]!) this.keep(id, cost, entry());
      const other = opposite[id]!;
      if (other < 0) continue;
      if (sound && counts[id]! > 1) this.considerDepth(id, counts[id]!, cost, entry);
      if (wanted[other] === 1 && counts[other] === 0) this.considerDistance(other, sequenceCost, entry);
    }
    return gain;
  }

  /** Returns whether this is the operation's first or simplest normal use. */
  considerUse(id: string, cost: number, entry: () => Entry): boolean {
    if (cost >= (this.byOperation.get(id)?.cost ?? Number.POSITIVE_INFINITY)) return false;
    this.byOperation.set(id, entry());
    return true;
  }

  private keep(id: number, cost: number, entry: Entry): void {
    const { gain } = this;
    if (!this.best[id]) {
      this.reached.push(id);
      gain.reached++;
    }
    this.best[id] = entry;
    this.cost[id] = cost;
    gain.simplest = true;
    if (!entry.sound || this.covered[id]) return;
    this.cover(id);
    gain.covered++;
  }

  private cover(id: number): void {
    if (this.covered[id]) return;
    this.covered[id] = 1;
    this.probes.wanted[id] = 0;
    this.closest[id] = undefined;
    if (this.opposite[id]! < 0) this.missing--;
  }

  private considerDepth(id: number, count: number, cost: number, entry: () => Entry): void {
    const bucket = Math.min(BUCKETS - 1, count < 4 ? count - 2 : 31 - Math.clz32(count));
    const key = id * BUCKETS + bucket;
    if (this.depths[id]! & (1 << bucket)) {
      // Looking for a simpler one costs a lookup, so it is done only now and then.
      if ((this.hits[id]! & 7) !== 0 || cost >= this.deepest.get(key)!.cost) return;
    } else {
      this.depths[id]! |= 1 << bucket;
      this.gain.progress++;
    }
    this.deepest.set(key, entry());
  }

  private considerDistance(id: number, cost: number, entry: () => Entry): void {
    const distance = this.probes.distances[id]!;
    const known = this.closest[id];
    if (known && !(distance <= this.distance[id]!)) return;
    if (known && distance === this.distance[id]) {
      // Drifting across a plateau keeps the search from editing one sequence for ever.
      if (
        cost >= known.cost &&
        (cost > known.cost + 20 || cost > (this.best[this.opposite[id]!]?.cost ?? 0) + 80 || !this.random.chance(DRIFT))
      )
        return;
    } else if (distance < 0.99 * this.distance[id]!) this.gain.progress++;
    this.distance[id] = distance;
    this.closest[id] = entry();
  }
}
