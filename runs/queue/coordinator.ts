import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import type { Planner } from '../pipeline/slices/planner.js';
import type { Slice } from '../pipeline/slices/slice.js';
import type { Controls } from '../progress.js';
import { sum } from '../score/formulas.js';
import type { Corpus } from '../search/corpus.js';
import type { Started } from '../search/started.js';
import { counted } from '../words.js';
import { briefingOf, takeIn } from './exchange.js';
import { atMost, type Link } from './link.js';
import { pack, schemasFor, unpack } from './messages.js';
import { KEYS, PREFIX, queueName, type Versions, versionsOf } from './names.js';

const TICK_MS = 250;
const TICKS_PER_AUDIT = 8;
const NOTICE_LIFE_MS = 60_000;
/** For how long the workers may take to hand in what they have, once the search is over. */
const GRACE_MS = 3000;
const SILENCE_MS = 30_000;
/** Even a short run should hear from each worker several times. */
const LARGEST_SHARE = 0.2;
const MOST_POSTINGS = 5;
const JOB_OPTIONS = {
  attempts: 3,
  backoff: { type: 'fixed', delay: 1000 },
  removeOnComplete: true,
  removeOnFail: true,
};

export interface Assignment {
  readonly link: Link;
  readonly started: Started;
  readonly corpus: Corpus;
  readonly planner: Planner;
  readonly controls: Controls;
}

/** Feeds workers in the background. `over` settles when the budget is spent. */
export function coordinate(assignment: Assignment): { over: Promise<void>; finish(): Promise<void> } {
  const { planner, controls } = assignment;
  const coordinator = new Coordinator(assignment);
  const feeding = coordinator.feed();
  // This does not wait on Redis, which may be away for good.
  const over = (async () => {
    while (planner.msLeft > 0 && !controls.signal?.aborted && !coordinator.isOver) await sleep(50);
  })();
  return {
    over,
    async finish() {
      coordinator.isOver = true;
      await atMost(GRACE_MS, feeding);
      await coordinator.close();
    },
  };
}

/**
 * Redis is only the post. What is owed is known here alone: a slice stays open until its first result is merged, and
 * is posted again if Redis has lost it.
 */
class Coordinator {
  isOver = false;
  private isClosed = false;
  private readonly run = randomUUID();
  private readonly open = new Map<string, { readonly slice: Slice; postings: number }>();
  private readonly queue: Queue<string>;
  private readonly versions: Versions;
  private readonly schemas: ReturnType<typeof schemasFor>;
  private readonly told = new Set<string>();
  private readonly tally = { issued: 0, merged: 0 };

  constructor(private readonly assignment: Assignment) {
    const { link, started } = assignment;
    this.versions = versionsOf(started.prepared);
    this.schemas = schemasFor(started.prepared.subject);
    this.queue = new Queue(queueName(this.versions), { connection: link.redis, prefix: PREFIX });
    // The link tells of a break, and a command that fails is reported where it is made.
    this.queue.on('error', () => {});
  }

