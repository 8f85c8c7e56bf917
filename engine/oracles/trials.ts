import type { Execution } from '../execute/execution.js';
import { CREDIBLE } from '../model/finding.js';
import { hashOf } from '../model/hash.js';
import type { Sequence } from '../model/sequence.js';
import type { Attempt, Search } from '../search/search.js';
import { Account, type Terms } from './account.js';
import { pumped } from './attacks/pumping.js';
import { Sweep } from './attacks/sweep.js';
import { joined, repeated, varied } from './attacks/variations.js';
import { ALLOWANCE } from './context.js';
import { backtracking } from './faults/backtracking.js';
import { invariant } from './laws/invariant.js';
import { relationOf } from './laws/operands.js';
import { LAWS } from './oracles.js';
import { Starts } from './starts.js';
import { legitimacyOf } from './trust/legitimacy.js';
import type { Watch } from './watch.js';

const TRIALS: Terms = { share: 0.045, headStart: 120_000, overhead: 0 };
const LOOKS: Terms = { share: 0.005, headStart: 50_000, overhead: 500 };
const SUSPECTS: Terms = { share: 0.008, headStart: 200_000, overhead: 500 };
/** What it costs to judge the inputs of a trial, and to try a law on it. */
const OVERHEAD = { trial: 30, run: 70, law: 120 };
const LONGEST_START = { statements: 10, steps: 1000 };
/** A variation may take this many times the steps of its start before it is suspected of hanging. */
const LATITUDE = 12;
/** The share of trials that go to what has covered new code, while there is any. */
const NEWS_SHARE = 0.25;
const MOST_REMEMBERED = 20_000;
const SWEEPING = 0.3;
const PROTOTYPES_SHARE = 0.25;

/** The oracles' own share of the search: they try the laws on what it has run, and on variations of that. */
export class Trials {
  /** By the operation's id. */
  private readonly starts = new Map<string, Starts>();
  private readonly operations: Starts[] = [];
  /** The hashes of recent trials. */
  private readonly tried = new Set<number>();
  /** Runs that the user's invariants have yet to see. They see all, whatever that costs. */
  private readonly unchecked: Execution[] = [];
  private readonly accounts: Record<'trials' | 'looks' | 'suspects', Account>;
  /** What has covered new code. Corner cases lie there, so the laws see each as it is. */
  private readonly news: Sequence[] = [];
  private covered = 0;
  private offered = 0;

  constructor(
    private readonly search: Search,
    private readonly watch: Watch,
  ) {
    const open = (terms: Terms) => new Account(search.counts, terms);
    this.accounts = { trials: open(TRIALS), looks: open(LOOKS), suspects: open(SUSPECTS) };
    search.listeners.push((attempt) => this.consider(attempt));
    watch.context.onExample = (sequence) => {
      const own = this.startsOf(sequence);
      if (own.lacksExamples) this.news.push(sequence);
      own.add({ sequence, steps: ALLOWANCE / LATITUDE }, 'example');
    };
  }

  get operationCount(): number {
    return this.operations.length;
  }

  /** Works until it has had its share of the effort so far. */
  catchUp(): void {
    const { trials } = this.accounts;
    this.followUp();
    while (this.operations.length > 0 && trials.isOwed) trials.charge(() => this.step());
  }

  /** Takes a closer look at what has been seen already. */
  followUp(): void {
    const { watch, unchecked } = this;
    for (let run = unchecked.pop(); run; run = unchecked.pop())
      if (legitimacyOf(run, 'invariant', watch.context) >= CREDIBLE) watch.consult(invariant, run);
    this.accounts.looks.drain(watch.looks);
    this.accounts.suspects.drain(watch.suspects);
  }

  /** Makes one trial. There must be an operation to try. */
  step(): void {
    const { random, counts } = this.search;
    const given =
      this.watch.context.evidence.reopened.pop() ?? (random.chance(NEWS_SHARE) ? this.news.pop() : undefined);
    if (given) {
      this.tryAllLaws(given);
      return;
    }
    const [own, before] = [this.neediest(), counts.effort];
    this.tryOne(own);
    counts.effort += OVERHEAD.trial;
    own.charge(counts.effort - before);
  }

  /** Has a sequence of the archive meet every law, and keeps it to be varied. */
  meet(sequence: Sequence): void {
    const execution = this.tryAllLaws(sequence);
    if (execution) this.startsOf(sequence).add({ sequence, steps: execution.steps }, 'archived');
  }

  outputsOf(sequence: Sequence): readonly string[] {
    return this.starts.get(sequence.at(-1)!.operation.id)?.outputs ?? [];
  }

