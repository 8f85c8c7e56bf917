import type { Goal } from '../../engine/analysis/tasks.js';
import type { Build } from '../../engine/model/layout.js';
import type { Sequence } from '../../engine/model/sequence.js';
import type { Setup } from '../../engine/search/setup.js';
import type { Batch, Opened, Tasks } from '../../engine/worker/tasks.js';
import { type Job, type Reply, startJob } from '../../sandbox/supervisor/job.js';
import type { WatchedChild } from '../../sandbox/supervisor/watched-child.js';
import type { Prepared } from './prepared.js';

/** Short at first, while jobs have most to tell one another. Each batch costs a wait for the parent and a look at the realm. */
const BATCH_MS = { first: 70, most: 170, perBatch: 4 };
const FIRST_EFFORT = 20_000;
const COUNTED_EFFORT = 150_000;
const LIMIT_MS = 900;
/** What becomes a test is known to end, and a batch that is cut short loses the test. */
const BUILDING_LIMIT_MS = 2000;
/** With a counted budget the watchdog must not mistake a busy machine for a hang. */
const COUNTED_LIMIT_MS = 4000;
/** The subject is known to load, so a slow start means only a busy machine. */
const REOPEN_LIMIT_MS = 30_000;
const MOST_FAILURES_IN_A_ROW = 12;

type Input<K extends keyof Tasks> = Parameters<Tasks[K]>[0];
type Output<K extends keyof Tasks> = ReturnType<Tasks[K]>;

/** A sequence that made the watchdog step in. */
export interface Hazard {
  readonly sequence: Sequence;
  readonly cause: Extract<Reply<unknown>, { ok: false }>['cause'];
}

export interface WorkerPoolOptions {
  readonly build: Build;
  readonly size: number;
  /** Batches are bounded by counts and taken in job order, so that a seed fixes the result. */
  readonly counted: boolean;
  /** Tells this pool's random streams from another's. */
  readonly firstStream: number;
  /** For the mutation build. */
  readonly enclosingStatements?: readonly number[];
  /** For the search of `analyze`. */
  readonly goal?: Goal;
  readonly openLimitMs: number;
}

export interface Variation extends Partial<WorkerPoolOptions> {
  readonly setup?: Partial<Setup>;
}

/** Jobs that work on one build of the subject, and the hazards that any of them has met. */
export class WorkerPool {
  readonly all: Worker[];
  private readonly derived = new Set<WorkerPool>();

  constructor(
    public prepared: Prepared,
    readonly options: WorkerPoolOptions,
    readonly hazards: Hazard[] = [],
    spares: readonly WatchedChild[] = [],
  ) {
    this.all = Array.from({ length: options.size }, (_, index) => new Worker(this, index, spares[index]));
  }

  /** How long the slowest job took to load the subject. */
  get loadMs(): number {
    return Math.max(...this.all.map(({ loadMs }) => loadMs));
  }

  /** Loads the subject in every job. Undefined if that hangs or kills them all. */
  async open(): Promise<Opened | undefined> {
    const opened = await Promise.all(this.all.map((worker) => worker.open()));
    return opened.find((one) => one !== undefined);
  }

  /**
   * Keeps each job busy with what `assign` gives it, until that is nothing. The promise's value takes the job's
   * result in: at once, or when counted, after all have answered and in their order.
   */
  async work(assign: (worker: Worker) => Promise<() => void> | undefined): Promise<void> {
    const next = (worker: Worker) => (worker.isSpent ? undefined : assign(worker));
    if (!this.options.counted) {
      const loop = async (worker: Worker) => {
        for (let task = next(worker); task; task = next(worker)) (await task)();
      };
      await Promise.all(this.all.map(loop));
      return;
    }
    for (;;) {
      const round = this.all.flatMap((worker) => next(worker) ?? []);
      if (round.length === 0) return;
      for (const takeIn of await Promise.all(round)) takeIn();
    }
  }

  /** Has any one job do a task, and tries again if a hazard gets in the way. */
  async ask<K extends keyof Tasks>(task: K, input: Input<K>, limitMs: number): Promise<Output<K> | undefined> {
    for (const worker of [...this.all, ...this.all].slice(0, 2)) {
      const output = await worker.call(task, input, limitMs);
      if (output !== undefined) return output;
    }
    return undefined;
  }

  /** Gives more examples to these jobs, and to all that are set up from now on. */
  async addExamples(examples: Setup['facts']['examples']): Promise<void> {
    const { setup } = this.prepared;
    await Promise.all(this.all.map((worker) => worker.call('addExamples', { examples }, COUNTED_LIMIT_MS)));
    const facts = { ...setup.facts, examples: [...setup.facts.examples, ...examples] };
    this.prepared = { ...this.prepared, setup: { ...setup, facts } };
  }

  /** New jobs that are like these, and know of the same hazards. They are stopped with these at the latest. */
  derive({ setup, ...options }: Variation): WorkerPool {
    const prepared = { ...this.prepared, setup: { ...this.prepared.setup, ...setup } };
    const workers = new WorkerPool(prepared, { ...this.options, ...options }, this.hazards);
    this.derived.add(workers);
    return workers;
  }

