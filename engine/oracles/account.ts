/** How fast a head start is paid out, as a share of the effort. */
const EARLY_SHARE = 0.1;

export interface Terms {
  /** Of the search's effort. */
  readonly share: number;
  /** Effort beyond that share, since the search of a small package is soon over. */
  readonly headStart: number;
  /** What a piece of work costs beyond its steps. */
  readonly overhead: number;
}

/** The effort that one kind of the oracles' work may take. Each has its own, so that none can starve another. */
export class Account {
  private spent = 0;

  constructor(
    private readonly counts: { effort: number },
    private readonly terms: Terms,
  ) {}

  get isOwed(): boolean {
    const { effort } = this.counts;
    return this.spent < this.terms.share * effort + Math.min(EARLY_SHARE * effort, this.terms.headStart);
  }

  /** Does `work`, and returns what it cost. */
  charge(work: () => void): number {
    const before = this.counts.effort;
    work();
    this.counts.effort += this.terms.overhead;
    const cost = this.counts.effort - before;
    this.spent += cost;
    return cost;
  }

  /** Does as much of the waiting work as it is owed. */
  drain(queue: (() => void)[]): void {
    while (queue.length > 0 && this.isOwed) this.charge(queue.shift()!);
  }
}
