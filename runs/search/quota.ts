/** `most`, but less for so few `things` to gain that a search soon has them all. */
export const patienceFor = (things: number, most: number): number =>
  most * Math.min(1, Math.max(0.03, (things / 100) ** 2));

/** Hands out a number of sequences to jobs, and tells when a phase has gone for too long without a gain. */
export class Quota {
  used = 0;
  private promised = 0;
  private lastGain = 0;

  /** The phase is stale after `patience` sequences with no gain, or twice as many as its last gain took. */
  constructor(
    private readonly total: number,
    private readonly jobs: number,
    private readonly patience: number,
  ) {}

  /** How many a job may run in its next batch. Zero when none are left. */
  take(): number {
    const left = this.total - this.used - this.promised;
    const share = Number.isFinite(left) ? Math.min(left, Math.ceil(this.total / this.jobs), 20_000) : 1e9;
    if (Number.isFinite(left)) this.promised += share;
    return share;
  }

  /** Settles what `take` gave. */
  settle(taken: number, used: number, gained: boolean): void {
    if (Number.isFinite(this.total)) this.promised -= taken;
    this.used += used;
    if (gained) this.lastGain = this.used;
  }

  get isSpent(): boolean {
    return this.used >= this.total;
  }

  get isStale(): boolean {
    return this.used - this.lastGain > Math.max(this.patience, 2 * this.lastGain);
  }
}
