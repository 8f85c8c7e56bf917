import type { Sequence } from '../../engine/model/sequence.js';
import type { Corpus } from '../search/corpus.js';
import type { Schedule } from '../search/schedule.js';
import type { Worker, WorkerPool } from '../search/worker-pool.js';

/** Shares of the time: after the search, after the mutants, and of what an early end of both leaves unused. */
const SHARES = { first: 0.06, last: 0.01, spare: 0.25 };
/** What the attack gets for each sequence of a counted run. */
const EFFORT_PER_SEQUENCE = 60;
const PER_BATCH = 200;

/** Has every archived sequence meet every law, and then attacks the laws that survive. */
export class LawAttack {
  private readonly met = new Set<Sequence>();

  /** `workers` are of the coverage build, which is the faster, and where findings are judged in the end. */
  constructor(
    private readonly workers: WorkerPool,
    private readonly corpus: Corpus,
    private readonly schedule: Schedule,
  ) {}

  /** Takes its share before the mutants can use up the time. */
  async afterSearch(): Promise<void> {
    const { counted, workMs } = this.schedule;
    if (!counted) await this.run(SHARES.first * workMs);
  }

  /** Takes what is left before the share `until` of the time. */
  atLast(until: number): Promise<void> {
    const { schedule, corpus } = this;
    const { counted, workMs, maxSequences } = schedule;
    const isByCount = counted || maxSequences !== undefined;
    const effort = isByCount ? EFFORT_PER_SEQUENCE * corpus.counts.sequences : undefined;
    if (counted) return this.run(Number.POSITIVE_INFINITY, effort);
    const spare = Math.min(SHARES.spare * workMs, schedule.at(until) - performance.now());
    return this.run(Math.max(SHARES.last * workMs, spare), effort);
  }

  private async run(ms: number, effort = Number.POSITIVE_INFINITY): Promise<void> {
    const { workers, corpus, schedule, met } = this;
    const end = performance.now() + ms;
    const queue = [...corpus.essentials(), ...corpus.others()].filter((sequence) => !met.has(sequence));
    const finished = new Set<Worker>();
    let left = effort;
    await workers.work((worker) => {
      if (schedule.isPast(1) || performance.now() >= end || left <= 0 || finished.has(worker)) return undefined;
      const sequences = queue.splice(0, PER_BATCH);
      return worker.batch('attack', { sequences }).then((found) => () => {
        const taken = found?.taken ?? sequences.length;
        for (const sequence of sequences.slice(0, taken)) met.add(sequence);
        queue.unshift(...sequences.slice(taken));
        if (found) corpus.add(found);
        if (found?.finished) finished.add(worker);
        left -= found?.effort ?? 0;
      });
    });
  }
}