  /** What junk does is no evidence for a law or against it. */
  runIfLegitimate(sequence: Sequence, allowance: number): Execution | undefined {
    this.search.counts.effort += OVERHEAD.run;
    const execution = this.watch.try(sequence, allowance);
    const counts =
      execution?.ended === 'returned' && legitimacyOf(execution, 'round trip', this.watch.context) >= CREDIBLE;
    return counts ? execution : undefined;
  }

  /** Of a few operations, the one that has had the least of its due. */
  private neediest(): Starts {
    const few = Array.from({ length: 6 }, () => this.search.random.pick(this.operations));
    return few.reduce((least, own) => (own.served < least.served ? own : least));
  }

  private tryOne(own: Starts): void {
    const { context } = this.watch;
    const start = own.pick();
    const allowance = Math.min(ALLOWANCE, LATITUDE * (start.steps + 30));
    if (own.wantsPumping()) {
      this.pump(own, start.sequence, allowance);
      return;
    }
    const sweep = this.search.random.chance(SWEEPING) ? own.sweep : undefined;
    const { failures } = context.evidence;
    let sequence = sweep?.next(() => start.sequence) ?? this.variationOf(start.sequence, own);
    if (!this.isNew(sequence)) {
      sequence = this.vary(sequence, own);
      if (!this.isNew(sequence)) return;
    }
    const execution = this.runIfLegitimate(sequence, allowance);
    if (!execution && sequence === start.sequence) own.drop(start);
    if (!execution) return;
    own.recordOutput(execution.results.at(-1));
    for (const law of own.choose(LAWS)) {
      const { runs } = context;
      const breaks = this.watch.consult(law, execution, sequence !== start.sequence);
      if (context.runs === runs) continue;
      own.record(law, !breaks);
      this.search.counts.effort += OVERHEAD.law;
    }
    sweep?.record(context.evidence.failures > failures);
  }

  /** Looks for a pattern that backtracks. */
  private pump(own: Starts, start: Sequence, allowance: number): void {
    const { context } = this.watch;
    const { matches } = context;
    const sequence = pumped(start, context);
    const execution = sequence && context.run(sequence, allowance);
    const backtracks = execution !== undefined && this.watch.consult(backtracking, execution);
    own.recordPumping(!backtracks && context.matches > matches);
  }

  private tryAllLaws(sequence: Sequence): Execution | undefined {
    const execution = this.runIfLegitimate(sequence, ALLOWANCE);
    if (execution) for (const law of LAWS) this.watch.consult(law, execution);
    return execution;
  }

  private vary(sequence: Sequence, { outputs }: Starts): Sequence {
    return varied(sequence, { prototypes: PROTOTYPES_SHARE, outputs }, this.watch.context);
  }

  private variationOf(start: Sequence, own: Starts): Sequence {
    const { random } = this.search;
    const { context } = this.watch;
    const sequence = own.mayBeLawful && random.chance(0.5) ? start : this.vary(start, own);
    const method = context.methodAt({ sequence }, sequence.length - 1);
    if (method && relationOf(method) && random.chance(0.7)) return joined(own.pick().sequence, sequence);
    return method?.receiver && !method.pure && random.chance(0.3) ? repeated(sequence, random) : sequence;
  }

  private isNew(sequence: Sequence): boolean {
    if (this.tried.size >= MOST_REMEMBERED) this.tried.clear();
    const { size } = this.tried;
    return this.tried.add(hashOf(sequence)).size > size;
  }

  private consider({ execution, oddness }: Attempt): void {
    const { sequence, ended, steps } = execution;
    const { catalog, counts } = this.search;
    const isNews = counts.covered > this.covered;
    this.covered = counts.covered;
    if (catalog.config.invariants.size > 0) this.unchecked.push(execution);
    if (ended !== 'returned' || sequence.length > LONGEST_START.statements) return;
    if (isNews && oddness <= 1) this.news.push(sequence);
    const isDue = ++this.offered % (oddness > 1 || steps > LONGEST_START.steps ? 64 : 4) === 0;
    if (isDue || !this.starts.has(sequence.at(-1)!.operation.id))
      this.startsOf(sequence).add({ sequence, steps }, 'use');
  }

  private startsOf(sequence: Sequence): Starts {
    const { id } = sequence.at(-1)!.operation;
    if (!this.starts.has(id)) {
      this.starts.set(id, new Starts(this.search.random, new Sweep(this.search)));
      this.operations.push(this.starts.get(id)!);
    }
    return this.starts.get(id)!;
  }
}