  /** Does `work` with new jobs and then ends them, so that whatever the search or the subject piles up is let go. */
  async lend<T>(
    variation: Variation,
    work: (workers: WorkerPool, opened: Opened | undefined) => Promise<T>,
  ): Promise<T> {
    const workers = this.derive({ openLimitMs: REOPEN_LIMIT_MS, ...variation });
    try {
      return await work(workers, await workers.open());
    } finally {
      this.derived.delete(workers);
      await workers.stop();
    }
  }

  async stop(): Promise<void> {
    await Promise.all([...this.all, ...this.derived].map((own) => own.stop()));
  }
}

/** One job, set up again whenever its child has had to be replaced. */
export class Worker {
  /** How many times it has been set up. What it was told before the last is lost. */
  lives = 0;
  private readonly job: Job<Tasks>;
  private isOpen = false;
  private hazardsTold = 0;
  private failures = 0;
  private limitMs = 2 * LIMIT_MS;
  /** A batch may have to load the subject again, which must not look like a hang. */
  loadMs = 0;
  private readonly batches = new Map<keyof Tasks, number>();
  private readonly efforts = new Map<keyof Tasks, number>();

  constructor(
    private readonly workers: WorkerPool,
    readonly index: number,
    spare: WatchedChild | undefined,
  ) {
    const { subject, sandbox } = workers.prepared;
    this.job = startJob<Tasks>({ subject, build: workers.options.build, realm: sandbox.realm, spare });
  }

  /** Whether it fails so steadily that more work is no use. */
  get isSpent(): boolean {
    return this.failures >= MOST_FAILURES_IN_A_ROW;
  }

  async open(): Promise<Opened | undefined> {
    const { firstStream, enclosingStatements, goal, openLimitMs, size, counted } = this.workers.options;
    const stream = firstStream + this.index + size * this.lives++;
    const setup = { ...this.workers.prepared.setup, stream, isTimed: !counted };
    const started = performance.now();
    const reply = await this.job.call('open', { setup, enclosingStatements, goal }, openLimitMs);
    this.loadMs = performance.now() - started;
    this.isOpen = reply.ok;
    this.hazardsTold = 0;
    if (!reply.ok) this.failures = MOST_FAILURES_IN_A_ROW;
    return reply.ok ? reply.value : undefined;
  }

  /** Undefined if the task did not get through. */
  async call<K extends keyof Tasks>(task: K, input: Input<K>, limitMs: number): Promise<Output<K> | undefined> {
    if (this.isSpent || (!this.isOpen && !(await this.open()))) return undefined;
    const { hazards } = this.workers;
    if (this.hazardsTold < hazards.length) {
      const sequences = hazards.slice(this.hazardsTold).map(({ sequence }) => sequence);
      this.hazardsTold = hazards.length;
      await this.job.call('avoid', { sequences }, LIMIT_MS);
    }
    const reply = (await this.job.call(task, input as never, limitMs)) as Reply<Output<K>>;
    this.failures = reply.ok ? 0 : reply.cause === 'stopped' ? MOST_FAILURES_IN_A_ROW : this.failures + 1;
    if (reply.ok) return reply.value;
    if (reply.restarted) this.isOpen = false;
    const blamed = reply.restarted ? undefined : await this.job.call('blameMutant', {}, LIMIT_MS);
    if (blamed?.ok && blamed.value) return undefined;
    if (reply.during) hazards.push({ sequence: reply.during, cause: reply.cause });
    return undefined;
  }

  /** Like `call`, with a batch whose effort is tuned so that the parent hears back often. */
  async batch<K extends keyof Tasks>(
    task: K,
    input: Omit<Input<K>, keyof Batch>,
    mostSequences?: number,
  ): Promise<Output<K> | undefined> {
    const { counted } = this.workers.options;
    const batches = this.batches.get(task) ?? 0;
    this.batches.set(task, batches + 1);
    const effort = counted ? COUNTED_EFFORT : (this.efforts.get(task) ?? FIRST_EFFORT);
    const started = performance.now();
    const output = await this.call(
      task,
      { ...input, effort, mostSequences } as Input<K>,
      Math.max(counted ? COUNTED_LIMIT_MS : this.limitMs, this.loadMs, task === 'buildTest' ? BUILDING_LIMIT_MS : 0),
    );
    // A cold or busy machine must not look like a hang, so the limit follows how long batches have been taking.
    const took = performance.now() - started;
    this.limitMs = Math.min(
      COUNTED_LIMIT_MS,
      Math.max(LIMIT_MS, 0.8 * this.limitMs, (output === undefined ? 1.5 : 5) * took),
    );
    const scale = Math.min(
      2,
      Math.max(0.25, Math.min(BATCH_MS.most, BATCH_MS.first + BATCH_MS.perBatch * batches) / took),
    );
    this.efforts.set(task, Math.min(4e6, Math.max(2000, effort * scale)));
    return output;
  }

  stop(): Promise<void> {
    return this.job.stop();
  }
}