  /** Ends once the search is over and no worker is still at a slice. */
  async feed(): Promise<void> {
    const { link } = this.assignment;
    const began = performance.now();
    for (let tick = 0; !this.isClosed; tick++) {
      try {
        const { isOver } = this;
        await this.announce(isOver);
        // A worker hands in before its job is removed, so whatever is missing now has its result among those read next.
        const missing = isOver || tick % TICKS_PER_AUDIT === 0 ? await this.audit(isOver) : [];
        await this.collect();
        for (const id of missing) await (isOver ? this.open.delete(id) : this.post(id));
        if (isOver && this.open.size === 0) return;
        if (!isOver) await this.topUp(performance.now() - began > SILENCE_MS);
      } catch (error) {
        if (!this.isClosed) this.tellOnce(`The queue at ${link.address} failed: ${link.describe(error)}`);
      }
      await sleep(this.isOver ? TICK_MS / 5 : TICK_MS);
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    const removals = [...this.open.keys()].map((id) => this.queue.remove(id));
    await atMost(
      500,
      Promise.allSettled(removals).then(() => this.queue.close()),
    );
    this.tellOnce(`Merged ${counted(this.tally.merged, 'slice')} from workers.`);
  }

  private async announce(isOver: boolean): Promise<void> {
    const { link, started } = this.assignment;
    const notice = pack({ run: this.run, ...this.versions, isOver });
    const keys = [KEYS.notice(this.run), KEYS.latest(started.prepared.project.name)];
    await Promise.all(keys.map((key) => link.redis.set(key, notice, 'PX', NOTICE_LIFE_MS)));
  }

  /** The open slices that are not in the queue. With `withdraw`, those that no worker has begun are taken out first. */
  private async audit(withdraw: boolean): Promise<string[]> {
    const ids = [...this.open.keys()];
    if (withdraw) await Promise.all(ids.map((id) => this.queue.remove(id)));
    const states = await Promise.all(ids.map((id) => this.queue.getJobState(id)));
    return ids.filter((_, index) => states[index] === 'unknown');
  }

  private async collect(): Promise<void> {
    const { link, started, corpus, controls } = this.assignment;
    // A result is removed only after it has been read, as the answer to a pop could be lost with the connection.
    for (const packed of await link.redis.lrange(KEYS.results(this.run), 0, -1)) {
      if (this.isClosed) return;
      const result = unpack(this.schemas.result, packed);
      if (!result) this.tellOnce('A message in the queue is not a valid result, and is ignored.');
      else if (this.open.delete(result.id)) {
        takeIn(started, corpus, result);
        this.tally.merged++;
        const { sequences, branches: covered } = corpus.counts;
        const branches = { covered, total: corpus.branchTotal };
        controls.onProgress?.({ kind: 'progress', phase: 'searching', fraction: 0, sequences, branches });
        // It may have been posted again in the meantime.
        await this.queue.remove(result.id);
      }
      await link.redis.lpop(KEYS.results(this.run));
    }
  }

  /** Keeps a few slices waiting, so that no worker idles and none starts from a corpus that is long out of date. */
  private async topUp(expectsWorkers: boolean): Promise<void> {
    const { waiting = 0, active = 0 } = await this.queue.getJobCounts('waiting', 'active');
    if (expectsWorkers && active + this.tally.merged === 0)
      this.tellOnce('No worker has taken a slice yet. Workers need the same source, target and release of fossick.');
    for (let wanted = 1 + Math.ceil(active / 10) - waiting; wanted > 0 && !this.isOver; wanted--) {
      const counts = [...this.open.values()].map(({ slice }) => slice.sequences).filter(Number.isFinite);
      const slice = this.assignment.planner.next(LARGEST_SHARE, sum(counts));
      if (!slice) return;
      const id = `${this.run}-${this.tally.issued++}`;
      this.open.set(id, { slice, postings: 0 });
      await this.post(id);
    }
  }

  private async post(id: string): Promise<void> {
    const { corpus, started } = this.assignment;
    const owed = this.open.get(id);
    if (!owed) return;
    if (++owed.postings > MOST_POSTINGS) {
      this.open.delete(id);
      this.tellOnce('A slice has failed again and again, and is given up. See the logs of the workers.');
      return;
    }
    const { slice } = owed;
    const { strategy, disable, selection } = started.prepared.setup;
    const setup = { strategy, disable, selection };
    const order = pack({ run: this.run, ...this.versions, slice, setup, ...briefingOf(corpus, slice.seed) });
    await this.queue.add('slice', order, { ...JOB_OPTIONS, jobId: id });
  }

  private tellOnce(message: string): void {
    if (!this.told.has(message)) this.assignment.controls.onProgress?.({ kind: 'note', message });
    this.told.add(message);
  }
}
