import type { Worker } from './worker-pool.js';

/** What each job has yet to be told. A job that has been set up again is told `everything` anew. */
export class Mailboxes<T> {
  private readonly boxes = new Map<Worker, { lives: number; items: T[] }>();

  constructor(private readonly everything: () => T[]) {}

  /** The job's own list: take from it what the job has been told. */
  of(worker: Worker): T[] {
    let box = this.boxes.get(worker);
    if (box?.lives !== worker.lives) {
      box = { lives: worker.lives, items: this.everything() };
      this.boxes.set(worker, box);
    }
    return box.items;
  }

  /** Posts to every job but `from`. */
  post(items: readonly T[], from?: Worker): void {
    for (const [worker, box] of this.boxes) if (worker !== from) box.items.push(...items);
  }
}
