import { createHash } from 'node:crypto';
import type { Corpus } from '../../search/corpus.js';
import type { Schedule } from '../../search/schedule.js';
import type { Slice } from './slice.js';

const SLICE = { ms: 60_000, sequences: 500_000 };
const SHORTEST_SLICE_MS = 400;
/** The share of the search that goes first to what has changed, within a limit. */
const FOCUS = { share: 0.35, mostMs: 600_000 };
/** The share of the time that is kept for making tests of what was found, within a limit. */
const MINIMISING = { share: 0.2, mostMs: 60_000 };

/** Cuts a run's budget into slices, each with a seed of its own. */
export class Planner {
  private readonly end: number;
  private readonly focusEnd: number;
  private planned = 0;

  /** `origin` tells this run's seeds from those of every other night and shard. */
  constructor(
    private readonly schedule: Schedule,
    private readonly corpus: Corpus,
    private readonly origin: readonly unknown[],
    private readonly focus: readonly string[],
  ) {
    const now = performance.now();
    this.end = schedule.at(1) - Math.min(MINIMISING.mostMs, MINIMISING.share * schedule.workMs);
    const focusMs = schedule.counted ? this.end : Math.min(FOCUS.mostMs, FOCUS.share * (this.end - now));
    this.focusEnd = now + focusMs;
  }

  /** For how long the search goes on. */
  get msLeft(): number {
    const isOver = this.schedule.isInterrupted || this.sequencesLeft(1) <= 0;
    return isOver ? 0 : Math.max(0, this.end - performance.now());
  }

  /**
   * Undefined if there is nothing left to hand out. No slice takes more than `share` of the whole, nor any of the
   * sequences that are `promised` by slices under way.
   */
  next(share = 1, promised = 0): Slice | undefined {
    const { schedule, msLeft } = this;
    // Even when the stored sequences have eaten the budget, a short search is better than none.
    if (schedule.isInterrupted || (this.planned > 0 && msLeft < SHORTEST_SLICE_MS)) return undefined;
    const left = (part: number) => this.sequencesLeft(part) - promised;
    if (left(1) <= 0) return undefined;
    const focusMs = this.focusEnd - performance.now();
    const isFocused = this.focus.length > 0 && focusMs >= SHORTEST_SLICE_MS && left(FOCUS.share) > 0;
    const ms = Math.min(isFocused ? focusMs : msLeft, share * schedule.workMs, schedule.counted ? msLeft : SLICE.ms);
    const most = schedule.counted ? SLICE.sequences : Number.POSITIVE_INFINITY;
    const hash = createHash('sha256').update(JSON.stringify([...this.origin, this.planned++]));
    return {
      seed: hash.digest().readUInt32BE(),
      ms: Math.max(SHORTEST_SLICE_MS, ms),
      sequences: Math.min(most, left(isFocused ? FOCUS.share : 1), Math.ceil(share * this.sequences)),
      only: isFocused ? this.focus : undefined,
    };
  }

  private get sequences(): number {
    return this.schedule.maxSequences ?? Number.POSITIVE_INFINITY;
  }

  private sequencesLeft(share: number): number {
    return Math.ceil(share * this.sequences) - this.corpus.counts.sequences;
  }
}
